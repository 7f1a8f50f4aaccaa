package insight_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"jobsift/internal/insight"
	"jobsift/internal/job"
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
	tally := insight.NewTally(job.Profile{Skills: []string{"postgres"}}, "", now)
	add := func(role, company string, fit insight.Fit, skills ...job.Skill) {
		tally.Add(&job.Job{RoleKey: role, Company: company, FirstSeenAt: now.AddDate(0, 0, -4), Facts: job.Facts{Skills: skills}}, fit)
	}
	add("a", "Crumb", insight.InMarket, job.Skill{Name: "Rust"})
	add("a", "Crumb", insight.PassesGates, job.Skill{Name: "Docker", Need: job.Required}, job.Skill{Name: "SQL"})
	add("a", "Crumb", insight.PassesGates, job.Skill{Name: "Docker"})
	add("b", "CRUMB", insight.PassesGates, job.Skill{Name: "Docker"}, job.Skill{Name: "Java"}, job.Skill{Name: "PostgreSQL"})
	add("c", "Loaf", insight.AtLevel, job.Skill{Name: "Java"})
	tally.Add(&job.Job{Company: "Pool", Facts: job.Facts{TalentPool: true}}, insight.PassesGates)
	tally.Add(&job.Job{Company: "Gone", PostedAt: now.AddDate(0, 0, -30), FirstSeenAt: now.AddDate(0, 0, -20), ClosedAt: now}, insight.PassesGates)

	r := tally.Report()
	if want := []insight.Employer{{Company: "Crumb", Jobs: 2}, {Company: "Loaf", Jobs: 1}}; r.OpenJobs != 3 || !slices.Equal(r.Hiring, want) {
		t.Errorf("a role's copies count once, closed jobs and pools not at all: got %d, %v", r.OpenJobs, r.Hiring)
	}
	if want := []insight.MissingSkill{{Skill: "Docker", Jobs: 2, Required: 1, OnlyGap: 1}, {Skill: "Java", Jobs: 1}}; r.FittingJobs != 2 || !slices.Equal(r.MissingSkills, want) {
		t.Errorf("only fitting jobs count, and an implied skill is not missing: got %d, %v", r.FittingJobs, r.MissingSkills)
	}
	if r.DaysOpen.Sample != 1 || r.DaysOpen.Median != 30 || r.DaysOld.Median != 4 {
		t.Errorf("got %v days open and %v days old", r.DaysOpen, r.DaysOld)
	}
}
