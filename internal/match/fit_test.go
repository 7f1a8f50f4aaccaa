package match

import (
	"slices"
	"strings"
	"testing"

	"jobsift/internal/job"
	"jobsift/internal/requirement"
)

func role(title, start, end string, bullets ...string) job.Role {
	return job.Role{Title: title, Dates: job.Dates{Start: start, End: end}, Bullets: bullets}
}

func withRoles(roles ...job.Role) profile {
	return profile{Career: &job.Career{Language: "en", Roles: roles}}
}

var (
	backend = withRoles(
		role("Backend Engineer", "2022-06", "2026-05", "Built billing services in Go and PostgreSQL.", "Carried the pager one week in six."),
		role("Software Engineer", "2020-06", "2022-05", "Wrote Python APIs on AWS."),
		role("Teacher", "2010-09", "2020-05", "Taught history."),
	)
	icuNurse = profile{Career: &job.Career{
		Language:  "en",
		Roles:     []job.Role{role("Staff Nurse, ICU", "2020-07", "2026-05", "Cared for ventilated patients.")},
		Licences:  []job.Licence{{Text: "Registered Nurse, Massachusetts", Names: []string{"RN"}, Region: "Massachusetts"}},
		Education: []job.Education{{Title: "BA in History", Degree: job.DegreeBachelor}, {Title: "Associate in Nursing", Degree: job.DegreeAssociate}},
		Languages: []job.SpokenLanguage{{Text: "Spanish (A2)", Name: "Spanish", Level: job.FluencyBasic}},
	}}
	aide = withRoles(role("Nursing Assistant", "2020-01", "2026-05", "Assisted the RN with ICU patients."))
)

func fitOf(p profile, title string, lines ...string) Fit {
	return NewPerson(p, today).Fit(requirement.Read(title, "Requirements:\n- "+strings.Join(lines, "\n- ")))
}

func TestARequirementIsHeldAgainstThePersonsOwnLines(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		person profile
		line   string
		status Status
		quote  string
	}{
		"by name":                               {backend, "PostgreSQL", Met, "Built billing"},
		"any programming language":              {backend, "Proficiency in at least one programming language", Met, "Backend"},
		"one of two languages is not bilingual": {backend, "Bilingual (Spanish / English)", Partly, ""},
		"through a narrower skill":              {backend, "SQL", Met, "PostgreSQL"},
		"a deed in other words":                 {backend, "Experience with incident response", Met, "pager"},
		"a domain":                              {backend, "Experience with payment systems", Met, "billing"},
		"one of several":                        {backend, "Ruby, Elixir or Go", Met, "in Go"},
		"one of two that are wanted":            {backend, "Python and Terraform", Partly, "Python"},
		"a rival tool":                          {backend, "MySQL", Partly, "PostgreSQL"},
		"silence":                               {backend, "Figma", NotShown, ""},
		"years in the named thing":              {backend, "4+ years of Go", Met, "in Go"},
		"too few of them":                       {backend, "5+ years of Python", Partly, "Python"},
		"years in a kind of work":               {backend, "5+ years as a software engineer", Met, "Engineer"},
		"years of other work":                   {backend, "10+ years of experience", Partly, "Engineer"},
		"more years than a career":              {icuNurse, "12 years of ICU experience", NotMet, "ICU"},
		"years from one duty of other work":     {withRoles(role("Waiter", "2015", "2026", "Helped with debugging the till")), "2 years of debugging", Partly, "till"},
		"a licence of the state":                {icuNurse, "Massachusetts RN license", Met, "Registered Nurse"},
		"a licence of another state":            {icuNurse, "Texas RN license", NotMet, "Massachusetts"},
		"a colleague's licence":                 {aide, "RN license", NotShown, ""},
		"a degree in another subject":           {icuNurse, "BSN", Partly, "History"},
		"a degree in the subject":               {icuNurse, "Associate degree in Nursing", Met, "Nursing"},
		"a lower degree":                        {icuNurse, "Master's degree", NotMet, "History"},
		"a language barely spoken":              {icuNurse, "Fluent Spanish", NotMet, "A2"},
		"a typed skill":                         {profile{Skills: []string{"postgres"}}, "SQL", Met, "postgres"},
	} {
		row := fitOf(c.person, "Software Engineer", c.line).Requirements[0]
		if row.Status != c.status || !strings.Contains(strings.Join(row.Evidence, "\n"), c.quote) || c.quote == "" && len(row.Evidence) > 0 {
			t.Errorf("%s: %s on %q", name, row.Status, row.Evidence)
		}
	}
}

