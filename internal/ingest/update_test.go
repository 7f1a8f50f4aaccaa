package ingest

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store"
)

// save writes a file named jobs.csv, in a folder of its own, that was last modified so many days ago.
func (d *testStore) save(text string, daysAgo int) string {
	path := filepath.Join(d.TempDir(), "jobs.csv")
	d.ok(os.WriteFile(path, []byte(text), 0o600))
	d.ok(os.Chtimes(path, time.Time{}, d.now.AddDate(0, 0, -daysAgo)))
	return path
}

func (d *testStore) importFiles(im Importer, want Counts, paths ...string) {
	d.Helper()
	files, err := Find(paths)
	d.ok(err)
	im.Store = d.st
	im.Now = d.now
	got, _, err := im.Import(d.Context(), files)
	d.ok(err)
	if got != want {
		d.Errorf("the import gives %+v, want %+v", got, want)
	}
}

// firstRow is the id of row 1 of a jobs.csv, as the first release made it.
var firstRow = PostingID(shown("file:jobs.csv"), "1")

const (
	nurseHeader = "id,title,company,location,salary,posted_at\n"
	nurse30     = nurseHeader + "1,Staff Nurse,St Luke's,\"Leeds, UK\",£30000 a year,2026-02-01\n"
	nurse35     = nurseHeader + "1,Staff Nurse,St Luke's,\"Leeds, UK\",£35000 a year,2026-02-01\n"
)

func (d *testStore) pays(want float64) {
	d.Helper()
	if pay := d.job(firstRow).Facts.Pay; pay == nil || pay.Min != want {
		d.Errorf("the pay is %v, want %v", pay, want)
	}
}

func TestAnUnrelatedFileOfTheSameNameMovesNoJob(t *testing.T) {
	t.Parallel()
	d := newTestStore(t)
	leeds := d.save(nurse30, 1)
	bristol := d.save(nurseHeader+"1,Staff Nurse,St Luke's,\"Bristol, UK\",£30000 a year,2026-02-01\n", 0)
	d.importFiles(Importer{}, Counts{New: 1}, leeds)
	d.importFiles(Importer{}, Counts{New: 1}, bristol)
	d.importFiles(Importer{}, Counts{Unchanged: 2}, leeds, bristol)
	if got := d.job(firstRow).Location; got != "Leeds, UK" {
		t.Errorf("the job is in %s", got)
	}
}

func TestFewerColumnsEmptyNothing(t *testing.T) {
	t.Parallel()
	for name, thin := range map[string]string{
		"with the id":    "id,title\n1,Staff Nurse\n",
		"without the id": "title,company\nStaff Nurse,St Luke's\n",
		"empty cells":    nurseHeader + "1,Staff Nurse,,,,\n",
	} {
		t.Run(name, func(t *testing.T) {
			d := newTestStore(t)
			d.importFiles(Importer{}, Counts{New: 1}, d.save(nurse30, 1))
			d.importFiles(Importer{}, Counts{Unchanged: 1}, d.save(thin, 0))
			d.importFiles(Importer{}, Counts{Changed: 1}, d.save("id,title,salary\n1,Staff Nurse,£35000 a year\n", 0))
			d.pays(35000)
			if j := d.job(firstRow); j.Location != "Leeds, UK" || j.PostedAt.IsZero() {
				t.Errorf("got %+v", j)
			}
		})
	}
}

func TestRowsWithoutIDsStayThemselvesWhenColumnsAreAdded(t *testing.T) {
	t.Parallel()
	d := newTestStore(t)
	bare := d.save("title,company,location\nCook,Crumb,Leeds\nCook,Crumb,York\n", 1)
	full := d.save("title,company,location,salary\nCook,Crumb,Leeds,£12 an hour\nCook,Crumb,York,£13 an hour\n", 0)
	d.importFiles(Importer{}, Counts{New: 2}, bare)
	d.importFiles(Importer{}, Counts{Changed: 2}, full)
	d.importFiles(Importer{}, Counts{Unchanged: 2}, full)
	d.importFiles(Importer{}, Counts{Unchanged: 2}, bare)
}

