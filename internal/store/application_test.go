package store_test

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/pressly/goose/v3"

	"jobsift/internal/store"
	"jobsift/migrations"
)

func TestApplicationsOfFormat10KeepTheirFollowUpsAndGetEntryNumbers(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "store.db")
	handle, err := sql.Open("sqlite", path)
	must(err)
	provider, err := goose.NewProvider(goose.DialectSQLite3, handle, migrations.FS)
	must(err)
	_, err = provider.UpTo(t.Context(), 10)
	must(err)
	_, err = handle.Exec(`PRAGMA application_id = 0x6a736674;
		INSERT INTO application VALUES ('usual', NULL, 'Cook', 'A', NULL, 'applied', '2026-06-01', '2026-06-08'),
			('chosen', NULL, 'Cook', 'B', NULL, 'applied', '2026-06-01', '2026-06-20'),
			('cleared', NULL, 'Cook', 'C', NULL, 'applied', '2026-06-01', NULL);
		INSERT INTO application_stage SELECT id, 1, stage, since FROM application;
		INSERT INTO application_note SELECT id, 1, since, 'Called' FROM application`)
	must(err)
	must(handle.Close())

	st, err := store.Open(t.Context(), path)
	must(err)
	defer func() { _ = st.Close() }()
	all, err := st.Applications(t.Context())
	if err != nil || len(all) != 3 {
		t.Fatalf("got %d applications, %v", len(all), err)
	}
	for _, a := range all {
		if a.FollowUpChosen != (a.ID == "chosen") || a.History[0].NoFollowUp != (a.ID == "cleared") {
			t.Errorf("the follow-up of %+v", a)
		}
		if a.History[0].Entry != 1 || a.Notes[0].Entry != 2 || a.LastEntry != 2 {
			t.Errorf("the entries of %+v", a)
		}
	}
}
