package resume

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jobsift/internal/job"
	"jobsift/internal/message"
)

const teacher = "Experience\nHigh School Teacher, Harbor Schools | Aug 2017 - Jun 2026\n- Trained 40 colleagues in Excel and ran onboarding for them\n"

func TestWantedTitlesYearsAndLevel(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"the objective comes first, and years of another field do not count",
			"Objective\nSeeking a Customer Success Manager position.\n" + teacher, "[Customer Success Manager] 0 junior"},
		{"a wish in the summary", "Summary\nTeacher of nine years, looking for work as a data analyst.\n" + teacher, "[data analyst] 0 junior"},
		{"a field to move into", "Objective\nI want to transition into customer success.\n" + teacher, "[customer success] 0 junior"},
		{"an objective that names no work",
			"Objective\nSeeking a full-time role in a dynamic organization with a team of engineers.\n" + teacher, "[High School Teacher] 8.9 senior"},
		{"a job that was trained out of",
			"Experience\nStaff Nurse, Bayside Hospital | Jul 2022 - Present\nCertified Nursing Assistant, Elm Home | 2016 - 2022", "[Staff Nurse] 4 mid"},
		{"an old general title",
			"Experience\nBackend Engineer, Acme | Jul 2023 - Present\nSoftware Engineer, Globex | Jul 2021 - Jun 2023", "[Backend Engineer] 5 mid"},
		{"a side job",
			"Experience\nBartender (weekends), Crumb | 2024 - Present\nAccountant, Acme | Jul 2022 - Present", "[Accountant] 4 mid"},
		{"part-time work alone is the job", "Experience\nBookkeeper (part-time), Acme | Jul 2022 - Present", "[Bookkeeper] 4 mid"},
		{"a short job after a long career",
			"Experience\nDelivery Driver, Swift | Mar 2026 - Present\nAccountant, Acme | Mar 2016 - Feb 2026", "[Delivery Driver Accountant] 10.3 senior"},
		{"a break adds no years",
			"Experience\nParental leave | Mar 2020 - Present\nAccountant, Acme | Mar 2016 - Feb 2020", "[Accountant] 4 mid"},
		{"summers are not years", "Experience\nLifeguard, Alder Pool\nSummers 2019 - 2022", "[Lifeguard] 1 junior"},
		{"one unread date does not hand the profile to a summer job",
			"Experience\nFinancial Analyst, Acme\nHilary term onwards\n- Built the forecast\nLifeguard, Alder Pool\nJun 2015 - Aug 2015\n- Watched",
			"[Financial Analyst] none "},
		{"the earliest job first", "Experience\nCashier, Crumb | 2010 - 2012\nElectrician, Volt | Jul 2022 - Present", "[Electrician] 4 mid"},
		{"roles under an unknown heading",
			"Education\nBSc Biology, Lakeside University, 2012\nMy road so far\nVeterinary Technician, Paws Clinic | Jul 2022 - Present",
			"[Veterinary Technician] 4 mid"},
		{"an employer with the dates of its roles",
			"Experience\nAcme Ltd | 2016 - Present\nSenior Accountant | Jul 2022 - Present\n- Closed the books\nAccountant | Jul 2016 - Jun 2022",
			"[Senior Accountant] 10 senior"},
		{"a student's internship, not their bar job",
			"Education\nBSc Economics, Lakeside University | 2022 - 2026\nExperience\nBarista, Crumb | Sep 2025 - May 2026\n" +
				"Data Analyst Intern, Acme | Jun 2025 - Aug 2025", "[Data Analyst] 0.3 junior"},
		{"a beginner's own title says more than a broad field",
			"Objective\nWeb developer seeking a full-time engineering role.", "[Web developer] none "},
		{"no dates and no headings", "Forklift Operator at Globex", "[Forklift Operator] none "},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := Profile(readAt("Jo Lee\njo@example.com\n"+c.text, today), today)
			years := "none"
			if p.YearsExperience != nil {
				years = fmt.Sprint(*p.YearsExperience)
			}
			if got := fmt.Sprintf("%v %s %s", p.TargetTitles, years, p.Seniority); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestACareerChangerIsToldSo(t *testing.T) {
	career := readAt("Jo Lee\nObjective\nSeeking a Data Analyst position.\n"+teacher, today)
	told := strings.Join(message.Strings(Doubts(career, Profile(career, today), today)), " ")
	if !strings.Contains(told, "changing career, from High School Teacher to Data Analyst") || !strings.Contains(told, "carry over: Excel") {
		t.Errorf("got %q", told)
	}
}

