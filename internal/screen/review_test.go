package screen_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jobsift/internal/app/recruiter"
	"jobsift/internal/job"
	"jobsift/internal/screen"
)

func TestAReviewIsKeptAndTakenUpAgain(t *testing.T) {
	f := newFixture(t, applicants())
	first := f.screen(backendJob)
	refined := do(f, recruiter.RefineReview, recruiter.RefineInput{Changes: "+php +mysql +git -kubernetes -postgresql -kafka -german -5 years -degree -acquiring -negotiation -ledger -settlement"})
	if len(refined.Moved) != 2 || refined.Moved[0].File != "late/otto.md" || refined.Moved[0].From != 2 || refined.Moved[0].To != 1 {
		t.Errorf("moved: %v", refined.Moved)
	}
	f.decide("Quillon", screen.Advance, "=strong ledger work")
	f.decide("nia.txt", screen.Hold, "")
	f.decide("3", screen.Reject, "another field")
	f.decide("1", screen.Hold, "")
	f.decide("otto", screen.Undecided, "")
	f.put("zelda.txt", applicants()["zelda.txt"]+"\nSkills\nGit")
	f.put("ivo.txt", "Ivo Prins\nChef")
	again := f.screen(backendJob)
	if zelda := f.row(again, "zelda.txt"); again.ReviewID != first.ReviewID || zelda.Decision != screen.Advance || again.NewCount != 1 || !f.row(again, "ivo.txt").New {
		t.Errorf("got %+v with %d new", zelda, again.NewCount)
	}
	if got := order(do(f, recruiter.GetReview, recruiter.GetReviewInput{Decision: screen.Reject})); got != "nia.txt" {
		t.Errorf("rejected: %s", got)
	}
	wantAll(t, do(f, recruiter.ExportReview, recruiter.ExportReviewInput{Format: "csv"}).Content, "PHP (must_have)", "'=strong ledger work")
	wantAll(t, do(f, recruiter.ExportReview, recruiter.ExportReviewInput{}).Content, "| PHP | must have | met |", "Note: another field")

	var log screen.Log
	data, err := os.ReadFile(do(f, recruiter.FinishReview, recruiter.FinishInput{}).Log)
	if err != nil || json.Unmarshal(data, &log) != nil {
		t.Fatal(err, string(data))
	}
	var actions []string
	for _, step := range log.Steps {
		actions = append(actions, fmt.Sprint(step.Action, len(step.Ranking)))
	}
	if got := strings.Join(actions, " "); got != "screen3 refine3 advance0 hold0 reject0 hold0 undecided0 screen4 done0" || len(log.Decisions) != 2 || len(log.Requirements) == 0 {
		t.Errorf("logged %s, %v", got, log.Decisions)
	}
	if last := do(f, recruiter.ScreenResumes, recruiter.ScreenInput{ReviewID: first.ReviewID}); last.Arrived != 0 || last.NotAssessedCount != 0 {
		t.Errorf("got %d new, and %v", last.NewCount, last.NotAssessed)
	}
}

func TestTheStepsNeedNoModel(t *testing.T) {
	files := applicants()
	files["old.txt"] = "Una Vale\nExperience\nManager | 2015 - Present\nBackend Engineer | 2005 - 2010\n- Tuned reports on PostgreSQL for the sales team"
	f := newFixture(t, files)
	f.screen(backendJob)
	wantAll(t, fmt.Sprint(do(f, recruiter.CompareCandidates, recruiter.CandidatesRef{Candidates: []string{"1", "otto"}}).Differences), "Only Zelda Quillon shows: 5+ years of experience · PostgreSQL")
	wantAll(t, fmt.Sprint(do(f, recruiter.DraftInterview, recruiter.InterviewInput{CandidateRef: recruiter.CandidateRef{Candidate: "otto"}}).Questions),
		"needs PostgreSQL, and your work comes close", "You list Python", "asks for “5+ years of experience”", "How well do you speak")
	f.decide("nia", screen.Reject, "")
	read := do(f, recruiter.ReadShortlist, recruiter.DeepReadInput{})
	if len(read.Readings) != 3 || read.Readings[0].Suggested != screen.Advance {
		t.Fatalf("got %+v", read.Readings)
	}
	wantAll(t, fmt.Sprint(read.Readings), "PostgreSQL: in roles that span 10.5 years, until now", "PostgreSQL: last shown in use in 2010", "Kubernetes (not met)")
	for ref, code := range map[string]job.Code{"9": job.NotFound, "nobody": job.NotFound} {
		if _, err := recruiter.ExplainCandidate.Call(t.Context(), f.App, owner, recruiter.CandidateRef{Candidate: ref}); !job.HasCode(err, code) {
			t.Errorf("%s gave %v", ref, err)
		}
	}
}

