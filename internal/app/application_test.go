package app

import (
	"maps"
	"strings"
	"testing"

	"jobsift/internal/job"
)

func TestApplicationsMarkTheJobItsRepostsAndItsRole(t *testing.T) {
	s := newShelf(t, listing("Cook", "Crumb", "Lyon", ""))
	applied := got(s, overMCP, TrackJob, TrackInput{JobID: "Crumb", Stage: "Applied"}).Application
	got(s, overMCP, TrackJob, TrackInput{Title: "Baker", Company: "Loaf", Stage: job.StageRejected})
	stages, err := s.applicationsOf(t.Context(), []*job.Job{
		{N: applied.JobN},
		{N: 101, Title: "Line Cook", RepostOf: applied.JobID, Reposts: 1},
		{N: 102, Title: "BAKER", Company: "loaf"},
		{N: 103, Title: "Baker", Company: "Crumb", RepostOf: "nosuchjob"},
	})
	if want := (map[int64]string{applied.JobN: "applied", 101: "applied", 102: "rejected"}); err != nil || !maps.Equal(stages, want) {
		t.Errorf("got %v, %v", stages, err)
	}
}

func TestAFollowUpFallsDueAndOutlivesTheJob(t *testing.T) {
	s := newShelf(t, listing("Cook", "Crumb", "Lyon", ""))
	got(s, overMCP, TrackJob, TrackInput{Title: "Baker", Company: "Loaf", Stage: job.StageApplied, FollowUp: "none"})
	got(s, overMCP, TrackJob, TrackInput{JobID: "Crumb", Stage: job.StageApplied, On: "yesterday"})
	if list := got(s, overMCP, ListApplications, ApplicationsInput{Due: true}); len(list.Applications) != 0 || list.Hint.IsZero() {
		t.Errorf("on the first day: %+v", list)
	}
	s.now = s.now.AddDate(0, 0, 6)
	s.takeDown("Crumb")
	list := got(s, overMCP, ListApplications, ApplicationsInput{Page: Page{Limit: 1}})
	if first := list.Applications[0]; first.Company != "Crumb" || !first.Due || !first.JobClosed || list.Due != 1 || list.ByStage["applied"] != 2 || list.NextCursor == "" {
		t.Errorf("a week after applying: %+v", list)
	}
}

func TestTrackingRefusesBadInputAndStoresNothing(t *testing.T) {
	s := newShelf(t, listing("Cook", "Crumb", "Lyon", ""))
	for _, c := range []struct {
		name string
		in   TrackInput
		code job.Code
	}{
		{"a title without a company", TrackInput{Title: "Cook"}, job.InvalidArgument},
		{"both a job and a title", TrackInput{JobID: "Crumb", Title: "Cook"}, job.InvalidArgument},
		{"an unknown job", TrackInput{JobID: "nosuchjob"}, job.NotFound},
		{"an unknown stage", TrackInput{JobID: "Crumb", Stage: "hired"}, job.InvalidArgument},
		{"no date", TrackInput{JobID: "Crumb", On: "soon"}, job.InvalidArgument},
		{"no follow-up date", TrackInput{JobID: "Crumb", FollowUp: "soon"}, job.InvalidArgument},
		{"an unsafe link", TrackInput{JobID: "Crumb", URL: "javascript:alert(1)"}, job.InvalidArgument},
		{"an endless note", TrackInput{JobID: "Crumb", Note: strings.Repeat("x", 5000)}, job.TooLarge},
	} {
		t.Run(c.name, func(t *testing.T) {
			if _, err := TrackJob.Call(t.Context(), s.App, overMCP, c.in); !job.HasCode(err, c.code) {
				t.Errorf("got %v, want %s", err, c.code)
			}
		})
	}
	if list := got(s, overMCP, ListApplications, ApplicationsInput{}); len(list.Applications) != 0 {
		t.Errorf("got %+v", list)
	}
}

func TestAnImportedApplicationFindsItsJobByLink(t *testing.T) {
	record := listing("Cook (m/f/d)", "Crumb", "Lyon", "")
	record.URL = "https://www.linkedin.com/jobs/view/1"
	s := newShelf(t, record)
	list := "Application Date,Company Name,Job Title,Job Url\n3/9/25,Crumb SA,Cook,http://www.linkedin.com/jobs/view/1\n"
	got(s, atTerminal, ImportApplications, ImportApplicationsInput{File: Upload{Name: "list.csv", Body: strings.NewReader(list)}})
	if found := got(s, overMCP, ListApplications, ApplicationsInput{JobID: "Crumb"}).Applications; found[0].Since != "2025-03-09" || found[0].JobID == "" {
		t.Errorf("got %+v", found)
	}
}
