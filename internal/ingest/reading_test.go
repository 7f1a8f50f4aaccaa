package ingest_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/store"
)

func importCooks(t *testing.T, st *store.Store, from, to int, title string) {
	t.Helper()
	var records []job.Record
	for i := from; i < to; i++ {
		records = append(records, job.Record{
			Source: "test:a", ExternalID: fmt.Sprint(i), Title: title, Company: fmt.Sprint("Inn ", i), Description: "A cook is wanted.",
		})
	}
	if _, _, err := ingest.Store(t.Context(), st, time.Now(), true, records); err != nil {
		t.Fatal(err)
	}
}

func openAt(t *testing.T, path string) *store.Store {
	t.Helper()
	st, err := store.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = st.Close() })
	return st
}

func TestAReaderSeesWhatAnotherProcessWrote(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store.db")
	server := openAt(t, path)
	importer := openAt(t, path)
	for i, want := range []string{"Cook", "Baker Baker"} {
		importCooks(t, importer, 0, i+1, strings.Fields(want)[0])
		var titles []string
		err := server.Read(t.Context(), func(r *store.Reader) error {
			ns, err := r.Gated(t.Context(), "open")
			return errors.Join(err, r.Cards(t.Context(), ns, func(j *job.Job) { titles = append(titles, j.Title) }))
		})
		if got := strings.Join(titles, " "); err != nil || got != want {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestASearchWithManyMatchesGivesEachOnceAndTitlesFirst(t *testing.T) {
	st := openAt(t, filepath.Join(t.TempDir(), "store.db"))
	importCooks(t, st, 0, 3, "Cook")
	importCooks(t, st, 3, 1100, "Kitchen Hand")
	ns, err := st.Search([]store.Term{{Spellings: []string{"cook"}}}, store.InText, 0).First(t.Context(), 5000)
	if err != nil || len(ns) != 1100 || !slices.Equal(ns[:3], []int64{1, 2, 3}) {
		t.Fatalf("%d hits, %v", len(ns), err)
	}
	if slices.Sort(ns); len(slices.Compact(ns)) != 1100 {
		t.Error("a job is found twice")
	}
}
