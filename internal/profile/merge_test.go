package profile

import (
	"fmt"
	"strings"
	"testing"

	"jobsift/internal/job"
)

func decoded(t *testing.T, yaml string) job.Profile {
	t.Helper()
	if yaml == "" {
		return job.Profile{}
	}
	p, err := Decode("a.yaml", []byte("{"+yaml+"}"))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAPartialFileKeepsWhatItDoesNotMention(t *testing.T) {
	stored := decoded(t, "skills: [Go], radius_km: 20, remote_required: true, exclude_companies: [Initech], max_age_days: 30")
	read, err := readProfile("a.yaml", []byte("radius_miles: 10\nremote_required: false\nmax_age_days:"))
	if err != nil {
		t.Fatal(err)
	}
	merged, err := Overlay(stored, read.Fields)
	if want := `{"skills":["Go"],"radius_miles":10,"exclude_companies":["Initech"]}`; err != nil || asJSON(merged) != want {
		t.Errorf("got %s, %v", asJSON(merged), err)
	}
	want := "[{radius_km 20  [] []} {radius_miles  10 [] []} {remote_required true  [] []} {max_age_days 30  [] []}]"
	if got := fmt.Sprint(Changes(stored, merged)); got != want {
		t.Errorf("got %s", got)
	}
}

func TestMergeResume(t *testing.T) {
	for _, c := range []struct {
		name, stored, earlier, suggested, want string
		overruled                              int
	}{
		{"the same resume changes nothing", "skills: [Rust, Go], years_experience: 9", "skills: [Go, PHP], years_experience: 5",
			"skills: [Go, PHP], years_experience: 5", "skills: [Rust, Go], years_experience: 9", 0},
		{"a newer one keeps what was added and removed by hand", "skills: [Go, Perl, Rust]", "skills: [Go, Perl, PHP]",
			"skills: [Go, PHP, Kafka]", "skills: [Rust, Go, Kafka]", 0},
		{"what was not touched follows the resume", "target_titles: [Cook], seniority: mid, locations: [Leeds]",
			"target_titles: [Cook], seniority: mid, locations: [Leeds]", "target_titles: [Chef], seniority: senior",
			"target_titles: [Chef], seniority: senior, locations: [Leeds]", 0},
		{"the same place in other words is no conflict", "locations: ['Leeds, UK']", "", "locations: [Leeds]", "locations: ['Leeds, UK']", 0},
		{"typed wishes beat a first resume, and say so", "target_titles: [Analyst], locations: [York], skills: [SQL]", "",
			"target_titles: [Teacher], locations: [Leeds], skills: [Excel], years_experience: 4",
			"target_titles: [Analyst], locations: [York], skills: [SQL, Excel], years_experience: 4", 2},
	} {
		merged, overruled, err := MergeResume(decoded(t, c.stored), decoded(t, c.earlier), decoded(t, c.suggested))
		if err != nil || asJSON(merged) != asJSON(decoded(t, c.want)) || len(overruled) != c.overruled {
			t.Errorf("%s: got %s, %v, %v", c.name, asJSON(merged), overruled, err)
		}
	}
}

func TestPayAsPeopleSayIt(t *testing.T) {
	for typed, want := range map[string]string{
		"48/hour in Boston, MA": "48 USD hour", "90k in Boston, MA": "90000 USD year", "$90,000 in Toronto": "90000 CAD year",
		"R$ 6.000 in São Paulo": "6000 BRL month", "45.000 € in Berlin": "45000 EUR year", "£14.50 an hour in Leeds": "14.5 GBP hour",
		"90k": "90000  year", "48/hour": "48  hour", "3000 EUR a month": "3000 EUR month", "70000": "70000  year",
		"from 70,000 EUR/year": "70000 EUR year", "5000 in Boston, MA": "for how long", "plenty": "cannot be read",
	} {
		text, home, _ := strings.Cut(typed, " in ")
		p, err := Overlay(job.Profile{}, Fields{"minimum_salary": text, "locations": home})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%v %s %s", p.MinimumSalary.Amount, p.MinimumSalary.Currency, p.MinimumSalary.Period)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}

func TestForModelGivesOnlyFacts(t *testing.T) {
	stored := decoded(t, "target_titles: [Emma Walker, Dog Walker], skills: [Go], summary: 'born 1988, married'")
	if got := asJSON(ForModel(stored)); got != `{"target_titles":["Dog Walker"],"skills":["Go"]}` || len(stored.TargetTitles) != 2 {
		t.Errorf("got %s", got)
	}
}
