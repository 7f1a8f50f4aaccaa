package resume

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

var today = time.Date(2026, 6, 15, 0, 0, 0, 0, time.UTC)

func TestProfile(t *testing.T) {
	for _, c := range []struct{ name, text, titles, rest, skills string }{
		{"English, title first", `Wren Okafor
Data Analyst
12 Mill Road, Austin, TX 78701 | wren@example.com | (512) 555-0100
Experience
Senior Data Analyst, Northwind Inc | Mar 2021 - Present
- Built dashboards in Tableau
Data Analyst at Globex | 07/2018 – 02/2021
Barista, Crumb | 2010 - 2011
Education
B.S. Statistics | 2014 - 2018
Technical Skills
Languages: Proficient in Postgres, go, HTML/CSS, CI/CD
Learning: Rust`, "Data Analyst; Senior Data Analyst", "9.1 senior [Austin, TX] [] []", "Postgres, go, HTML/CSS, CI/CD"},
		{"Portuguese, employer first", `Iara Campos
São Paulo, SP
EXPERIÊNCIA PROFISSIONAL
Hospital Jabuti Ltda
Enfermeira | janeiro de 2023 até o momento
- Cuidado de pacientes em uma unidade com trinta leitos, e da equipe da noite.
IDIOMAS
Português nativo, Inglês avançado, Espanhol básico`, "Enfermeira", "3.5 mid [São Paulo, SP] [Portuguese English] []", ""},
		{"German, dates first", `Lebenslauf
Persönliche Daten
Name: Jonas Falk
Wohnort: München
Geburtsdatum: 01.02.1980
Berufserfahrung
seit 01/2020 | Buchhalter, Falkenbach GmbH
Kenntnisse
DATEV, Excel`, "Buchhalter", "6.5 senior [München] [] []", "DATEV, Excel"},
		{"a title under its dates, and a licence", `Dana Holt, RN
2. Work History
2016-01 to 2025-12
- Registered Nurse, Mercy Hospital
Licenses
BLS, expired 2020`, "Registered Nurse", "10 senior [] [] [RN]", ""},
		{"overlapping roles count once, and volunteering not at all", `Ola Berg
Experience
Web Developer | Jan 2020 - Dec 2021
Web Designer | Jan 2021 - Dec 2022
Volunteering
Football Coach | 2001 - Present`, "Web Designer; Web Developer", "3 mid [] [] []", ""},
		{"headings in the margin", `Ola Berg
ola@example.com
Experience | Staff Engineer, Platform | Aug 2024 - Present
Technical | Java | Python | SQL
Skills | Kafka | React
Education | B.S. Computer Science | 2013 - 2017`, "Staff Engineer", "1.9 staff [] [] []", "Java, Python, SQL, Kafka, React"},
		{"no dates and no headings", "Ola Berg\nForklift Operator at Globex", "Forklift Operator", "<nil>  [] [] []", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := Parse(c.text).Profile(today)
			years := "<nil>"
			if p.YearsExperience != nil {
				years = fmt.Sprint(*p.YearsExperience)
			}
			rest := fmt.Sprintf("%s %s %v %v %v", years, p.Seniority, p.Locations, p.Languages, p.Credentials)
			if titles := strings.Join(p.TargetTitles, "; "); titles != c.titles || rest != c.rest || !strings.HasPrefix(strings.Join(p.Skills, ", "), c.skills) || slices.Contains(p.Skills, "Rust") {
				t.Errorf("got %s / %s / %q\nwant %s / %s / %s", titles, rest, p.Skills, c.titles, c.rest, c.skills)
			}
		})
	}
}

func TestAProfileIsConcise(t *testing.T) {
	text := "Ola Berg\nExperience\n"
	for i, level := range []string{"Principal", "Staff", "Lead", "Senior", "Associate", "Junior", "Graduate"} {
		text += fmt.Sprintf("%s Software Engineer | %d - %d\n", level, 2024-i, 2025-i)
	}
	text += "Skills\n"
	for i := range 80 {
		text += fmt.Sprintf("- gadget%d\n", i)
	}
	if p := Parse(text + "- Python").Profile(today); len(p.TargetTitles) != maxTitles || len(p.Skills) != maxSkills || !slices.Contains(p.Skills, "Python") {
		t.Errorf("got %v and %v", p.TargetTitles, p.Skills)
	}
}