func TestANoteOutlivesDecisionsAndNeedsNone(t *testing.T) {
	t.Parallel()
	f := newFixture(t, applicants())
	f.screen(backendJob)
	for _, step := range []struct {
		name string
		in   recruiter.DecideInput
		want string
	}{
		{"a note alone", recruiter.DecideInput{Note: "call her"}, "undecided: call her"},
		{"a decision alone", recruiter.DecideInput{Decision: screen.Advance}, "advance: call her"},
		{"taking it back", recruiter.DecideInput{Decision: screen.Undecided}, "undecided: call her"},
		{"a form that changed no note", recruiter.DecideInput{Decision: screen.Hold, NoteSeen: new("")}, "hold: call her"},
		{"a form that had not seen it", recruiter.DecideInput{Note: "asks 90k", NoteSeen: new("")}, "hold: call her\nasks 90k"},
		{"an edit", recruiter.DecideInput{Note: "called", NoteSeen: new("call her\r\nasks 90k")}, "hold: called"},
		{"emptying it", recruiter.DecideInput{ClearNote: true}, "hold: "},
	} {
		step.in.Candidates = []string{"zelda"}
		do(f, recruiter.DecideCandidates, step.in)
		row := f.row(do(f, recruiter.GetReview, recruiter.GetReviewInput{}), "zelda.txt")
		if got := string(cmp.Or(row.Decision, screen.Undecided)) + ": " + row.Note; got != step.want {
			t.Errorf("after %s: %q", step.name, got)
		}
	}
}

func TestARewrittenResumeIsTheSameCandidate(t *testing.T) {
	t.Parallel()
	files := applicants()
	files["agency-1.txt"] = "Ivo Prins\ndesk@agency.example" + nurseWork
	files["agency-2.txt"] = "Abe Lund\ndesk@agency.example" + nurseWork
	f := newFixture(t, files)
	f.screen(backendJob)
	f.decide("otto", screen.Reject, "too early")
	f.put("otto-2026.txt", "Otto Brandvold\notto@example.com"+strongWork)
	for range 2 { // with the old file, and without it
		out := f.screen(backendJob)
		otto := do(f, recruiter.ExplainCandidate, recruiter.CandidateRef{Candidate: "otto-2026.txt"})
		if out.Assessed != 5 || otto.Decision != screen.Reject || otto.Note != "too early" || otto.New {
			t.Errorf("got %s, and %+v", order(out), otto)
		}
		if err := os.RemoveAll(filepath.Join(f.folder, "late")); err != nil {
			t.Fatal(err)
		}
	}
}

func TestNewLastsUntilADecisionWhichOpensAFinishedReview(t *testing.T) {
	t.Parallel()
	f := newFixture(t, applicants())
	f.screen(backendJob)
	f.put("ivo.txt", "Ivo Prins\nChef")
	f.screen(backendJob)
	do(f, recruiter.RefineReview, recruiter.RefineInput{Changes: "+php"})
	do(f, recruiter.FinishReview, recruiter.FinishInput{})
	finished := func() bool { return do(f, recruiter.GetReviewRecord, recruiter.ReviewRef{}).FinishedAt != "" }
	if again := f.screen(backendJob); !f.row(again, "ivo.txt").New || again.Arrived != 0 || !finished() {
		t.Errorf("screening again left %d new", again.NewCount)
	}
	f.decide("ivo", screen.Hold, "")
	f.decide("ivo", screen.Undecided, "")
	if again := f.screen(backendJob); again.NewCount != 0 || finished() {
		t.Errorf("a decision left %d new, finished: %v", again.NewCount, finished())
	}
}