func TestAnOlderFileRollsNothingBack(t *testing.T) {
	t.Parallel()
	t.Run("by the file's time", func(t *testing.T) {
		d := newTestStore(t)
		old := d.save(nurse30, 9)
		d.importFiles(Importer{}, Counts{New: 1}, d.save(nurse35, 1))
		d.importFiles(Importer{}, Counts{Unchanged: 1, Older: 1}, old)
		d.pays(35000)
		d.importFiles(Importer{Replace: true}, Counts{Changed: 1}, old)
		d.pays(30000)
	})
	t.Run("by the posting's date", func(t *testing.T) {
		d := newTestStore(t)
		d.importFiles(Importer{}, Counts{New: 1}, d.save(nurse35, 1))
		d.importFiles(Importer{}, Counts{Unchanged: 1, Older: 1}, d.save("id,title,salary,posted\n1,Staff Nurse,£30000 a year,2026-01-01\n", 0))
	})
	t.Run("a fresh copy of an earlier version", func(t *testing.T) {
		d := newTestStore(t)
		d.importFiles(Importer{}, Counts{New: 1}, d.save(nurse30, 2))
		d.importFiles(Importer{}, Counts{Changed: 1}, d.save(nurse35, 1))
		d.importFiles(Importer{}, Counts{Unchanged: 1, Older: 1}, d.save(nurse30, 0))
	})
	t.Run("named first in one import", func(t *testing.T) {
		d := newTestStore(t)
		d.importFiles(Importer{}, Counts{New: 1, Unchanged: 1}, d.save(nurse30, 2), d.save(nurse35, 1))
		d.pays(35000)
	})
	t.Run("but an edit of one file can be taken back", func(t *testing.T) {
		d := newTestStore(t)
		path := d.save(nurse30, 3)
		d.importFiles(Importer{}, Counts{New: 1}, path)
		for i, text := range []string{nurse35, nurse30} {
			d.ok(os.Rename(d.save(text, 2-i), path))
			d.importFiles(Importer{}, Counts{Changed: 1}, path)
		}
		d.pays(30000)
	})
}

func TestAFileIsShownByItsNameAlsoWhereTheFirstReleaseStoredAHash(t *testing.T) {
	t.Parallel()
	d := newTestStore(t)
	path := d.save(nurse30, 0)
	for _, want := range []Counts{{New: 1}, {Unchanged: 1}} {
		d.importFiles(Importer{}, want, path)
		stored, err := d.st.PostingsByID(t.Context(), []string{firstRow})
		d.ok(err)
		p := stored[firstRow]
		if p.Source != "file:jobs.csv" {
			t.Errorf("the source is %q", p.Source)
		}
		p.Source = shown(p.Source)
		d.ok(d.st.Write(t.Context(), func(tx *store.Tx) error { return tx.PutPosting(t.Context(), &p) }))
	}
}

func TestAClosingDateClosesAJobUntilItIsPutOff(t *testing.T) {
	t.Parallel()
	d := newTestStore(t)
	r := buyer("feed", "a")
	r.ClosesAt = d.now.AddDate(0, 0, 1)
	_, ids := d.put(true, r)
	if j := d.job(ids[0]); j.Status(d.now) != job.Open || j.Summary(d.now).ClosesAt != "2026-03-02T00:00:00Z" {
		t.Errorf("on its last day: %+v", j.Summary(d.now))
	}
	d.now = d.now.AddDate(0, 0, 2)
	if closed, err := CatchUp(t.Context(), d.st, d.now, nil); err != nil || closed != 1 {
		t.Errorf("closed %d, %v", closed, err)
	}
	if counts, _ := d.put(true, r); counts != (Counts{Unchanged: 1}) {
		t.Errorf("a feed that still lists it gives %+v", counts)
	}
	r.ClosesAt = d.now.AddDate(0, 1, 0)
	d.put(false, r)
	d.history(ids[0], "first_seen; closed; reopened; closes_at 2026-03-02T00:00:00Z 2026-04-05T00:00:00Z")

	late := buyer("feed", "b")
	late.Title = "Cook"
	late.ClosesAt = d.now.AddDate(0, -1, 0)
	if counts, _ := d.put(false, late); counts != (Counts{New: 1, Closed: 1}) {
		t.Errorf("a posting that arrives too late gives %+v", counts)
	}
}