func TestWhoAPersonIsStaysOut(t *testing.T) {
	const work = "\nSummary\nMs. Quillon builds payment systems. Reach Zelda Quillon at +31 20 555 0100 or zq@example.com.\nExperience\nDeveloper | 2019 - 2021\nInterests\nChurch choir"
	for name, top := range map[string]string{
		"name first":           "Zelda Quillon\n7 Larch Lane, Leeds | Female | 47 years old | British citizen",
		"title first":          "Software Developer\nZelda Quillon\nDate of birth: 3 May 1979 | Nationality: British",
		"labelled":             "Curriculum Vitae\nPersonal details\nName | Zelda Quillon\nGender | Female\nBorn 1979\nAddress: 7 Larch Lane, Leeds",
		"after a sidebar":      "Contact\nzelda.q@example.com\n7 Larch Lane\nSkills\nPython\nProjects\nZelda Quillon",
		"details at the end":   "ZELDA | QUILLON\nSkills\nPython\nNationality: British\nAge: 47",
		"beside her own title": "Zelda Quillon - Software Developer",
	} {
		t.Run(name, func(t *testing.T) {
			r := Parse(top + work)
			shown := strings.ToLower(r.Anonymous() + fmt.Sprint(r.Profile(today).Summary, r.Profile(today).Locations))
			for _, secret := range []string{"zelda", "quillon", "\nms", "larch", "female", "47", "1979", "british", "555", "@", "choir"} {
				if strings.Contains(shown, secret) {
					t.Errorf("%q is in %q", secret, shown)
				}
			}
			if !strings.EqualFold(r.Name, "Zelda Quillon") || !strings.Contains(shown, "builds payment systems") || !strings.Contains(shown, "2019 - 2021") {
				t.Errorf("got the name %q and %q", r.Name, shown)
			}
		})
	}
}

func TestANameThatIsASkillOrATradeCostsNothing(t *testing.T) {
	r := Parse("Ruby Baker\nExperience\nDeveloper | 2019 - 2021\n- Wrote billing services in Ruby on a small team")
	if r.Name != "Ruby Baker" || r.Headline != "" || !slices.ContainsFunc(r.Skills(), func(c Claim) bool { return c.Name == "Ruby" && c.Strength == Used }) {
		t.Errorf("got %q, %q, %v", r.Name, r.Headline, r.Skills())
	}
}

func TestClaims(t *testing.T) {
	r := Parse(`Ola Berg
Summary
Developer with seven years of experience. No experience with Kubernetes, but I ship with Docker every day. Currently learning Rust.
Experience
Developer | 2019 - 2021
- Moved the ledger of the whole company, with all of its
reports, to PostgreSQL
Education
MSc Computing, expected 2027
BSc Computing
Skills
Docker, Terraform`)
	got := map[string]Strength{}
	for _, claim := range r.Skills() {
		got[claim.Name] = claim.Strength
	}
	for name, want := range map[string]Strength{"Kubernetes": Denied, "Docker": Used, "PostgreSQL": Used, "Terraform": Named, "Rust": 0} {
		if got[name] != want {
			t.Errorf("%s has strength %d, want %d", name, got[name], want)
		}
	}
	degree, _ := r.Degree()
	years, _ := r.StatedYears()
	if Degrees[degree-1] != "bachelor" || years != 7 || r.WrittenIn() != "English" || !strings.Contains(r.Anonymous(), "its reports") {
		t.Errorf("got degree %d, %d years, %q, %s", degree, years, r.WrittenIn(), r.Anonymous())
	}
}

func TestSpans(t *testing.T) {
	for text, want := range map[string]string{
		"Sept. 2018 – May 2023": "2018-09 2023-05", "May, 2023 - Present": "2023-05 now", "2019-2021": "2019-07 2021-07", "03.2019 bis heute": "2019-03 now",
		"15/03/2019 - 01/02/2020": "2019-03 2020-02", "mars 2020 à aujourd'hui": "2020-03 now", "Enero 2018 - Actualidad": "2018-01 now", "Summer 2022": "2022-06 2022-09",
		"2013-12 – 2014-12": "2013-12 2014-12", "2010-2012": "2010-07 2012-07", "gen 2020 - oggi": "2020-01 now", "Jan 2019 - Mar 21": "2019-01 2021-03",
		"Jan '19 - Mar '21": "2019-01 2021-03", "03/19 - 11/21": "2019-03 2021-11", "Jun - Nov 2020": "2020-06 2020-11", "2016–19": "2016-07 2019-07",
	} {
		if span, _, _ := spanOf("Cook | " + text); fmt.Sprint(span.From, " ", span.To) != want {
			t.Errorf("%s: got %v, want %s", text, span, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("A B\n1 Road, X, Y | a@b.cc\nExperience | Cook (2019-03 - now)\nSkills: a/b, (c)\nseit 2019 2020")
	f.Fuzz(func(t *testing.T, text string) {
		r := Parse(text)
		r.OwnTitle()
		if p := r.Profile(today); len(p.TargetTitles) > maxTitles || len(p.Skills) > maxSkills {
			t.Errorf("got %v", p)
		}
	})
}
