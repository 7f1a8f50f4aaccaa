package screen_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jobsift/internal/app"
	"jobsift/internal/app/recruiter"
	"jobsift/internal/screen"
)

func uploads(parts ...string) (files []app.Upload) {
	for i := 0; i < len(parts); i += 2 {
		files = append(files, app.Upload{Name: parts[i], Body: strings.NewReader(parts[i+1])})
	}
	return files
}

// uploaded names the files of the latest review's uploads.
func (f *fixture) uploaded(set string) string {
	files, err := f.Store.Uploads(f.Context(), set)
	if err != nil {
		f.Fatal(err)
	}
	var names []string
	for _, file := range files {
		names = append(names, file.Path)
	}
	return strings.Join(names, " ")
}

func TestUploadsLiveInTheStoreAndGoWithTheirPerson(t *testing.T) {
	t.Parallel()
	f := newFixture(t, nil)
	out := do(f, recruiter.ScreenResumes, recruiter.ScreenInput{JobUpload: &uploads("job.md", backendJob)[0], Uploads: uploads(
		`..\..\cv.txt`, "Zelda Quillon"+strongWork, "cv.txt", "Nia Marsh"+nurseWork, "a/cv.txt", "Nia Marsh"+nurseWork, "..", "Ivo Prins\nChef",
		"all.zip", zipOf("../cvs/otto.txt", "Otto Brandvold"+juniorWork, "more.zip", "PK", "scan.pdf", "x", "empty.txt", ""), "broken.zip", "PK")})
	if got := f.uploaded(out.Folder); got != "cv-2.txt cv.txt empty.txt otto.txt resume scan.pdf" || out.Assessed != 4 {
		t.Errorf("saved %s, assessed %s", got, order(out))
	}
	wantAll(t, fmt.Sprint(out.Warnings), "all.zip/more.zip is a ZIP inside a ZIP", "broken.zip is damaged")

	restored := f.reopen(do(f, app.Backup, app.BackupInput{Path: filepath.Join(t.TempDir(), "copy.db")}).Path)
	wantAll(t, string(do(restored, recruiter.GetResume, recruiter.ResumeInput{Person: "Zelda", Original: true}).Data), "Zelda Quillon")

	do(f, recruiter.ForgetResume, recruiter.ForgetResumeInput{Person: "Otto Brandvold"})
	do(f, recruiter.ForgetResume, recruiter.ForgetResumeInput{Person: "empty.txt"})
	if got := f.uploaded(out.Folder); got != "cv-2.txt cv.txt resume scan.pdf" {
		t.Errorf("forgetting a person and a file left %s", got)
	}
	if left := do(f, recruiter.GetReview, recruiter.GetReviewInput{}).NotAssessed; len(left) != 1 || left[0].File != "scan.pdf" {
		t.Errorf("not assessed: %v", left)
	}
	do(f, recruiter.ForgetResume, recruiter.ForgetResumeInput{All: true})
	if got := f.uploaded(out.Folder); got != "" {
		t.Errorf("forgetting all left %s", got)
	}
}

func TestAnUploadJoinsOnlyItsOwnReview(t *testing.T) {
	t.Parallel()
	f := newFixture(t, nil)
	screenWith := func(in recruiter.ScreenInput) recruiter.ScreenOutput { return do(f, recruiter.ScreenResumes, in) }
	first := screenWith(recruiter.ScreenInput{Job: backendJob, Uploads: uploads("zelda.txt", "Zelda Quillon"+strongWork)})
	second := screenWith(recruiter.ScreenInput{Job: "nurse", Set: first.Folder, Uploads: uploads("nia.txt", "Nia Marsh"+nurseWork)})
	third := screenWith(recruiter.ScreenInput{Job: "chef", Set: first.Folder})
	screenWith(recruiter.ScreenInput{ReviewID: third.ReviewID, Uploads: uploads("ivo.txt", "Ivo Prins\nChef")})
	fourth := screenWith(recruiter.ScreenInput{Job: "chef", Set: first.Folder})
	for id, want := range map[string]int{first.ReviewID: 1, second.ReviewID: 2, third.ReviewID: 2, fourth.ReviewID: 1} {
		if got := screenWith(recruiter.ScreenInput{ReviewID: id}); got.Assessed != want {
			t.Errorf("the review %q has %s", got.Title, order(got))
		}
	}
}

