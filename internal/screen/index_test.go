package screen_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"jobsift/internal/app/recruiter"
)

func zipOf(parts ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for i := 0; i < len(parts); i += 2 {
		part, _ := w.Create(parts[i])
		_, _ = part.Write([]byte(parts[i+1]))
	}
	_ = w.Close()
	return b.String()
}

func TestIndexing(t *testing.T) {
	files := applicants()
	files["zelda-v2.md"] = files["zelda.txt"] + "\nSkills\nGit"
	files["namesake.txt"] = "Zelda Quillon\nother@example.com" + nurseWork + " at night"
	files["a.txt"], files["b.txt"] = "[NAME]\n[EMAIL]"+strongWork, "[NAME]\n[EMAIL]"+strongWork+"\nDutch (basic)"
	files["batch.zip"] = zipOf("cvs/nia.txt", files["nia.txt"], "../ivo.txt", "Ivo Prins\nChef", "__MACOSX/._x", "x", "bad.docx", "PK\x03\x04")
	files["broken.zip"], files["photo.png"], files["empty.txt"], files["sheet.csv"], files["job.txt"], files["~$lock.docx"] = "PK", "\x89PNG\x00\x00\x01\x02", "", "a,b", backendJob, "x"
	f := newFixture(t, files)
	out := f.screen(backendJob)
	if out.Assessed != 7 || out.Read != 15 {
		t.Errorf("read %d and assessed %s", out.Read, order(out))
	}
	wantAll(t, fmt.Sprint(out.NotAssessed), "batch.zip/bad.docx is damaged", "broken.zip is damaged", "photo.png is a picture", "empty.txt is empty",
		"sheet.csv is a table", "job.txt is a job posting")
	wantAll(t, out.Markdown(), "batch.zip/ivo.txt", "batch.zip/cvs/nia.txt", "zelda-v2.md", "## Not assessed")
	if got := do(f, recruiter.GetResume, recruiter.ResumeInput{Person: "Ivo", Original: true}); string(got.Data) != "Ivo Prins\nChef" || got.FileName != "ivo.txt" {
		t.Errorf("got %+v", got)
	}
	if again := f.screen(backendJob); again.Read != 0 || order(again) != order(out) || len(again.NotAssessed) != 6 {
		t.Errorf("read %d again: %s, %v", again.Read, order(again), again.NotAssessed)
	}
	f.put("a.txt", "Abe Lund"+juniorWork)
	if err := os.Remove(filepath.Join(f.folder, "batch.zip")); err != nil {
		t.Fatal(err)
	}
	if changed := f.screen(backendJob); changed.Read != 1 || changed.Assessed != 6 || f.row(changed, "a.txt").Name != "Abe Lund" {
		t.Errorf("read %d after a change: %s", changed.Read, order(changed))
	}
	wantNone(t, fmt.Sprint(do(f, recruiter.ListResumes, struct{}{})), "Ivo")
}
