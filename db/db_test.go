package db

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"jobsift/internal/job"
)

func open(t *testing.T, path string) *sql.DB {
	t.Helper()
	handle, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = handle.Close() })
	return handle
}

func must(t *testing.T, handle *sql.DB, statement string) {
	t.Helper()
	if _, err := handle.Exec(statement); err != nil {
		t.Fatal(err)
	}
}

func value(t *testing.T, handle *sql.DB, query string) string {
	t.Helper()
	var text sql.NullString
	if err := handle.QueryRow(query).Scan(&text); err != nil {
		t.Fatal(err)
	}
	return text.String
}

const schemaQuery = `SELECT group_concat(sql, ';') FROM (SELECT sql FROM sqlite_schema
	WHERE name NOT IN ('goose_db_version', 'sqlite_sequence') ORDER BY name)`

func TestEveryMigrationGoesUpDownAndUpAgain(t *testing.T) {
	handle, err := sql.Open("sqlite", dsn(filepath.Join(t.TempDir(), "s.db")))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = handle.Close() })
	provider, err := newProvider(handle)
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range provider.ListSources() {
		before := value(t, handle, schemaQuery)
		var schemas []string
		for _, up := range []bool{true, false, true} {
			if _, err := provider.ApplyVersion(t.Context(), source.Version, up); err != nil {
				t.Fatalf("%s, up %v: %v", source.Path, up, err)
			}
			schemas = append(schemas, value(t, handle, schemaQuery))
		}
		if schemas[0] == before || schemas[1] != before || schemas[2] != schemas[0] {
			t.Errorf("%s: down does not undo up, or the second up differs from the first", source.Path)
		}
	}
}

func TestANewStoreIsPrivateAndInWALMode(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "a #%&é store.db")
	handle := open(t, path)
	if mode := value(t, handle, `PRAGMA journal_mode`); mode != "wal" {
		t.Errorf("journal mode %s", mode)
	}
	for _, name := range []string{path, path + "-wal"} {
		if info, err := os.Stat(name); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func TestManyCanCreateOneStoreAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.db")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			handle, err := Open(t.Context(), path)
			if err != nil {
				t.Error(err)
				return
			}
			_ = handle.Close()
		})
	}
	group.Wait()
	if twice := value(t, open(t, path), `SELECT count(*) - count(DISTINCT version_id) FROM goose_db_version`); twice != "0" {
		t.Errorf("%s migrations were applied twice", twice)
	}
}

func TestAFileThatIsNotOursToOpenIsLeftUntouched(t *testing.T) {
	for name, c := range map[string]struct {
		make    func(t *testing.T, path string)
		code    job.Code
		message string
	}{
		"from a newer version": {func(t *testing.T, path string) {
			handle := open(t, path)
			must(t, handle, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
			_ = handle.Close()
		}, job.UnsupportedFormat, "newer jobsift"},
		"of another program": {func(t *testing.T, path string) {
			handle, _ := sql.Open("sqlite", dsn(path))
			must(t, handle, `CREATE TABLE recipes (name)`)
			_ = handle.Close()
		}, job.UnsupportedFormat, "another program"},
		"not a database": {func(_ *testing.T, path string) {
			_ = os.WriteFile(path, bytes.Repeat([]byte("title,company\n"), 100), 0o600)
		}, job.UnsupportedFormat, "not a SQLite database"},
		"damaged": {func(t *testing.T, path string) {
			_ = open(t, path).Close()
			body, _ := os.ReadFile(path)
			copy(body[100:], bytes.Repeat([]byte{0xff}, 8000))
			_ = os.WriteFile(path, body, 0o600)
		}, job.StoreUnavailable, "damaged"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "s.db")
			c.make(t, path)
			before, _ := os.ReadFile(path)
			_, err := Open(t.Context(), path)
			if !job.HasCode(err, c.code) || !strings.Contains(err.Error(), c.message) || job.AsError(err).Hint.IsZero() {
				t.Errorf("got %v", err)
			}
			if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
				t.Error("the file changed")
			}
		})
	}
}

func TestAFolderIsNoStore(t *testing.T) {
	if _, err := Open(t.Context(), t.TempDir()); !job.HasCode(err, job.StoreUnavailable) {
		t.Errorf("got %v", err)
	}
}

func TestAPathThroughAFileIsNoStore(t *testing.T) {
	file := filepath.Join(t.TempDir(), "s.db")
	open(t, file)
	if _, err := Open(t.Context(), filepath.Join(file, "below.db")); !job.HasCode(err, job.StoreUnavailable) {
		t.Errorf("got %v", err)
	}
}

