package app

import (
	"bytes"
	"compress/gzip"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jobsift/internal/job"
)

func TestInAFolderTheNewestFileStands(t *testing.T) {
	s, folder := newTestApp(t), t.TempDir()
	for age, file := range [][2]string{{"m.csv", "Head Cook"}, {"a.csv", "Cook"}, {"z.csv", "Kitchen Help"}} {
		path, at := filepath.Join(folder, file[0]), s.now.Add(-time.Duration(age)*time.Hour)
		if err := os.WriteFile(path, []byte("id,site,job_url,title\nin-1,indeed,https://example.com/1,"+file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(path, at, at); err != nil {
			t.Fatal(err)
		}
	}
	got(s, atTerminal, Import, ImportInput{Paths: []string{folder}})
	again := got(s, atTerminal, Import, ImportInput{Paths: []string{folder}})
	if j, err := s.Store.Job(t.Context(), "in-1"); err != nil || j.Title != "Head Cook" || again.Unchanged != 3 {
		t.Errorf("got %+v, %v, and the second time %+v", j, err, again.Counts)
	}
}

func TestAnUploadThatIsCutShortKeepsItsRowsAndReportsProgress(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte("title,company\nCook,Crumb\nBaker,Loaf\n"))
	_ = w.Flush()
	var total int64
	s, caller := newTestApp(t), Caller{Surface: "web", Owner: true, Report: func(p job.Progress) { total = max(total, p.Total) }}
	size := int64(packed.Len())
	out := got(s, caller, Import, ImportInput{Uploads: []Upload{{Name: "jobs.csv.gz", Body: &packed, Size: size}}})
	if failure := out.Files[0].Error; out.New != 2 || total != size || failure == nil || !strings.Contains(failure.Error(), "jobs.csv.gz: its compressed data") {
		t.Errorf("got %+v, with progress out of %d", out, total)
	}
}

func TestAnInterruptedImportSaysSo(t *testing.T) {
	s := newTestApp(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	caller := Caller{Surface: "cli", Owner: true, Report: func(job.Progress) { cancel() }}
	if _, err := Import.Call(ctx, s.App, caller, ImportInput{Uploads: []Upload{{Name: "a", Body: strings.NewReader("title\nCook\nBaker\n")}}}); !job.HasCode(err, job.Canceled) {
		t.Errorf("got %v", err)
	}
}