func TestOnlyAClaimIsEvidence(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]Status{
		"No Kafka experience":                           NotMet,
		"No experience with Spark or Kafka":             NotMet,
		"Haven't used Kafka":                            NotMet,
		"Kafka: none":                                   NotMet,
		"Never worked with Kafka, but know Redis":       NotMet,
		"Keen to learn Kafka":                           NotShown,
		"Wrote a thesis on Franz Kafka":                 NotShown,
		"Taught the novels of Kafka":                    NotShown,
		"Recruited Kafka engineers":                     NotShown,
		"Hired engineers skilled in Spark and Kafka":    NotShown,
		"Moved orders with no downtime and added Kafka": Met,
		"Never used Spark, but ran Kafka for years":     Met,
		"Helped the team move to Kafka":                 Met,
	} {
		if row := fitOf(withRoles(role("Clerk", "2022", "2026", line)), "Clerk", "Kafka").Requirements[0]; row.Status != want {
			t.Errorf("%q: %s, want %s", line, row.Status, want)
		}
	}
}

func TestNoMeansInTheInPortuguese(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]Status{"Publiquei eventos no Kafka": Met, "Sem experiência com Kafka": NotMet} {
		p := withRoles(role("Analista", "2022", "2026", line))
		p.Career.Language = "pt"
		if row := fitOf(p, "Clerk", "Kafka").Requirements[0]; row.Status != want {
			t.Errorf("%q: %s", line, row.Status)
		}
	}
}

func TestEvidenceSaysWhereItStands(t *testing.T) {
	t.Parallel()
	row := fitOf(backend, "Developer", "Python").Requirements[0]
	if !slices.Equal(row.Sources, []Source{{Part: job.PartExperience, Index: 1, Bullet: 0}}) {
		t.Errorf("%+v", row.Sources)
	}
}

func TestRecentWorkCountsForMore(t *testing.T) {
	t.Parallel()
	recent := fitOf(withRoles(role("Clerk", "2023", "2026", "Ran Kafka")), "Clerk", "Kafka")
	old := fitOf(withRoles(role("Clerk", "2008", "2011", "Ran Kafka")), "Clerk", "Kafka")
	if recent.Score <= old.Score || old.Requirements[0].Status != Met {
		t.Errorf("recent %g, old %g", recent.Score, old.Score)
	}
}

func TestVerdicts(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fit  Fit
		want job.Verdict
	}{
		"all met":                   {fitOf(backend, "Developer", "Go", "PostgreSQL", "3+ years of experience"), job.VerdictStrong},
		"a wish missing":            {fitOf(backend, "Developer", "Go", "PostgreSQL", "Figma is a plus"), job.VerdictStrong},
		"one must of three missing": {fitOf(backend, "Developer", "Go", "Terraform", "PostgreSQL"), job.VerdictStretch},
		"the core missing":          {fitOf(backend, "Developer", "8+ years of expert Ruby on Rails", "PostgreSQL"), job.VerdictNo},
		"no licence":                {fitOf(aide, "ICU Nurse", "2 years of ICU experience", "RN license"), job.VerdictNo},
	} {
		if c.fit.Verdict != c.want {
			t.Errorf("%s: %s at %.2f", name, c.fit.Verdict, c.fit.Score)
		}
	}
}

func TestOnlyALicenceThatTheLawDemandsKnocksOut(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]bool{
		"RN license": true, "Active security clearance": true, "PMP certification": false, "BLS certification": false,
		"RN license preferred": false, "RN license, or able to obtain one within 90 days": false,
	} {
		if fit := fitOf(aide, "Clerk", line); (len(fit.KnockOuts()) > 0) != want {
			t.Errorf("%q: %+v", line, fit.Requirements)
		}
	}
}

func TestATypedProfileIsNotPunishedForWhatItCouldNotSay(t *testing.T) {
	t.Parallel()
	typed := profile{Skills: []string{"Go"}}
	plain := fitOf(typed, "Developer", "Go").Score
	wordy := fitOf(typed, "Developer", "Go", "Bachelor's degree", "Experience mentoring others", "Experience with harpsichord regilding").Score
	rival := fitOf(typed, "Developer", "Expert in Rust").Score
	if wordy < plain-0.12 || rival > plain-0.3 {
		t.Errorf("plain %.2f, wordy %.2f, a rival language %.2f", plain, wordy, rival)
	}
}

func TestTheSubjectOrSpecialtyOfATitleMustBeShown(t *testing.T) {
	t.Parallel()
	for title, c := range map[string]struct {
		line string
		gap  bool
	}{
		"History Teacher":                  {"Experience teaching", false},
		"Chemistry Teacher":                {"Experience teaching", true},
		"Instructor, Cybersecurity":        {"Experience teaching", true},
		"Backend Engineer, Billing":        {"Technical background in billing", false},
		"Backend Engineer - Aerospace":     {"Technical background in the aerospace sector", true},
		"Backend Engineer (Remote)":        {"Experience working remotely", false},
		"Backend Engineer, Rover Squadron": {"Experience with PostgreSQL", false},
	} {
		if fit := fitOf(backend, title, c.line); (fit.domainLack > 0) != c.gap || c.gap && fit.Verdict == job.VerdictStrong {
			t.Errorf("%s: %s, with %+v", title, fit.Verdict, fit.Requirements)
		}
	}
}
