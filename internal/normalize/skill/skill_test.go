package skill

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
)

func TestVocabularyIsSound(t *testing.T) {
	v := builtIn()
	for _, fault := range slices.Concat(v.faults, vocabularyIn(language.Any).faults) {
		t.Error(fault)
	}
	for _, e := range v.entries {
		if got := Resolve(e.name); !slices.Equal(got, []string{e.name}) {
			t.Errorf("%s resolves to %q", e.name, got)
		}
	}
}

func TestLoadReportsFaults(t *testing.T) {
	v := load([]language.Entry{
		{Kind: "skill", Value: "Baking", Phrase: "bread"}, {Kind: "skill", Value: "Pastry", Phrase: "bread"},
		{Kind: "odd", Phrase: "a", File: "f", Line: 3}, {Kind: "truism", Phrase: "Eating", File: "f", Line: 4},
	})
	if want := []string{`"bread" spells both Baking and Pastry`, `f:3: unknown kind "odd"`, `f:4: "Eating" is no skill`}; !slices.Equal(v.faults, want) {
		t.Errorf("got %q", v.faults)
	}
}

func namesIn(text string, code language.Code) string {
	var names []string
	for _, mention := range FindIn(text, code) {
		names = append(names, mention.Name)
	}
	return strings.Join(names, ", ")
}

func TestAWordIsASkillOnlyInItsField(t *testing.T) {
	for text, want := range map[string]string{
		"Welding, Rust Prevention, Sanding":                 "Welding, Sanding",
		"Treat panels with Rust Converter":                  "",
		"Ductwork, Airflow, Refrigeration":                  "Ductwork, Refrigeration",
		"Tiling, Parquet, Drywall":                          "Tiling, Drywall",
		"Latte art, Mocha, Blender":                         "Barista Skills",
		"Groups use DBT and motivational interviewing":      "Dialectical Behavior Therapy, Motivational Interviewing",
		"Models in DBT and SQL":                             "dbt, SQL",
		"Charting in the EMR":                               "Clinical Documentation, Electronic Health Records",
		"Jobs on EMR with Kafka":                            "Amazon EMR, Kafka",
		"Run clinical trials under GCP":                     "Clinical Trials, Good Clinical Practice",
		"You make design decisions":                         "",
		"Terraform on GCP":                                  "Terraform, Google Cloud",
		"Experience with Rust is a must":                    "Rust",
		"Pipelines in Airflow and Python for patient care.": "Airflow, Python, Patient Care",
	} {
		if got := namesIn(text, language.English); got != want {
			t.Errorf("%q has %q, want %q", text, got, want)
		}
	}
	if got := Resolve("DBT"); len(got) != 2 {
		t.Errorf("DBT by itself is %q, want the therapy and the tool", got)
	}
}

func TestASpellingCountsOnlyInItsLanguage(t *testing.T) {
	for code, want := range map[language.Code]string{"nl": "Welding", "de": "", "en": "", "fr": "Troubleshooting"} {
		if got := namesIn("laswerk, dépannage", code); got != want {
			t.Errorf("in %s: %q, want %q", code, got, want)
		}
	}
}

func TestEveryLanguageNamesTheCommonSkills(t *testing.T) {
	for _, code := range language.Codes()[1:] {
		has := map[string]bool{}
		for _, e := range topic.Entries(code) {
			has[e.Value] = has[e.Value] || e.Language == code
		}
		for _, name := range []string{"Wound Care", "Welding", "Forklift", "Cash Handling", "Lesson Planning", "Payroll", "Data Entry"} {
			if code.Supported() && !has[name] {
				t.Errorf("%s has no word for %s", code, name)
			}
		}
	}
}

