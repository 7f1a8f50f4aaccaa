package duplicate

import (
	"fmt"
	"strings"
	"testing"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
)

// prose is a text of so many words that shares none with that of another seed.
func prose(seed string, count int) string {
	var b strings.Builder
	for i := range count {
		fmt.Fprintf(&b, "%s%d ", seed, i)
	}
	return b.String()
}

type edit func(*job.Record)

func title(text string) edit   { return func(r *job.Record) { r.Title = text } }
func company(text string) edit { return func(r *job.Record) { r.Company = text } }
func at(text string) edit      { return func(r *job.Record) { r.Locations = strings.Split(text, ";") } }
func says(text string) edit    { return func(r *job.Record) { r.Description = text } }
func url1(text string) edit    { return func(r *job.Record) { r.URL = text } }
func elsewhere(r *job.Record)  { r.Source = "other" }

func read(edits []edit) (*Fingerprint, string) {
	r := job.Record{Source: "board", Title: "Senior Data Engineer", Company: "Northwind", Locations: []string{"Leeds, UK"}, Description: prose("a", 300)}
	for _, e := range edits {
		e(&r)
	}
	p := normalize.Posting(&r)
	return Read(Of(&r, &p).Bytes()), RoleKey(&p)
}

func TestCompare(t *testing.T) {
	const uuid = "0b0e7a52-1111-4222-8333-944455556666"
	type e = []edit
	for _, c := range []struct {
		name string
		a, b e
		want Verdict
	}{
		{"two boards, two spellings", e{url1("https://a.example.com/j/1")}, e{title("Sr. Data Engineer (m/w/d) - Leeds"), company("The Northwind Co., Ltd."), at("Leeds, England, United Kingdom"), url1("https://b.example.com/view/77")}, Same},
		{"tracking parameters", e{url1("https://a.example.com/j/2?utm_source=x")}, e{url1("https://www.a.example.com/j/2/"), says("")}, Same},
		{"sibling teams", e{title("Engineer, Billing")}, e{title("Engineer, Maps")}, Apart},
		{"levels", e{title("Software Engineer I")}, e{title("Software Engineer II")}, Apart},
		{"symbols", e{title("C++ Developer")}, e{title("C# Developer")}, Apart},
		{"another script", e{title("営業")}, e{title("経理")}, Apart},
		{"a careers page is no identity", e{url1("https://a.example.com/careers")}, e{url1("https://a.example.com/careers"), says(prose("b", 300))}, Sibling},
		{"another employer", nil, e{elsewhere, company("Northgate")}, Apart},
		{"a numbered branch", nil, e{elsewhere, company("Northwind 2")}, Apart},
		{"a longer name", nil, e{elsewhere, company("Northwind Traders")}, Same},
		{"another city", nil, e{elsewhere, at("York, UK")}, Sibling},
		{"namesakes", e{at("Springfield, IL")}, e{elsewhere, at("Springfield, MO")}, Sibling},
		{"towns too small to know", e{at("Zzyton, KS")}, e{elsewhere, at("Qqville, KS")}, Sibling},
		{"one of several cities", e{at("Leeds, UK;York, UK")}, e{elsewhere, at("York, England")}, Same},
		{"districts of a city-state", e{at("Tuas, SG")}, e{elsewhere, at("Singapore, Singapore")}, Same},
		{"only the country", nil, e{elsewhere, at("United Kingdom")}, Likely},
		{"half the text differs", nil, e{elsewhere, says(prose("a", 150) + prose("b", 150))}, Sibling},
		{"an excerpt", nil, e{elsewhere, says(prose("a", 100))}, Same},
		{"another board with no text", nil, e{elsewhere, says("")}, Likely},
		{"one board with no text", e{says("")}, e{says("")}, Apart},
		{"no employer and no text", e{company("Confidential")}, e{elsewhere, company(""), says("")}, Apart},
		{"one board, other pay", e{func(r *job.Record) { r.PayText = "£50,000 a year" }}, e{func(r *job.Record) { r.PayText = "£70,000 a year" }}, Revised},
		{"a tracker's id under two names", e{url1("https://t.example.com/old/" + uuid)}, e{elsewhere, company("Renamed"), title("Senior Data Engineer, Payments"), url1("https://n.example.com/jobs?ashby_jid=" + uuid)}, Same},
		{"an embedded board", e{url1("https://boards.greenhouse.io/n/jobs/123456")}, e{elsewhere, says(""), url1("https://n.example.com/careers?gh_jid=123456")}, Same},
	} {
		t.Run(c.name, func(t *testing.T) {
			a, _ := read(c.a)
			b, _ := read(c.b)
			if got, back := Compare(a, b), Compare(b, a); got != c.want || back != got {
				t.Errorf("got %d and %d, want %d", got, back, c.want)
			}
			meet := false
			for _, key := range a.Keys() {
				for _, other := range b.Keys() {
					low, high := key.Range(Widths[0])
					meet = meet || low <= int64(other) && int64(other) <= high
				}
			}
			if c.want >= Revised && !meet {
				t.Error("their keys do not meet")
			}
		})
	}
}

func TestRoleKey(t *testing.T) {
	_, key := read(nil)
	for name, c := range map[string]struct {
		edits []edit
		equal bool
	}{
		"another city":          {[]edit{at("York, UK")}, true},
		"the city in the title": {[]edit{at("München"), title("Senior Data Engineer in Munich")}, true},
		"a city's short name":   {[]edit{at("New York, NY"), title("Senior Data Engineer, NYC")}, true},
		"remote in the title":   {[]edit{at("Germany"), title("Senior Data Engineer (Remote, Germany)")}, true},
		"another level":         {[]edit{title("Data Engineer")}, false},
		"another team":          {[]edit{title("Senior Data Engineer, Maps")}, false},
	} {
		if _, got := read(c.edits); (got == key) != c.equal {
			t.Errorf("%s: %q against %q", name, got, key)
		}
	}
	if _, got := read([]edit{company("Stealth Startup")}); got != "" {
		t.Errorf("an unknown employer has the key %q", got)
	}
}

func TestEdited(t *testing.T) {
	row, _ := read(nil)
	for name, c := range map[string]struct {
		edits []edit
		want  bool
	}{
		"a new text":       {[]edit{says(prose("b", 300))}, true},
		"another city":     {[]edit{at("York, UK")}, false},
		"the city respelt": {[]edit{at("Leeds, England")}, true},
		"a shorter title":  {[]edit{title("Data Engineer")}, true},
		"another title":    {[]edit{title("Welder")}, false},
		"another employer": {[]edit{company("Contoso")}, false},
	} {
		if other, _ := read(c.edits); Edited(row, other, false) != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
	}
}

func TestAnUnreadableFingerprintMatchesNothing(t *testing.T) {
	if got := Compare(Read([]byte("old")), Read(nil)); got != Apart {
		t.Errorf("got %d", got)
	}
}

func TestEmployer(t *testing.T) {
	for name, want := range map[string]string{
		"Tolhuis Pay B.V.": "tolhuispay", "Crumb S.A. de C.V.": "crumb", "Arc, L.L.C.": "arc", "Arc GmbH & Co. KG": "arc", "Arc Pte. Ltd.": "arc",
		"Plan B": "planb", "Plan B Ltd": "planb", "Smith & Sons": "smithsons", "Smith and Sons": "smithsons", "N/A": "",
	} {
		if got := Employer(name); got != want {
			t.Errorf("Employer(%q) = %q, want %q", name, got, want)
		}
	}
}
