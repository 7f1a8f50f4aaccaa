package profile

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"jobsift/internal/job"
)

func asJSON(p job.Profile) string {
	encoded, _ := json.Marshal(p)
	return string(encoded)
}

func TestEverySyntaxGivesTheSameProfile(t *testing.T) {
	const want = `{"target_titles":["Nurse"],"years_experience":5,"seniority":"mid","remote_required":true,` +
		`"minimum_salary":{"amount":3000,"currency":"EUR","period":"month"},"employment_types":["full_time"],"languages":["German"],"exchange_rates":{"USD":0.9}}`
	yaml := "# mine\ntarget_titles: Nurse\nyears_experience: '5'\nseniority: Mid-level\nremote_required: yes\nminimum_salary: {amount: 3000, currency: eur, period: monthly}\n" +
		"employment_types: [Full-time, permanent]\nlanguages: [Deutsch, german]\nexchange_rates: {usd: 0.9}\nskills:\n"
	toml := "target_titles = [' Nurse ', '']\nyears_experience = 5\nseniority = 'mid'\nremote_required = true\nemployment_types = ['full_time']\nlanguages = ['de']\n" +
		"[minimum_salary]\namount = 3000\ncurrency = 'EUR'\nperiod = 'month'\n[exchange_rates]\nUSD = 0.9\n"
	for name, text := range map[string]string{"a.json": "\ufeff" + want, "shown.json": `{"name":"x","profile":` + want + `}`, "a.yml": yaml, "chat.json": "```json\n" + want + "\n```\n", "a.toml": toml,
		"edited.json": "// mine\n" + strings.TrimSuffix(want, "}") + ",}", "pasted.yaml": strings.ReplaceAll(yaml, ": ", ":\u00a0"), "chat": "```toml\n" + toml + "```",
		"tabs.yaml": strings.Replace(yaml, " {usd: 0.9}", "\n\tusd: 0.9", 1), "yaml": yaml, "toml": toml, "json": want} {
		read, err := Read(t.Context(), name, []byte(text), time.Now())
		if got := asJSON(read.Profile); err != nil || got != want || read.FromResume {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
		written, _ := YAML(read.Profile)
		if again, err := Decode("a.yaml", written); err != nil || !reflect.DeepEqual(again, read.Profile) {
			t.Errorf("%s does not read back: %s, %v", name, written, err)
		}
	}
}

func TestFaultsNameTheKeyAndTheNextStep(t *testing.T) {
	for text, want := range map[string]string{
		`{"titles": ["Nurse"]}`:                                      `Did you mean "target_titles"?`,
		`{"minimum_salary": {"amout": 1}}`:                           `Did you mean "minimum_salary.amount"?`,
		`{"seniority": "senoir"}`:                                    `Did you mean "senior"?`,
		`{"years_experience": -1}`:                                   "years_experience cannot be -1",
		`{"years_experience": "five"}`:                               "years_experience must be a number",
		`{"max_age_days": 1.5}`:                                      "a whole number",
		`{"remote_required": "maybe"}`:                               "true or false",
		`{"skills": [{"name": "Go"}]}`:                               "skills[0] must be text",
		`{"minimum_salary": 5}`:                                      "for how long",
		`{"minimum_salary": {"amount": 1, "currency": "euro"}}`:      "ISO 4217",
		`{"minimum_salary": {"amount": 1}, "minimum_salary_brl": 1}`: "both given",
		`{"exchange_rates": {"USD": 0}}`:                             "above 0",
		`{"exchange_rates": {"USD": "x"}}`:                           "exchange_rates.USD must be a number",
		`{"skills": ["` + strings.Repeat("x", 201) + `"]}`:           "longer than 200",
		`{"summary": "` + strings.Repeat("x", 4001) + `"}`:           "longer than 4000",
		`{"languages": ["` + manyWords(26) + `"]}`:                   "the most is 25",
		"{\n\"skills\": [,]}":                                        "at line 2",
		`[]`:                                                         "one object",
		` `:                                                          "empty",
		`{"summary": "` + strings.Repeat("x", maxFileBytes) + `"`:    "too large",
	} {
		_, err := Decode("me.json", []byte(text))
		if err == nil {
			t.Errorf("%.40s passed", text)
		} else if failure := job.AsError(err); failure.Code == job.Internal || !strings.Contains(failure.Error()+failure.Hint.String(), want) || !strings.Contains(failure.Error(), "me.json") {
			t.Errorf("%.40s: got %s %s, want %q", text, failure.Message, failure.Hint, want)
		}
	}
}

func manyWords(n int) string {
	var entries []string
	for i := range n {
		entries = append(entries, "tongue"+strings.Repeat("x", i))
	}
	return strings.Join(entries, `","`)
}

func TestReadTakesAResume(t *testing.T) {
	read, err := Read(t.Context(), "cv.json", []byte(`{"basics": {"name": "Ana Lima", "label": "Accountant"}, "skills": [{"name": "Excel"}]}`), time.Now())
	if got := asJSON(read.Profile); err != nil || !read.FromResume || got != `{"target_titles":["Accountant"],"skills":["Excel"]}` {
		t.Errorf("got %s, %v", got, err)
	}
	if _, err := Read(t.Context(), "list.txt", []byte("eggs\nflour"), time.Now()); !job.HasCode(err, job.InvalidArgument) {
		t.Errorf("a shopping list gave %v", err)
	}
}

func TestEdit(t *testing.T) {
	start := job.Profile{Skills: []string{"Go", "PHP"}, RadiusKm: new(20.0)}
	edited, err := Edit(start, []string{"skills-=php", "skills+=C++", "radius_km=", "minimum_salary.amount=70000", "summary=note: calm", "locations=Berlin, Germany"})
	if want := `{"skills":["Go","C++"],"locations":["Berlin, Germany"],"minimum_salary":{"amount":70000},"summary":"note: calm"}`; err != nil || asJSON(edited) != want {
		t.Errorf("got %s, %v", asJSON(edited), err)
	}
	for _, change := range []string{"skills", "skills-=Rust", "skils+=Go", "radius_km=far"} {
		if _, err := Edit(start, []string{change}); err == nil || job.AsError(err).Hint.IsZero() {
			t.Errorf("%s gave %v", change, err)
		}
	}
}

func TestCheckName(t *testing.T) {
	for name, want := range map[string]string{"": "default", " data ": "data", "cv.pdf": "", "a/b": "", "a\nb": ""} {
		if got, err := CheckName(name); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v", name, got, err)
		}
	}
}
