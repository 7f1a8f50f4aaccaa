package normalize

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jobsift/internal/job"
	"jobsift/internal/language"
)

func TestYears(t *testing.T) {
	bracket := func(text string) job.Record { return with(says(""), func(r *job.Record) { r.Experience = text }) }
	check(t, "years_min", func(f job.Facts) string { return optional(f.YearsMin) }, []example{
		{"the firm's age is not experience", says("We have been family-run for 30 years. You bring 2+ years of experience in payroll."), "2"},
		{"nor is the firm's experience", says("With over 15 years of experience, Northwind leads its market."), ""},
		{"in words", says("You have at least six years of professional experience."), "6"},
		{"a range gives its lower end", says("- 3–5 years in sales"), "3"},
		{"the overall figure comes first", says("- 8+ years of experience, with 2 years in management"), "8"},
		{"a requirement beats a wish", says("Nice to have\n- 7 years of experience\nRequirements\n- 4 years of experience"), "4"},
		{"the shorter of two routes", says("A bachelor's and 5 years of experience, or a master's and 3 years of experience."), "3"},
		{"a screening question", says("Payroll: 1 year (Required)"), "1"},
		{"months", says("- 6 months of experience"), "0"},
		{"none needed", says("No experience required."), "0"},
		{"an age", says("- Must be 18 years or older"), ""},
		{"a perk", says("A sabbatical after 5 years."), ""},
		{"Portuguese", says("Experiência mínima de 3 anos."), "3"},
		{"Spanish", says("Al menos dos años de experiencia."), "2"},
		{"German", says("Du hast mind. 4 Jahre Berufserfahrung."), "4"},
		{"French", says("Vous avez 5 ans d'expérience."), "5"},
		{"Dutch", says("Je hebt minimaal 2 jaar werkervaring."), "2"},
		{"a contract's length", titled("Buyer (12 months)", ""), ""},
		{"the firm speaks of itself", says("Somos uma empresa com mais de 7 anos de atuação."), ""},
		{"a board's bracket", bracket("2-5"), "2"},
		{"a board's lowest bracket", bracket("lt-1"), "0"},
		{"a board's months", bracket("36 months"), "3"},
	})
	if years, quote, ok := YearsRequired("Bring 3+ years of experience."); years != 3 || quote != "Bring 3+ years of experience" || !ok {
		t.Errorf("YearsRequired = %d, %q, %t", years, quote, ok)
	}
}

func TestTitleLevel(t *testing.T) {
	for want, titles := range map[job.Level][]string{
		"": {
			"Internal Auditor", "Staff Accountant", "Product Manager", "Account Executive", "Member of Technical Staff", "Chief of Staff",
			"Lead Generation Specialist", "Mid-Market Seller", "Senior Living Cook", "Executive Assistant to the CEO", "Art Director", "Sales Associate",
		},
		job.Intern:    {"Audit Intern", "Werkstudent Marketing (m/w/d)", "Estagiário de Dados", "Stage - Juriste"},
		job.Junior:    {"Jr. Buyer", "Software Engineer I", "Associate Designer", "Junior to Senior Tester"},
		job.Mid:       {"Analista Pleno", "Engineer II, Maps", "(Senior) Buyer", "Mid-Senior Tester"},
		job.Senior:    {"Sr. Product Manager", "Senior/Staff Engineer", "Lead Designer", "Senior Staff Accountant"},
		job.Staff:     {"Senior Staff Engineer", "Principal Scientist"},
		job.Manager:   {"Senior Engineering Manager", "Manager, Payroll", "Store Manager", "SDR Manager", "Customer Support Manager", "Teamleiter Lager"},
		job.Director:  {"Head of Sales", "Associate Director", "Director/VP of Sales"},
		job.Executive: {"VP, Finance", "Chief Marketing Officer"},
	} {
		for _, title := range titles {
			if got := TitleLevel(title); got != want {
				t.Errorf("TitleLevel(%q) = %q, want %q", title, got, want)
			}
		}
	}
}

func TestSeniority(t *testing.T) {
	graded := func(word string, r job.Record) job.Record { return with(r, func(r *job.Record) { r.Seniority = word }) }
	check(t, "seniority", func(f job.Facts) string { return string(f.Seniority) }, []example{
		{"the title comes first", graded("Midweight", titled("Senior Analyst", "")), "senior"},
		{"a board's word", graded("Midweight", says("")), "mid"},
		{"a word that says too little", graded("Mid-Senior level", says("")), ""},
		{"a default that the years contradict", graded("entry_level", says("5+ years of experience")), ""},
		{"a plain statement", titled("Staff Accountant", "Entry level, 0-1 years of experience."), "junior"},
		{"years alone give no level", says("You have 9 years of experience."), ""},
		{"an internship", with(says(""), func(r *job.Record) { r.EmploymentType = "Intern" }), "intern"},
	})
	check(t, "talent_pool", func(f job.Facts) string { return map[bool]string{true: "pool"}[f.TalentPool] }, []example{
		{"by its title", titled("General Application", ""), "pool"},
		{"by its text", says("This is not an active opening."), "pool"},
		{"the one who runs a pool", titled("Talent Community Manager", ""), ""},
	})
}

