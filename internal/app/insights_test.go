package app

import (
	"testing"
	"time"

	"jobsift/internal/job"
)

func TestInsightsCoverTheLineOfWorkAndPlaceWhateverThePay(t *testing.T) {
	paid := func(title, company, location, description string, pay float64) job.Record {
		record := listing(title, company, location, description)
		record.Pay = &job.Pay{Min: pay, Max: pay, Currency: "EUR", Period: job.Year}
		record.PostedAt = time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)
		return record
	}
	s := newTestApp(t,
		paid("Senior Backend Engineer", "Fits", "Berlin", "Requirements:\n- Python\n- Kubernetes", 90_000),
		paid("Senior Backend Engineer", "Cheap", "Berlin", "You need Rust.", 50_000),
		paid("Junior Backend Engineer", "Green", "Berlin", "You need Rust.", 40_000),
		paid("Senior Backend Engineer", "Far", "Lisbon", "You need Rust.", 1_000_000),
		paid("Senior Accountant", "Other", "Berlin", "You need Excel.", 1_000_000),
		paid("Senior Backend Engineer", "Gone", "Berlin", "", 1_000_000),
		paid("Pastry Chef", "Crumb", "Berlin", "", 30_000),
	)
	s.now = s.now.AddDate(0, 0, 12)
	s.takeDown("Gone")
	s.takeDown("Crumb")
	s.seek(job.Profile{
		TargetTitles: []string{"Backend Engineer"}, Skills: []string{"Python"}, Seniority: job.Senior, Locations: []string{"Berlin"},
		MinimumSalary: &job.MinimumSalary{Amount: 80_000},
	})
	out := got(s, overMCP, GetInsights, InsightsInput{})
	if len(out.Pay) != 1 || out.Pay[0].Sample != 3 || out.Pay[0].Median != 50_000 || len(out.PayAtLevel) != 1 || out.PayAtLevel[0].Median != 70_000 {
		t.Errorf("pay: %+v, and at the level %+v", out.Pay, out.PayAtLevel)
	}
	if out.FittingJobs != 1 || len(out.MissingSkills) != 1 || out.MissingSkills[0].Skill != "Kubernetes" {
		t.Errorf("%d jobs fit, and lack %+v", out.FittingJobs, out.MissingSkills)
	}
	if out.DaysOpen == nil || out.DaysOpen.Sample != 1 || out.DaysOpen.Median != 12 {
		t.Errorf("days open: %+v", out.DaysOpen)
	}
}

func TestOnlyACallerWhoMayTrackSeesWhatCameOfApplications(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Crumb", "Lyon", ""))
	s.seek(job.Profile{TargetTitles: []string{"Cook"}})
	got(s, atTerminal, TrackJob, TrackInput{JobID: "Crumb", Stage: job.StageInterviewing})
	if seen := got(s, overMCP, GetInsights, InsightsInput{}).Applications; seen == nil || seen.BySource[0].Interviews != 1 {
		t.Errorf("with the toolset track: %+v", seen)
	}
	if seen := got(s, Caller{Toolsets: []Toolset{ToolsetJobs}}, GetInsights, InsightsInput{}).Applications; seen != nil {
		t.Errorf("without it: %+v", seen)
	}
}
