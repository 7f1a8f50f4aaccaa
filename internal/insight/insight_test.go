package insight_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"jobsift/internal/insight"
	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/requirement"
)

var now = time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)

func TestPay(t *testing.T) {
	yearly := func(low, high float64, currency string) job.Facts {
		return job.Facts{Pay: &job.Pay{Min: low, Max: high, Currency: currency, Period: job.Year}}
	}
	for _, c := range []struct {
		name    string
		profile job.Profile
		jobs    []job.Facts
		want    string
	}{
		{
			"percentiles of the middles, with an open end as it stands", job.Profile{},
			[]job.Facts{yearly(10, 30, "EUR"), yearly(0, 30, "EUR"), yearly(40, 0, "EUR"), yearly(50, 50, "EUR"), yearly(60, 60, "EUR"), {}},
			"[{EUR year {5 24 30 40 50 56} 0}]",
		},
		{"currencies stay apart", job.Profile{}, []job.Facts{yearly(10, 10, "EUR"), yearly(20, 20, "USD"), yearly(9, 9, "")}, "[{EUR year {1 10 10 10 10 10} 0} {USD year {1 20 20 20 20 20} 0}]"},
		{"unless the profile has a rate", job.Profile{ExchangeRates: map[string]float64{"USD": 0.5}}, []job.Facts{yearly(10, 10, "EUR"), yearly(20, 20, "USD")}, "[{EUR year {2 10 10 10 10 10} 1}]"},
		{"the period is that of the profile's minimum", job.Profile{MinimumSalaryBRL: 1}, []job.Facts{yearly(120, 120, "BRL")}, "[{BRL month {1 10 10 10 10 10} 0}]"},
		{
			"part-time pay counts by the hour only", job.Profile{MinimumSalary: &job.MinimumSalary{Period: job.Hour}},
			[]job.Facts{
				{EmploymentType: job.PartTime, Pay: &job.Pay{Min: 17.5, Currency: "EUR", Period: job.Hour}},
				{EmploymentType: job.PartTime, Pay: &job.Pay{Min: 900, Currency: "EUR", Period: job.Month}},
			},
			"[{EUR hour {1 17.5 17.5 17.5 17.5 17.5} 0}]",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			tally := insight.NewTally(c.profile, "EUR", now)
			for i, facts := range c.jobs {
				tally.Add(&job.Job{ID: fmt.Sprint(i), Facts: facts}, insight.PassesGates)
			}
			if report := tally.Report(); fmt.Sprint(report.Pay) != c.want || report.PayAtLevel != nil {
				t.Errorf("got %v and %v", report.Pay, report.PayAtLevel)
			}
		})
	}
}

func TestReport(t *testing.T) {
	tally := insight.NewTally(job.Profile{}, "", now)
	add := func(n int64, role, company string, reach insight.Reach) {
		tally.Add(&job.Job{N: n, RoleKey: role, Company: company, PostedAt: now.AddDate(0, 0, -4), FirstSeenAt: now}, reach)
	}
	add(1, "a", "Crumb", insight.InMarket)
	add(2, "a", "Crumb", insight.PassesGates)
	add(3, "a", "Crumb", insight.PassesGates)
	add(4, "b", "CRUMB", insight.PassesGates)
	tally.Add(&job.Job{RoleKey: "undated", Company: "Loaf", FirstSeenAt: now}, insight.AtLevel)
	tally.Add(&job.Job{Company: "Pool", Facts: job.Facts{TalentPool: true}}, insight.PassesGates)
	tally.Add(&job.Job{PostedAt: now.AddDate(0, 0, -30), FirstSeenAt: now.AddDate(0, 0, -20), ClosedAt: now}, insight.PassesGates)
	tally.Add(&job.Job{FirstSeenAt: now.AddDate(0, 0, -1), ClosedAt: now}, insight.PassesGates)

	r := tally.Report()
	if r.OpenJobs != 3 || !slices.Equal(r.Behind("Crumb", ""), []int64{1, 4}) || !slices.Equal(tally.Fitting(), []int64{2, 4}) {
		t.Errorf("a role's copies count once, closed jobs and pools not at all: got %+v", r)
	}
	if r.DaysOpen.Sample != 1 || r.DaysOpen.Median != 30 || r.DaysOld.Sample != 2 || r.DaysOld.Median != 4 {
		t.Errorf("the day of import is no posting date: got %v days open and %v days old", r.DaysOpen, r.DaysOld)
	}
}

func TestGapsComeFromTheFitTable(t *testing.T) {
	profile := job.Profile{Skills: []string{"Python", "PostgreSQL"}}
	person := match.NewPerson(profile, now)
	tally := insight.NewTally(profile, "", now)
	for n, text := range []string{
		"Requirements:\n- Python or Java\n- SQL\n- Kubernetes",
		"Requirements:\n- Kubernetes\n- Rust\nNice to have:\n- Terraform",
	} {
		requirements := requirement.Read("Backend Engineer", text)
		tally.AddGaps(int64(n), requirements, person.Fit(requirements).Requirements)
	}
	want := "[{Kubernetes 2 2 1 [0 1]} {Rust 1 1 0 [1]} {Terraform 1 0 0 [1]}]"
	if got := fmt.Sprint(tally.Report().MissingSkills); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOutcomes(t *testing.T) {
	tracked := func(source string, verdict job.Verdict, on string, stages ...job.ApplicationStage) insight.Tracked {
		a := &job.Application{}
		for _, stage := range stages {
			a.History = append(a.History, job.StageChange{Stage: stage, On: on})
		}
		return insight.Tracked{Application: a, Source: source, Verdict: verdict}
	}
	got := insight.OutcomesOf([]insight.Tracked{
		tracked("lever", job.VerdictStrong, "2026-05-25", job.StageApplied, job.StageInterviewing, job.StageRejected),
		tracked("lever", job.VerdictStretch, "2026-05-31", job.StageApplied, job.StageRejected),
		tracked("", "", "2026-06-01", job.StageApplied, job.StageNoReply),
		tracked("lever", job.VerdictStrong, "", job.StageOffer),
		tracked("lever", job.VerdictStrong, "2026-06-01", job.StageSaved, job.StageWithdrawn),
	})
	want := "{{ 4 3 2 1} [{lever 3 3 2 1} {unknown 1 0 0 0}] [{strong 2 2 2 1} {stretch 1 1 0 0} {unknown 1 0 0 0}] " +
		"[{2026-05-25 2 2 1 0} {2026-06-01 1 0 0 0}]}"
	if fmt.Sprint(*got) != want {
		t.Errorf("got %v", *got)
	}
}
