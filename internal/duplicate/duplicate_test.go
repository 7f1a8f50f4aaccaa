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

func direct(r *job.Record) { r.Direct = true }

func opens(text string) edit {
	return func(r *job.Record) { r.Description = text + " " + r.Description }
}

const (
	english = "You will build and run the pipelines that carry our customers' data, and you will work with the analysts " +
		"who depend on them every day. We offer a friendly team, paid leave and a budget for your training."
	french = "Vous construirez et exploiterez les chaînes qui transportent les données de nos clients, et vous travaillerez avec " +
		"les analystes qui en dépendent chaque jour. Nous offrons une équipe accueillante, des congés payés et un budget de formation."
)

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
		{"sibling teams", e{title("Engineer, Billing")}, e{title("Engineer, Maps")}, Sibling},
		{"levels", e{title("Software Engineer I")}, e{title("Software Engineer II")}, Sibling},
		{"symbols", e{title("C++ Developer")}, e{title("C# Developer")}, Sibling},
		{"another script", e{title("営業")}, e{title("経理")}, Sibling},

		{"a parent and its brand", nil, e{elsewhere, company("Contoso Group")}, Same},
		{"a name and none", nil, e{elsewhere, company("")}, Same},
		{"a name and a confidential one, on one board", nil, e{company("Confidential")}, Same},
		{"two names on one board, for a text that names one", e{opens("Join Northwind.")}, e{company("Contoso"), opens("Join Northwind.")}, Same},
		{"two names on one board, for a template", nil, e{company("Contoso")}, Apart},
		{"two employers' own boards", e{direct}, e{elsewhere, direct, company("Contoso")}, Apart},
		{"two names in two cities", nil, e{elsewhere, company("Contoso"), at("York, UK")}, Apart},
		{"two branches", e{company("Crumb Store 12")}, e{elsewhere, company("Crumb Store 14")}, Apart},

		{"a title in another order", e{title("Junior School French Teacher")}, e{title("French Teacher - Junior School")}, Same},
		{"a title with more words", e{title("Buyer")}, e{elsewhere, title("Buyer - Fresh Produce (Great Benefits)")}, Likely},
		{"a title in other words", e{title("Software Developer")}, e{elsewhere, title("Software Engineer")}, Likely},
		{"an abbreviated title", e{title("Registered Nurse, ICU")}, e{elsewhere, title("ICU RN")}, Same},
		{"two teams on two boards", e{title("Software Engineer, Billing")}, e{elsewhere, title("Software Engineer, Maps")}, Sibling},
		{"two specialties on two boards", e{title("Cardiac Nurse")}, e{elsewhere, title("Oncology Nurse")}, Sibling},
		{"two levels on two boards", nil, e{elsewhere, title("Data Engineer")}, Sibling},
		{"an agency's standard text for two trades", e{title("Welder")}, e{elsewhere, title("Forklift Driver")}, Sibling},

		{"a text cut in the middle", nil, e{elsewhere, says(prose("a", 170))}, Same},
		{"a board's own teaser", nil, e{elsewhere, says(prose("b", 40))}, Likely},
		{"a translation", e{says(english)}, e{elsewhere, says(french)}, Likely},
		{"a translation on the employer's board", e{direct, says(english)}, e{direct, says(french)}, Likely},
		{"a copy with no text in one export", nil, e{says("")}, Likely},
		{"a text that is yet to be fetched", e{direct}, e{direct, says("")}, Apart},
		{"a city and its country in one export", nil, e{at("United Kingdom")}, Likely},

		{"two villages of one province", e{at("Zzyton de Tapia, León")}, e{at("Qqville (La), León")}, Sibling},
		{"a village and a town of one department", e{at("07 - Zzyton")}, e{at("07 - Aubenas")}, Sibling},

		{"another shift", e{opens("Shift: days, 7am to 7pm.")}, e{elsewhere, opens("Shift: nights, 7pm to 7am.")}, Sibling},
		{"other hours", e{opens("Schedule: 6am to 2pm.")}, e{opens("Schedule: 2pm to 10pm.")}, Sibling},
		{"another unit", e{opens("Unit: Cardiology\n")}, e{opens("Unit: Oncology\n")}, Sibling},
		{"another ward", e{opens("You join our cardiac ward.")}, e{opens("You join our maternity ward.")}, Sibling},
		{"another department", e{func(r *job.Record) { r.Department = "Risk" }}, e{func(r *job.Record) { r.Department = "Maps" }}, Sibling},
		{"another language", e{opens("You must speak fluent Dutch.")}, e{opens("You must speak fluent German.")}, Sibling},
		{"another requisition", e{opens("Requisition ID: R-48211\n")}, e{opens("Requisition ID: R-48377\n")}, Sibling},
		{"another reference, in German", e{opens("Kennziffer 2026-114.")}, e{opens("Kennziffer 2026-131.")}, Sibling},
		{"a requisition that one copy leaves out", e{opens("Req #48211.")}, e{elsewhere}, Same},

		{"a careers page is no identity", e{url1("https://a.example.com/careers")}, e{url1("https://a.example.com/careers"), says(prose("b", 300))}, Sibling},
		{"another employer", nil, e{elsewhere, company("Northgate"), says(prose("b", 300))}, Apart},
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
		"株式会社ノースウィンド": "ノースウィンド", "㈱ノースウィンド": "ノースウィンド", "北风科技有限公司": "北风科技", "(주)노스윈드": "노스윈드",
		"PT Arc Tbk": "arc", "Arc Sdn. Bhd.": "arc", "Arc Sp. z o.o.": "arc", "ООО «Арк»": "арк", "Arc AB (publ)": "arc", "Arc S.p.A.": "arc",
	} {
		if got := Employer(name); got != want {
			t.Errorf("Employer(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestWithoutRating(t *testing.T) {
	for name, want := range map[string]string{
		"Arc\n4.0": "Arc", "Arc 3.9": "Arc", "Arc4,2 ★": "Arc", "Arc · 4.5 ★": "Arc", "Arc (4.1)": "Arc",
		"Studio 2.0": "Studio 2.0", "Radio 101.5": "Radio 101.5", "4.1": "4.1", "3M": "3M",
	} {
		if got := WithoutRating(name); got != want {
			t.Errorf("WithoutRating(%q) = %q, want %q", name, got, want)
		}
	}
}
