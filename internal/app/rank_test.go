package app

import (
	"database/sql"
	"strings"
	"testing"

	"jobsift/internal/job"
)

func TestAClientWithoutTrackLearnsNothingOfApplications(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Crumb", "Leeds, UK", ""), listing("Cook", "Ladle", "Leeds, UK", ""))
	s.seek(job.Profile{TargetTitles: []string{"Cook"}})
	got(s, atTerminal, TrackJob, TrackInput{JobID: "Crumb", Stage: job.StageInterviewing})
	client := Caller{Toolsets: []Toolset{ToolsetJobs}}
	ranked := got(s, client, RankJobs, RankInput{Dropped: true})
	if employersRanked(ranked) != "Ladle" || ranked.Dropped[0].Application != "" || ranked.Dropped[0].DroppedBy.Gate == "applied" {
		t.Errorf("ranked %+v", ranked)
	}
	for _, format := range []string{"json", "csv", "markdown"} {
		exported := got(s, client, ExportShortlist, ExportInput{Format: format, JobIDs: []string{"Crumb"}})
		if !strings.Contains(exported.Content, "Crumb") || strings.Contains(exported.Content, "interviewing") {
			t.Errorf("%s: %s", format, exported.Content)
		}
	}
	if _, err := RankJobs.Call(t.Context(), s.App, client, RankInput{Applied: true}); !job.HasCode(err, job.PermissionDenied) {
		t.Errorf("asking for the jobs applied to: %v", err)
	}
	if own := got(s, Caller{Owner: true}, RankJobs, RankInput{JobIDs: []string{"Crumb"}}); own.Results[0].Application != "interviewing" {
		t.Errorf("the owner sees %+v", own.Results[0])
	}
}

func TestAStoreOfTheLastReleaseGetsItsRequirementsUnasked(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Crumb", "Leeds, UK", "Requirements:\n- 2 years of baking"))
	s.seek(job.Profile{TargetTitles: []string{"Cook"}})
	file, err := sql.Open("sqlite", s.Store.Path())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if _, err := file.ExecContext(t.Context(), "DELETE FROM job_requirement; UPDATE posting SET reader = 1"); err != nil {
		t.Fatal(err)
	}
	if fit := got(s, overMCP, GetFit, ExplainInput{JobID: "Crumb"}); len(fit.Requirements) != 1 {
		t.Errorf("%+v", fit)
	}
}

func TestAClientIsQuotedWorkButNoSummary(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Crumb", "Leeds, UK", "Requirements:\n- Excel"))
	s.seek(job.Profile{Summary: "Back after an illness, and good with Excel."})
	own := got(s, atTerminal, GetFit, ExplainInput{JobID: "Crumb"}).Requirements[0]
	client := got(s, overMCP, GetFit, ExplainInput{JobID: "Crumb"}).Requirements[0]
	if len(own.Evidence) != 1 || len(client.Evidence) != 0 || client.Status != own.Status {
		t.Errorf("the owner sees %+v, a client %+v", own, client)
	}
}