func TestSkills(t *testing.T) {
	got := Skills(readAt(`Ola Berg
Summary
No experience with Kubernetes, but I ship with Docker every day. Currently learning Rust. Seeking a role with Terraform.
Experience
Developer | 2019 - 2021
- Moved the ledger of the whole company, with all of its
reports, to PostgreSQL
Skills
Languages: Proficient in Python (main language), SQL - advanced, HTML/CSS
Excel: 5 years, Tableau ★★★☆☆
Learning: Scala`, today))
	if want := []string{"Python", "SQL", "HTML/CSS", "Excel", "Tableau", "Docker", "PostgreSQL"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestCoursesCountForABeginner(t *testing.T) {
	p := Profile(readAt("Jo Lee\nEducation\nBSc Computer Science, Lakeside University, 2026\nCoursework: Data Structures\nSkills\nJava", today), today)
	if !slices.Equal(p.Skills, []string{"Java", "Data Structures"}) {
		t.Errorf("got %q", p.Skills)
	}
}

func TestALongListKeepsTheKnownSkills(t *testing.T) {
	text := "Ola Berg\nSkills\n"
	for i := range 80 {
		text += fmt.Sprintf("- gadget%d\n", i)
	}
	if p := Profile(readAt(text+"- Python", today), today); len(p.Skills) != maxSkills || !slices.Contains(p.Skills, "Python") {
		t.Errorf("got %v", p.Skills)
	}
}

func TestOnlyAKnownPlaceIsAPlace(t *testing.T) {
	for top, want := range map[string]string{
		"robinexample.com": "", "Springfield State University": "", "Qwxzville": "", "Kassel": "Kassel", "São Paulo - SP": "São Paulo, SP",
		"12 Mill Road, Austin, TX 78701": "Austin, TX", "Address: 7 Larch Lane, Leeds": "Leeds", "Vancouver, BC (working remotely)": "Vancouver, BC",
	} {
		if got := readAt("Jo Lee\njo@example.com\n"+top+"\n"+teacher, today).Identity.Place; got != want {
			t.Errorf("%s: got %q", top, got)
		}
	}
}

func TestAFullStopPartsTheEntriesOfAList(t *testing.T) {
	t.Parallel()
	c := Read("Jo Marsh\n\nSkills: Adv. Excel, NetSuite, reconciliations. No SAP experience.")
	if got, want := Skills(c), []string{"Adv. Excel", "NetSuite", "reconciliations"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLeaveWithinAJobAddsNoYears(t *testing.T) {
	t.Parallel()
	c := readAt("Jo Marsh\n\nExperience\nAccountant, Brill Ltd | 01/2010 - 12/2019\nParental leave | 01/2014 - 12/2015", today)
	if years := job.YearsOf(c.Roles, today); years != 8 {
		t.Errorf("%v years in %+v", years, c.Roles)
	}
}

func TestTwoTitlesAreOneRoleAndACertificateIsNone(t *testing.T) {
	t.Parallel()
	c := readAt("Jo Marsh\n\nExperience\nLine Cook / Dishwasher | Crumb | 2019 - 2024\n- Made soup\n\nServSafe Manager (2024)", today)
	if len(c.Roles) != 1 || c.Roles[0].Title != "Line Cook / Dishwasher" || c.Roles[0].Employer != "Crumb" || len(c.Licences) != 1 {
		t.Errorf("roles %+v, licences %+v", c.Roles, c.Licences)
	}
}
