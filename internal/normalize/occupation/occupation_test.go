package occupation

import (
	"slices"
	"testing"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
)

func skillsOf(names ...string) []job.Skill {
	var skills []job.Skill
	for _, name := range names {
		skills = append(skills, job.Skill{Name: name})
	}
	return skills
}

func TestClassify(t *testing.T) {
	for _, c := range []struct{ name, title, want string }{
		{"an abbreviation", "SRE", "Site Reliability Engineer"},
		{"another name, with a word of level", "Talent Acquisition Lead", "Recruiter"},
		{"a qualifier narrows a generic title", "Software Engineer, Backend", "Backend Engineer"},
		{"the head outranks a subject", "Product Manager, Machine Learning", "Product Manager"},
		{"the head outranks a department", "Recruiter, Sales", "Recruiter"},
		{"a bare role takes in what follows", "Manager, Software Engineering", "Engineering Manager"},
		{"a whole title is not bare", "Engineering Manager (Growth)", "Engineering Manager"},
		{"the longer title wins", "Sales Engineer", "Sales Engineer"},
		{"a director is a kind of manager", "Director of Product", "Product Manager"},
		{"a prefix is passed over", "Northwind | Night Shift - Welder", "Welder"},
		{"PT beside a setting of care", "Home Health PT", "Physical Therapist"},
		{"PT as part time", "Cashier PT", "Cashier"},
		{"PT as a nurse's part time", "Registered Nurse - Outpatient PT", "Registered Nurse"},
		{"a setting of care without PT", "Home Health Aide PT", "Caregiver"},
		{"a missing letter", "Senior Acountant", "Accountant"},
		{"swapped letters", "Sofwtare Engineer", "Software Engineer"},
		{"Portuguese with a gender ending", "Engenheiro(a) de Software Sênior", "Software Engineer"},
		{"Portuguese feminine", "Técnica de Enfermagem", "Practical Nurse"},
		{"Spanish", "Ingeniera de datos", "Data Engineer"},
		{"a German compound", "Softwareentwickler/in", "Software Engineer"},
		{"a German compound with a gender note", "Lagermitarbeiter (m/w/d)", "Warehouse Worker"},
		{"a false friend in a foreign title", "Sachbearbeiter (m/w/d) Personal", "HR Assistant"},
		{"a false friend beside a foreign place", "Personal Trainer - Los Angeles", "Personal Trainer"},
		{"a French chef is a manager", "Chef de projet informatique", "IT Project Manager"},
		{"a French phrase in the feminine", "Aide-soignante", "Nursing Assistant"},
		{"a word that only looks like an internship", "Order Stager", "Warehouse Worker"},
		{"a subject outranks the school", "Teacher - Art - Elementary", "Arts Teacher"},
		{"a cognate", "Dermatologista", "Dermatologist"},
		{"a compound that is partly known", "Zwiebelverkäufer", "Sales Representative"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := Classify(c.title, "", nil); len(got) == 0 || got[0].Name != c.want {
				t.Errorf("%q is %v, want %s", c.title, got, c.want)
			}
		})
	}
}

func TestContextPlacesAVagueTitle(t *testing.T) {
	servers := skillsOf("Kubernetes", "Terraform", "Linux", "Prometheus")
	for _, c := range []struct {
		title, department string
		skills            []job.Skill
		want              string
	}{
		{"Production Engineer", "", servers, "Site Reliability Engineer"},
		{"Production Engineer", "", nil, "Manufacturing Engineer"},
		{"Member of Technical Staff", "", skillsOf("Swift", "SwiftUI", "Xcode"), "iOS Engineer"},
		{"Founding Engineer", "", skillsOf("React", "CSS", "TypeScript", "Next.js"), "Frontend Engineer"},
		{"Zyx", "Payroll", nil, "Payroll Specialist"},
		{"Zyx", "", servers, "Site Reliability Engineer"},
	} {
		got := Classify(c.title, c.department, c.skills)
		if !slices.ContainsFunc(got, func(o job.Occupation) bool { return o.Name == c.want && o.Weight >= 0.85*got[0].Weight }) {
			t.Errorf("%q with %v is %v, want %s", c.title, c.skills, got, c.want)
		}
	}
}

func TestEveryOccupationIsFoundByItsName(t *testing.T) {
	for _, o := range builtIn().all {
		if got := Classify(o.name, "", nil); !slices.ContainsFunc(got, func(g job.Occupation) bool { return g.Name == o.name && g.Weight >= 0.9 }) {
			t.Errorf("%s is %v", o.name, got)
		}
	}
}

func TestIsTitle(t *testing.T) {
	for line, want := range map[string]bool{
		"Senior Data Analyst": true, "Director of Sales": true, "Marketing Intern": true, "Analista Financeiro": true,
		"Northwind Consultants Ltd": false, "Leeds, UK": false, "": false, "Mentored a junior engineer": false,
	} {
		if IsTitle(line) != want {
			t.Errorf("IsTitle(%q) = %v", line, !want)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		load(titles.Entries(language.Any))
	}
}

func BenchmarkClassify(b *testing.B) {
	skills := skillsOf("Go", "PostgreSQL", "Kafka")
	for b.Loop() {
		Classify("Senior Software Engineer, Payments (Remote)", "Engineering", skills)
	}
}

func BenchmarkSimilarity(b *testing.B) {
	target, occupations := NewTarget([]string{"SRE", "Data Engineer"}, nil, nil), Classify("Platform Engineer", "", nil)
	for b.Loop() {
		target.Similarity("Platform Engineer", occupations)
	}
}

func TestTheDescribedRoleCountsWhereTheTitleIsVague(t *testing.T) {
	for _, c := range []struct{ title, text, want string }{
		{"Team Member", "We are looking for a friendly barista to join our shop.", "Barista"},
		{"Operator", "As a forklift driver, you load our trucks.", "Forklift Operator"},
		{"Immediate start!", "Northwind is hiring an experienced payroll clerk who likes figures.", "Payroll Specialist"},
		{"Oferta 2231", "Se necesita soldador para taller.", "Welder"},
		{"Electrician", "We are looking for a plumber and a nurse.", "Electrician"},
		{"Quibbler", "We are looking for a friendly person.", ""},
	} {
		got := ""
		if found := OfPosting(c.title, "", nil, document.ReadPosting(c.text)); len(found) > 0 {
			got = found[0].Name
		}
		if got != c.want {
			t.Errorf("%q with %q is %q, want %q", c.title, c.text, got, c.want)
		}
	}
}