func TestARefusedUploadLeavesNothing(t *testing.T) {
	t.Parallel()
	f := newFixture(t, applicants())
	for cause, in := range map[string]recruiter.ScreenInput{
		"has no words":         {Job: "1 2 3", Uploads: uploads("cv.txt", "Ivo Prins")},
		"is damaged":           {Job: "nurse", Uploads: uploads("cvs.zip", "PK")},
		"holds no file":        {Job: "nurse", Uploads: uploads("cvs.zip", zipOf())},
		"is no set":            {Job: "nurse", Set: "upload-/../../out"},
		"review's resumes are": {ReviewID: f.screen("nurse").ReviewID, Uploads: uploads("cv.txt", "Ivo Prins")},
	} {
		_, err := recruiter.ScreenResumes.Call(t.Context(), f.App, owner, in)
		wantAll(t, fmt.Sprint(err), cause)
	}
	wantNone(t, f.storedBytes(), "Ivo Prins")
	if reviews := do(f, recruiter.ListReviews, app.Page{}).Reviews; len(reviews) != 1 {
		t.Errorf("got %v", reviews)
	}
}

// testdata/format-10.zip is a store of that format with its folder of uploads. It holds one review of three uploaded
// resumes and a damaged file, refined with "+3 years -java ?phd +ward rounds", with two decisions, and finished.
func TestAReviewOfFormat10OpensWhole(t *testing.T) {
	t.Parallel()
	archive, err := zip.OpenReader("testdata/format-10.zip")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := errors.Join(os.CopyFS(dir, archive), archive.Close()); err != nil {
		t.Fatal(err)
	}
	f := newFixture(t, nil).reopen(filepath.Join(dir, "store.db"))
	if _, err := os.Stat(filepath.Join(dir, "store-resumes")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the uploads are still on disk: %v", err)
	}
	out := do(f, recruiter.GetReview, recruiter.GetReviewInput{})
	zelda := f.row(out, "zelda.txt")
	if zelda.Rank != 1 || zelda.Decision != screen.Advance || zelda.Note != "knows ledgers" || out.Assessed != 3 || out.NotAssessedCount != 1 {
		t.Errorf("got %s, %v and %+v", order(out), out.NotAssessed, zelda)
	}
	wantAll(t, checksOf(zelda), "Work as Backend Engineer [must_have] met", "3+ years of experience [must_have] met",
		"Python or Go [must_have] met", "German [must_have] met", "Degree: bachelor [must_have] met", "Kafka [nice_to_have] met",
		"Degree: doctorate [nice_to_have] not_met", "Java [avoid] not_shown", "ward rounds [must_have] not_shown")
	wantAll(t, f.row(out, "otto.html").FindingList(), "hidden text")
	wantAll(t, string(do(f, recruiter.GetResume, recruiter.ResumeInput{Person: "Zelda", Original: true}).Data), "Zelda Quillon")
	more := do(f, recruiter.ScreenResumes, recruiter.ScreenInput{ReviewID: out.ReviewID, Uploads: uploads("ivo.txt", "Ivo Prins\nChef")})
	if more.Assessed != 4 || more.NewCount != 1 || f.row(more, "nia.txt").Decision != screen.Reject {
		t.Errorf("after an upload: %s, %d new", order(more), more.NewCount)
	}
	left := do(f, recruiter.ForgetResume, recruiter.ForgetResumeInput{Person: "Nia Marsh"}).CopiesLeft
	wantAll(t, fmt.Sprint(left), "store.db.v10.bak")
}