func TestFind(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a letter of an abbreviation", "Skills: T.I.R. routes, Excel", "Excel"},
		{"symbols", "Our stack: C++, C#, .NET.", "C++, C#, .NET"},
		{"C beside C++", "C/C++ and C++17", "C, C++, C++"},
		{"aliases", "Golang, k8s, Postgres and NodeJS.", "Go, Kubernetes, PostgreSQL, Node.js"},
		{"Java is not JavaScript", "strong JavaScript", "JavaScript"},
		{"ordinary words", "You go the extra mile, react to swift change and excel with people. Join our R&D canteen this spring.", ""},
		{"capitals that open a sentence", "Go far. Excel under pressure. React calmly. Swift action counts.", ""},
		{"names and dates", "Start in Spring 2026 at a Series C firm in Washington, D.C., selling to the C-suite", ""},
		{"doubtful names in a list", "Python, Go, R or Swift", "Python, Go, R, Swift"},
		{"two doubtful names vouch for each other", "Word and Outlook", "Microsoft Word, Microsoft Outlook"},
		{"lower case in a list of names", "python, go, rust", "Python, Go, Rust"},
		{"a verb after a skill", "Learn Python and go further", "Python"},
		{"a word among activities", "budgeting, outreach, and events", "Budgeting"},
		{"cues on either side", "Services written in Go. Swift developers welcome.", "Go, Swift"},
		{"a capital within a sentence", "We build with care and React daily", "React"},
		{"the longest name wins", "React Native and Spring Boot", "React Native, Spring Boot"},
		{"a comma parts a phrase", "machine, learning", ""},
		{"plurals", "LLMs, forklifts and care plans", "Large Language Models, Forklift, Care Planning"},
		{"an ampersand is and", "health & safety, FP&A", "Occupational Safety, Financial Planning and Analysis"},
		{"abbreviations need their capitals", "the rest of the sap; REST and SAP", "REST APIs, SAP"},
		{"a currency", "$90,000 CAD a year", ""},
		{"addresses", "jo@python.example or example.net", ""},
		{"a department is no skill", "You work with sales and marketing", ""},
		{"other languages", "Gestão de projetos, Schweißen, comptabilité, heftruck", "Project Management, Welding, Accounting, Forklift"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var names []string
			for _, mention := range Find(c.text) {
				names = append(names, mention.Name)
			}
			if got := strings.Join(names, ", "); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestFindGivesByteOffsets(t *testing.T) {
	text := "Café ☕\n- gestão de projetos & C++"
	var got []string
	for _, mention := range Find(text) {
		got = append(got, text[mention.Start:mention.End])
	}
	if want := []string{"gestão de projetos", "C++"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestResolve(t *testing.T) {
	for entry, want := range map[string]string{
		"go": "Go", "r": "R", "excel": "Excel", "sales": "Sales", "B2B SaaS sales": "B2B, SaaS Sales", "aws (ec2, s3)": "AWS, Amazon EC2, Amazon S3",
		"go the extra mile": "", "SQL, sql": "SQL", "": "",
	} {
		if got := strings.Join(Resolve(entry), ", "); got != want {
			t.Errorf("Resolve(%q) = %q, want %q", entry, got, want)
		}
	}
}

func TestRelations(t *testing.T) {
	if got := Implied("Next.js"); !slices.Contains(got, "React") || !slices.Contains(got, "Frontend Development") || slices.Contains(got, "Next.js") {
		t.Errorf("Next.js implies %q", got)
	}
	if got := Related("PostgreSQL"); !slices.Contains(got, "MySQL") || slices.Contains(got, "PostgreSQL") {
		t.Errorf("PostgreSQL is related to %q", got)
	}
	for narrow, broad := range map[string]string{"CVICU": "Critical Care", "on-call rotation": "Incident Response", "reach truck": "Forklift"} {
		if got := Implied(Resolve(narrow)[0]); !slices.Contains(got, broad) {
			t.Errorf("%s implies %q", narrow, got)
		}
	}
	if !Truism("Software Development") || Truism("Go") {
		t.Error("wrong answer for a truism")
	}
	if !Soft("Teamwork") || Soft("Welding") || len(Implied("unknown"))+len(Related("unknown")) > 0 {
		t.Error("wrong answer for a soft, a hard or an unknown skill")
	}
}

func ofPosting(title string, declared []string, text string) []job.Skill {
	return OfOutline(title, declared, document.ReadPosting(text))
}

func TestOfPosting(t *testing.T) {
	for _, c := range []struct {
		name, title string
		declared    []string
		text, want  string
	}{
		{"headings set the need", "Analyst", nil, "What you'll do\n- Use Tableau\nNice to have\n- dbt\nRequirements:\n- SQL", "SQL:required dbt:preferred Tableau:"},
		{"any heading of wishes", "Analyst", nil, "Requirements:\n- SQL\nBrownie points:\n- Terraform", "SQL:required Terraform:preferred"},
		{"a label speaks for its line", "Analyst", nil, "Requirements: SQL.\nWe use Jira.", "SQL:required Jira:"},
		{"phrases set the need", "Analyst", nil, "SQL required, Python a plus. You must know Jira, ideally Confluence too.", "SQL:required Jira:required Python:preferred Confluence:preferred"},
		{"brackets speak for themselves", "Analyst", nil, "Requirements\n- SQL (Snowflake is a plus) daily", "SQL:required Snowflake:preferred"},
		{"the strongest need stands", "Analyst", nil, "Bonus\n- SQL\nAbout you\n- SQL", "SQL:required"},
		{"a list without marks", "Clerk", nil, "Nice to have\nPayroll experience\nXero", "Payroll:preferred Xero:preferred"},
		{"boilerplate is ignored", "Clerk", nil, "About Northwind\nWe sell Kubernetes.\nThe role\nRun payroll.\nBenefits\n- First aid course", "Payroll:"},
		{"boilerplate with no end is read", "Clerk", nil, "About us\nWe bake.\nYou run our payroll in Xero every month.", "Payroll: Xero:"},
		{"customers are no skills", "Clerk", nil, "We are trusted by Shopify and Figma. You run payroll.", "Payroll:"},
		{"the employer is no skill", "Clerk", nil, "At Figma, we draw. You run payroll for Figma.", "Payroll:"},
		{"title and declared come first", "Sales Engineer (Go)", []string{"excel"}, "Requirements: SQL", "Sales:required Go:required Excel: SQL:required"},
		{"Portuguese headings", "Analista", nil, "Requisitos\n- SQL\nDiferenciais\n- Python\nBenefícios\n- Curso de Power BI", "SQL:required Python:preferred"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, s := range ofPosting(c.title, c.declared, c.text) {
				got = append(got, fmt.Sprintf("%s:%s", s.Name, s.Need))
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestStuffingIsCapped(t *testing.T) {
	var names []string
	for _, e := range builtIn().entries {
		names = append(names, e.name)
	}
	skills := ofPosting("Welding Lead", nil, strings.Join(names, ", "))
	if len(skills) != maxSkills || skills[0] != (job.Skill{Name: "Welding", Need: job.Required, Declared: true}) {
		t.Errorf("%d skills, first %v", len(skills), skills[0])
	}
}

func FuzzFind(f *testing.F) {
	for _, seed := range []string{"C++/.NET & R", "Requirements: Go (a plus); é.net", "+#&.net\n- Sales"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		last := 0
		for _, m := range Find(text) {
			if m.Start < last || m.End <= m.Start || m.End > len(text) {
				t.Fatalf("%v in %q", m, text)
			}
			last = m.End
		}
		if skills := ofPosting(text, []string{text}, text); len(skills) > maxSkills {
			t.Fatalf("%d skills", len(skills))
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		load(topic.Entries(language.English))
	}
}

func BenchmarkOfPosting(b *testing.B) {
	text := strings.Repeat("Requirements\n- You’ll plan the work with a small team, review each other's Python and SQL, and report progress to our customers every week.\n", 36)
	for b.Loop() {
		ofPosting("Data Engineer", nil, text)
	}
}
