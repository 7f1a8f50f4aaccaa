package screen_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jobsift/internal/app"
	"jobsift/internal/app/recruiter"
	"jobsift/internal/job"
	"jobsift/internal/screen"
)

func forget(f *fixture, who string) recruiter.ForgetResumeOutput {
	f.Helper()
	return do(f, recruiter.ForgetResume, recruiter.ForgetResumeInput{Person: who})
}

func TestForgettingLeavesNoByteInTheFile(t *testing.T) {
	t.Parallel()
	files := applicants()
	files["copy/quillon-cv.md"] = files["zelda.txt"] + "\nSkills\nGit"
	f := newFixture(t, files)
	f.withModel()
	do(f, recruiter.ScreenResumes, staged)
	f.decide("zelda", screen.Advance, "frobnicates well")
	f.decide("otto", screen.Hold, "weaker than Zelda, but cheaper")
	do(f, recruiter.ReadShortlist, recruiter.DeepReadInput{Candidates: []string{"zelda"}})
	do(f, recruiter.ChatReview, recruiter.ChatInput{Message: "Did Quillon build a ledger?"})
	traces := []string{"Zelda", "Quillon", "zelda@example.com", "Negotiated fees", "frobnicates", "Plugh"}
	wantAll(t, f.storedBytes(), traces...)
	if out := forget(f, "zelda@example.com"); out.Cached != 3 || len(out.FilesLeft) != 2 || len(out.Warnings) > 0 {
		t.Errorf("got %+v", out)
	}
	again := f.screen(backendJob)
	wantNone(t, f.storedBytes(), traces...)
	otto := f.row(again, "late/otto.md")
	if again.Assessed != 2 || again.NotAssessedCount != 2 || otto.Decision != screen.Hold || otto.Note != "weaker than [forgotten], but cheaper" {
		t.Errorf("got %s, %v and the note %q", order(again), again.NotAssessed, otto.Note)
	}
	if back := do(f, recruiter.ScreenResumes, recruiter.ScreenInput{Job: backendJob, Reread: true}); back.Assessed != 3 {
		t.Errorf("reading again gave %s", order(back))
	}
	do(f, recruiter.ForgetResume, recruiter.ForgetResumeInput{All: true})
	wantNone(t, f.storedBytes(), "Marsh", "Quillon", "Brandvold")
}

func TestForgettingTakesTheExactPersonOnly(t *testing.T) {
	t.Parallel()
	f := newFixture(t, map[string]string{
		"garcia.txt": "Maria Lopez Garcia\nmlg@example.com" + nurseWork,
		"will.txt":   "Will Turner\nwt@example.com" + juniorWork,
		"amy.txt":    "Amy Turner\nat@example.com" + strongWork,
		"a/sam.txt":  "Sam Cole\none@example.com" + nurseWork,
		"b/sam.txt":  "Sam Cole\ntwo@example.com" + nurseWork,
		"scan.pdf":   "not a PDF",
	})
	f.screen(backendJob)
	for who, want := range map[string]string{"Maria Lopez": "Maria Lopez Garcia", "Will": "Will Turner", "garcia": "Maria Lopez Garcia", "Sam Cole": "b/sam.txt"} {
		_, err := recruiter.ForgetResume.Call(t.Context(), f.App, owner, recruiter.ForgetResumeInput{Person: who})
		if !job.HasCode(err, job.InvalidArgument) || !strings.Contains(job.AsError(err).Hint.String(), want) {
			t.Errorf("%s gave %v", who, err)
		}
	}
	const note = "Will call on Monday, and will ask Amy Turner. Turner is good. Less senior than "
	f.decide("garcia.txt", screen.Hold, note+"Will Turner (wt@example.com).")
	forget(f, "will turner")
	out := do(f, recruiter.GetReview, recruiter.GetReviewInput{})
	if got := f.row(out, "garcia.txt").Note; got != note+"[forgotten] ([forgotten])." || out.Assessed != 4 || out.NotAssessedCount != 1 {
		t.Errorf("the note is %q, of %s, with %v", got, order(out), out.NotAssessed)
	}
}

func TestAPersonWhoseFileHasLeftIsStillForgotten(t *testing.T) {
	t.Parallel()
	for _, screenedAgain := range []bool{false, true} {
		for _, by := range []string{"name", "address", "file"} {
			f := newFixture(t, applicants())
			f.screen(backendJob)
			log := do(f, recruiter.FinishReview, recruiter.FinishInput{}).Log
			file := filepath.Join(f.folder, "zelda.txt")
			if err := os.Remove(file); err != nil {
				t.Fatal(err)
			}
			if screenedAgain {
				f.screen(backendJob)
			}
			out := forget(f, map[string]string{"name": "Zelda Quillon", "address": "zelda@example.com", "file": file}[by])
			if len(out.FilesLeft) > 0 || len(out.Logs) != 1 {
				t.Errorf("by %s: %+v", by, out)
			}
			wantNone(t, f.storedBytes()+f.read(log), "Quillon", "Negotiated fees")
		}
	}
}

func TestForgettingReachesEveryLogAndNamesEveryBackup(t *testing.T) {
	t.Parallel()
	f := newFixture(t, applicants())
	before := do(f, app.Backup, app.BackupInput{Path: filepath.Join(t.TempDir(), "before.db")}).Path
	review := f.screen(backendJob).ReviewID
	f.decide("zelda", screen.Advance, "frobnicates well")
	f.decide("otto", screen.Hold, "worth a call")
	beside := do(f, recruiter.FinishReview, recruiter.FinishInput{}).Log
	elsewhere := filepath.Join(t.TempDir(), "decisions.json")
	do(f, recruiter.FinishReview, recruiter.FinishInput{Save: func(log []byte) (string, error) { return elsewhere, os.WriteFile(elsewhere, log, 0o600) }})
	usual := do(f, app.Backup, app.BackupInput{}).Path
	far := do(f, app.Backup, app.BackupInput{Path: filepath.Join(t.TempDir(), "far.db")}).Path
	do(f, recruiter.RemoveReview, recruiter.ReviewRef{ReviewID: review})

	left := fmt.Sprint(forget(f, "Zelda Quillon").CopiesLeft)
	wantAll(t, left, filepath.Base(usual), filepath.Base(far))
	wantNone(t, left, filepath.Base(before), ".json")
	for _, log := range []string{beside, elsewhere} {
		wantNone(t, f.read(log), "zelda", "Quillon", "frobnicates", "Negotiated fees")
		wantAll(t, f.read(log), "Otto Brandvold", "worth a call")
	}
	do(f, recruiter.ForgetResume, recruiter.ForgetResumeInput{All: true})
	if _, err := os.Stat(elsewhere); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a log outlived everyone: %v", err)
	}
}
