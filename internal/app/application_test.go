package app

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"jobsift/internal/job"
)

func TestApplicationsMarkTheJobItsRepostsAndItsRole(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Crumb", "Lyon", ""))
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
	s := newTestApp(t, listing("Cook", "Crumb", "Lyon", ""))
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
	s := newTestApp(t, listing("Cook", "Crumb", "Lyon", ""))
	for _, c := range []struct {
		name string
		in   TrackInput
		code job.Code
	}{
		{"a title without a company", TrackInput{Title: "Cook"}, job.InvalidArgument},
		{"both a job and a title", TrackInput{JobID: "Crumb", Title: "Cook"}, job.InvalidArgument},
		{"an unknown job", TrackInput{JobID: "nosuchjob"}, job.NotFound},
		{"an unknown stage", TrackInput{JobID: "Crumb", Stage: "pondering"}, job.InvalidArgument},
		{"no date", TrackInput{JobID: "Crumb", On: "soon"}, job.InvalidArgument},
		{"no follow-up date", TrackInput{JobID: "Crumb", FollowUp: "soon"}, job.InvalidArgument},
		{"an unsafe link", TrackInput{JobID: "Crumb", URL: "javascript:alert(1)"}, job.InvalidArgument},
		{"an endless note", TrackInput{JobID: "Crumb", Note: strings.Repeat("x", 50_000)}, job.TooLarge},
		{"an interview without a time", TrackInput{JobID: "Crumb", Interview: &InterviewInput{At: "tomorrow"}}, job.InvalidArgument},
		{"a contact without a name", TrackInput{JobID: "Crumb", Contact: &ContactInput{Role: "chef"}}, job.InvalidArgument},
		{"an empty document", TrackInput{JobID: "Crumb", Document: &DocumentInput{Name: "a.txt"}}, job.InvalidArgument},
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
	s := newTestApp(t, record)
	list := "Application Date,Company Name,Job Title,Job Url\n3/9/25,Crumb SA,Cook,http://www.linkedin.com/jobs/view/1\n"
	got(s, atTerminal, ImportApplications, ImportApplicationsInput{File: Upload{Name: "list.csv", Body: strings.NewReader(list)}})
	if found := got(s, overMCP, ListApplications, ApplicationsInput{JobID: "Crumb"}).Applications; found[0].Since != "2025-03-09" || found[0].JobID == "" {
		t.Errorf("got %+v", found)
	}
}

func TestAnApplicationFindsAJobThatArrivesLaterAndKeepsItFromPruning(t *testing.T) {
	s := newTestApp(t)
	got(s, atTerminal, TrackJob, TrackInput{Title: "cook", Company: "Crumb Ltd", Stage: job.StageApplied})
	got(s, atTerminal, TrackJob, TrackInput{Title: "Baker", Company: "Loaf", Stage: job.StageApplied})
	inYork := listing("Baker", "Loaf", "York, UK", "")
	inYork.ExternalID = "york"
	s.put(listing("Cook", "Crumb", "Leeds, UK", "You know food safety."), listing("Baker", "Loaf", "Bristol, UK", ""), inYork,
		listing("Porter", "Inn", "Leeds, UK", ""))
	for _, company := range []string{"Crumb", "Loaf", "Inn"} {
		s.takeDown(company)
	}
	s.now = s.now.AddDate(1, 0, 0)
	if out := got(s, atTerminal, Prune, PruneInput{}); out.Removed != 1 || out.Kept != 3 || out.Jobs[0].Company != "Inn" {
		t.Errorf("pruned %+v", out)
	}
	for _, a := range got(s, atTerminal, ListApplications, ApplicationsInput{}).Applications {
		if linked := a.JobID != ""; linked != (a.Title == "cook") {
			t.Errorf("%s: linked is %v; a role in two cities is in doubt", a.Title, linked)
		}
	}
}

func TestPruningRemovesOnlyWhatWasCounted(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Crumb", "Lyon", ""), listing("Baker", "Loaf", "Lyon", ""))
	got(s, atTerminal, TrackJob, TrackInput{JobID: "Loaf"})
	s.takeDown("Crumb")
	s.takeDown("Loaf")
	s.now = s.now.AddDate(1, 0, 0)
	counted := got(s, atTerminal, Prune, PruneInput{DryRun: true})
	got(s, atTerminal, ForgetApplication, ForgetInput{JobID: "Loaf"})
	_, err := Prune.Call(t.Context(), s.App, atTerminal, PruneInput{OlderThan: counted.Before, Counted: counted.Counted})
	if left := got(s, atTerminal, Prune, PruneInput{DryRun: true}).Removed; !job.HasCode(err, job.CheckFailed) || left != 2 {
		t.Errorf("got %v, and %d jobs are left", err, left)
	}
}

func TestThePostingIsKeptAsItWas(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Crumb", "Lyon", "Days only."))
	got(s, overMCP, TrackJob, TrackInput{JobID: "Crumb"})
	applied := got(s, overMCP, TrackJob, TrackInput{JobID: "Crumb", Stage: job.StageApplied}).Application
	if len(applied.Documents) != 1 {
		t.Fatalf("the same text is kept once: %+v", applied.Documents)
	}
	s.put(listing("Cook", "Crumb", "Lyon", "Nights only."))
	kept := got(s, overMCP, GetApplicationDocument, EntryRef{JobID: "Crumb", Entry: applied.Documents[0].Entry})
	if kept.Text != "Cook\nCrumb\nLyon\n\nDays only." {
		t.Errorf("got %q", kept.Text)
	}
}

func TestANoteOfAnotherDayIsNoStage(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Crumb", "Lyon", ""))
	got(s, overMCP, TrackJob, TrackInput{JobID: "Crumb", Stage: job.StageApplied, On: "-3d"})
	a := got(s, overMCP, TrackJob, TrackInput{JobID: "Crumb", Stage: job.StageApplied, On: "yesterday", Note: "Called\nNo news"}).Application
	if len(a.History) != 1 || a.Since != "2026-05-29" || a.FollowUp != "2026-06-05" {
		t.Errorf("got %+v", a)
	}
	if note := a.Notes[0]; note.On != "2026-05-31" || note.Text != "Called\nNo news" {
		t.Errorf("got %+v", note)
	}
}

func TestAnEveningInLosAngelesIsThatDay(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Crumb", "Lyon", ""))
	s.now = time.Date(2026, 6, 1, 19, 30, 0, 0, time.FixedZone("PDT", -7*60*60))
	a := got(s, overMCP, TrackJob, TrackInput{JobID: "Crumb", Stage: job.StageApplied, FollowUp: "tomorrow"}).Application
	if a.Since != "2026-06-01" || a.Due {
		t.Errorf("got %+v", a)
	}
}

func TestDueFollowUpsArePostedOnceADay(t *testing.T) {
	posted := make(chan string, 10)
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		posted <- string(body)
	}))
	defer hook.Close()
	s := newTestApp(t)
	got(s, atTerminal, TrackJob, TrackInput{Title: "Cook", Company: "Crumb", Stage: job.StageApplied, Note: "private"})
	for _, c := range []struct{ daysLater, want int }{{0, 0}, {7, 1}, {0, 0}, {1, 1}} {
		s.now = s.now.AddDate(0, 0, c.daysLater)
		if out := got(s, atTerminal, RemindOfFollowUps, RemindInput{URL: hook.URL + "/topic"}); out.FollowUps != c.want {
			t.Fatalf("on %s: %+v", s.now, out)
		}
	}
	if first := <-posted; first != "jobsift: 1 to follow up\n\nCook · Crumb" || len(posted) != 1 {
		t.Errorf("posted %q, and %d more", first, len(posted))
	}
}