func TestALinkToAnAbsentDiskIsNoStore(t *testing.T) {
	link := filepath.Join(t.TempDir(), "link")
	if os.Symlink(filepath.Join(t.TempDir(), "absent", "disk"), link) != nil {
		t.Skip("symbolic links are not available")
	}
	for _, path := range []string{link, filepath.Join(link, "s.db")} {
		if _, err := Open(t.Context(), path); !job.HasCode(err, job.StoreUnavailable) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestWaitingForAnotherMigrationCanBeGivenUp(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.db")
	other := flock.New(path + ".lock")
	if err := other.Lock(); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := Open(ctx, path); err == nil {
		t.Error("the store was migrated while another process held the lock")
	}
	if err := other.Unlock(); err != nil {
		t.Fatal(err)
	}
	open(t, path)
}

func TestAnUnusedStoreIsUpgradedWithoutABackup(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.db")
	provider, _ := newProvider(open(t, path))
	if _, err := provider.DownTo(t.Context(), 1); err != nil {
		t.Fatal(err)
	}
	rows := value(t, open(t, path), `SELECT count(*) FROM watch_cursors`)
	if copies, _ := filepath.Glob(path + "*.bak"); rows != "0" || len(copies) > 0 {
		t.Errorf("%s rows, and the copies %v", rows, copies)
	}
}

func TestAnUpgradeLeavesABackupOfTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.db")
	old := open(t, path)
	provider, _ := newProvider(old)
	if _, err := provider.DownTo(t.Context(), 2); err != nil {
		t.Fatal(err)
	}
	must(t, old, `INSERT INTO profile VALUES ('me', '{}', '2026-01-01T00:00:00Z')`)
	_ = old.Close()

	// While the copy cannot be made, the file is not migrated.
	if err := os.MkdirAll(filepath.Join(path+".v2.bak", "in the way"), 0o700); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), path); !job.HasCode(err, job.StoreUnavailable) {
		t.Errorf("an upgrade without its backup: %v", err)
	}
	_ = os.RemoveAll(path + ".v2.bak")

	if name := value(t, open(t, path), `SELECT name FROM profile`); name != "me" {
		t.Errorf("the upgraded file holds %q", name)
	}
	backup, _ := sql.Open("sqlite", dsn(path+".v2.bak"))
	t.Cleanup(func() { _ = backup.Close() })
	if got := value(t, backup, `SELECT max(version_id) || (SELECT name FROM profile) FROM goose_db_version`); got != "2me" {
		t.Errorf("the backup holds %q", got)
	}
}

func TestABackupHoldsWhatIsCommittedAndNotDeleted(t *testing.T) {
	dir := t.TempDir()
	handle := open(t, filepath.Join(dir, "s.db"))
	const insert = `INSERT INTO profile (name, body, updated_at) VALUES `
	must(t, handle, insert+`('committed', '{}', ''), ('gone', hex(zeroblob(9000)) || 'secret' || hex(zeroblob(9000)), '')`)
	must(t, handle, `DELETE FROM profile WHERE name = 'gone'`)
	tx, _ := handle.Begin()
	defer func() { _ = tx.Rollback() }()
	if _, err := tx.Exec(insert + `('open', '{}', '')`); err != nil {
		t.Fatal(err)
	}
	var copied bytes.Buffer
	if err := Backup(t.Context(), handle, &copied); err != nil {
		t.Fatal(err)
	}
	if bytes.Contains(copied.Bytes(), []byte("00secret00")) {
		t.Error("the copy holds deleted text")
	}
	target := filepath.Join(dir, "copy.db")
	if err := os.WriteFile(target, copied.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	got := value(t, open(t, target), `SELECT group_concat(name) || ' ' || (SELECT * FROM pragma_journal_mode)
		|| ' ' || (SELECT * FROM pragma_integrity_check) FROM profile`)
	if got != "committed wal ok" {
		t.Errorf("the copy holds %q", got)
	}
}

func TestSQLiteFailuresNameTheirCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.db")
	holder := open(t, path)
	attempt := func(options ...string) error {
		handle, _ := sql.Open("sqlite", dsn(path, options...))
		defer func() { _ = handle.Close() }()
		_, err := handle.Exec(`INSERT INTO profile VALUES ('big', hex(zeroblob(200000)), '')`)
		return Explain(path, err)
	}
	if err := attempt("_pragma=max_page_count(1)"); !job.HasCode(err, job.StoreUnavailable) || !strings.Contains(err.Error(), "is full") {
		t.Errorf("full: %v", err)
	}
	if err := attempt("mode=ro"); !job.HasCode(err, job.PermissionDenied) {
		t.Errorf("read-only: %v", err)
	}
	if other := errors.New("no fault of the file"); !errors.Is(Explain(path, other), other) || Explain(path, nil) != nil {
		t.Error("an error of another kind, or none, was changed")
	}
	tx, _ := holder.Begin()
	defer func() { _ = tx.Rollback() }()
	if err := attempt(); !job.HasCode(err, job.Busy) || !job.AsError(err).Retryable {
		t.Errorf("locked: %v", err)
	}
}