func TestEmploymentType(t *testing.T) {
	termed := func(word string, r job.Record) job.Record {
		return with(r, func(r *job.Record) { r.EmploymentType = word })
	}
	check(t, "employment_type", func(f job.Facts) string { return string(f.EmploymentType) }, []example{
		{"a board's constant", termed("FullTime", says("")), "full_time"},
		{"CLT", termed("CLT", says("")), "full_time"},
		{"PJ", termed("vacancy_legal_entity", says("")), "contract"},
		{"the narrower of two", termed("fulltime_fixed_term", says("")), "temporary"},
		{"both full and part time", termed("parttime, fulltime", says("")), "full_time"},
		{"the title beats a default", termed("FullTime", titled("Nurse (Per Diem)", "")), "part_time"},
		{"a statement beats a default", termed("FullTime", says("This is a 12 month fixed term contract.")), "temporary"},
		{"Werkstudent", titled("Werkstudent Einkauf", ""), "part_time"},
		{"contracts as the subject of the work", titled("Contract Manager", ""), ""},
		{"a bare word", says("Part-time. Pay: €15 per hour."), "part_time"},
		{"French", says("Poste à pourvoir en CDD."), "temporary"},
		{"others' benefits", says("Full-time employees get a pension."), ""},
	})
}

func TestSponsorship(t *testing.T) {
	check(t, "sponsorship", func(f job.Facts) string { return optional(f.Sponsorship) }, []example{
		{"a denial", says("Work visas are not something we can sponsor for this role."), "false"},
		{"a denial without the word visa", says("You must be able to work in the US without sponsorship."), "false"},
		{"an offer", says("We sponsor work visas and pay for your move."), "true"},
		{"an offer with a caveat", says("We do sponsor visas! However, we aren't able to successfully sponsor visas for every role."), "true"},
		{"a denial beats boilerplate", says("Visa sponsorship. We cannot sponsor visas for this role."), "false"},
		{"another sense", says("You will sell event sponsorship to partners such as Visa."), ""},
		{"a duty", says("You will manage visa sponsorship for our staff."), ""},
		{"a form's question", says("Will you require visa sponsorship?"), ""},
		{"German", says("Wir unterstützen dich beim Visum."), "true"},
		{"Spanish", says("No ofrecemos patrocinio de visado."), "false"},
	})
}

func TestShifts(t *testing.T) {
	check(t, "shifts", func(f job.Facts) string { return strings.Join(f.Shifts, " ") }, []example{
		{"the title", titled("Nurse - Nights", ""), "night"},
		{"the text", says("Rotating shifts, every other weekend and an on-call rotation."), "rotating weekend on_call"},
		{"German", says("Bereitschaft zur Spätschicht."), "evening"},
		{"a denial", says("No night shifts."), ""},
	})
}

func TestLanguages(t *testing.T) {
	const german = "Wir suchen dich für die Arbeit mit der Buchhaltung und der Kasse, und wir freuen uns auf die Zeit mit dir."
	check(t, "languages", func(f job.Facts) string { return strings.Join(f.Languages, "; ") }, []example{
		{"the title", titled("Seller (German speaking)", ""), "German"},
		{"all of several", says("You are fluent in English, Dutch and French."), "English; Dutch; French"},
		{"a choice", says("You speak English and German or French."), "English; German or French"},
		{"one of a list", says("Fluent in one of these languages: Swedish, Danish, Finnish."), "Swedish or Danish or Finnish"},
		{"a wish beside a need", says("Fluent English, German is a plus."), "English"},
		{"a wish before its examples", says("A second language is a plus, such as fluent Spanish."), ""},
		{"under a heading of wishes", says("Nice to have\n- Fluent Spanish"), ""},
		{"a market is no language", says("You speak with buyers in the French market, with fluency and polish."), ""},
		{"the posting's own language", says(german), "German"},
	})
	for name, want := range map[string]string{"de": "German", "pt-BR": "Portuguese", "Français (C1)": "French", "polish": "Polish", " Elvish ": "Elvish"} {
		if got := Language(name); got != want {
			t.Errorf("Language(%q) = %q, want %q", name, got, want)
		}
	}
	got := fmt.Sprint(Languages("Inglês, Deutsch"), LanguagesRequired("Dutch is required."))
	if want := "[English German] [Dutch]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLicences(t *testing.T) {
	check(t, "licences", func(f job.Facts) string { return strings.Join(f.Licences, "; ") }, []example{
		{"the title", titled("Registered Nurse, ICU", ""), "RN"},
		{"the text", says("A valid Class A CDL is required."), "CDL"},
		{"the text widens the title", titled("RN", "Active RN or LPN license."), "RN or LPN"},
		{"a need beside a wish", says("Active RN license required, BLS certification preferred."), "RN"},
		{"a wish", says("CPA license, or an MBA from a good school, preferred."), ""},
		{"a choice with something unknown", says("You must hold a CPA, FRM or CIA."), ""},
		{"a colleague's", says("You work under the supervision of a licensed BCBA."), ""},
		{"one to be earned", says("Must obtain RBT certification within 60 days."), ""},
		{"React Native", titled("Developer (Flutter/RN)", ""), ""},
	})
	got := fmt.Sprint(Licences("registered nurse"), Licences("bcba"), Licences("commercial driver's license"), Licences("I met the pals from the rd team"), values(distinct(scan("Must hold a CPA.").licences())))
	if want := "[RN] [BCBA] [CDL] [] [CPA]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !Covers("NP", "RN") || Covers("RN", "NP") || !Everyday("Driver's licence") || Everyday("RN") {
		t.Error("an NP must cover an RN and not the reverse, and only the driver's licence is an everyday one")
	}
}

func TestTablesNameKnownLicences(t *testing.T) {
	known := licenceNames.Entries(language.English)
	for _, row := range slices.Concat(table("covers.tsv"), table("everyday.tsv"), table("voluntary.tsv")) {
		for name := range strings.SplitSeq(strings.Join(row, "|"), "|") {
			if !slices.ContainsFunc(known, func(e language.Entry) bool { return e.Value == name }) {
				t.Errorf("licences.txt has no %q", name)
			}
		}
	}
}
