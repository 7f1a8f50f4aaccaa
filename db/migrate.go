package db

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/migrations"
)

// applicationID marks a file as ours in its header: "jsft".
const applicationID = 0x6a736674

// latestVersion is the format version that this build writes: that of its last migration.
func latestVersion() (int64, error) {
	names, err := fs.Glob(migrations.FS, "*.sql")
	if err != nil {
		return 0, err
	}
	return goose.NumericComponent(names[len(names)-1])
}

// fileVersion reads the file's format version, 0 for an empty file, without writing to it.
func fileVersion(ctx context.Context, handle *sql.DB, path string) (int64, error) {
	var owner, objects, versioned, version int64
	err := handle.QueryRowContext(ctx, `SELECT (SELECT application_id FROM pragma_application_id), count(*),
		count(*) FILTER (WHERE name = 'goose_db_version') FROM sqlite_schema`).Scan(&owner, &objects, &versioned)
	switch {
	case err != nil:
		return 0, err
	case owner != applicationID && (owner != 0 || objects > 0):
		return 0, job.Errorf(job.UnsupportedFormat, "%s is a SQLite file of another program", path).
			WithHint("It was not changed. Give %s a jobsift store, or a path where a new one can be made.", message.Setting("db", ""))
	case versioned == 0:
		return 0, nil
	}
	err = handle.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&version)
	return version, err
}

// pendingFrom gives the file's version and whether it needs migrating.
func pendingFrom(ctx context.Context, handle *sql.DB, path string) (int64, bool, error) {
	latest, err := latestVersion()
	if err != nil {
		return 0, false, err
	}
	version, err := fileVersion(ctx, handle, path)
	if err == nil && version > latest {
		err = job.Errorf(job.UnsupportedFormat, "%s has format version %d, from a newer jobsift; this one reads up to %d", path, version, latest).
			WithHint("It was not changed. Upgrade jobsift, or give %s another file.", message.Setting("db", ""))
	}
	return version, version < latest, err
}

func migrate(ctx context.Context, handle *sql.DB, path string) error {
	if _, pending, err := pendingFrom(ctx, handle, path); err != nil || !pending {
		return err
	}
	// goose reads the version outside its transactions, so two processes would both apply a migration.
	lock := flock.New(path+".lock", flock.SetPermissions(0o600))
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()

	version, pending, err := pendingFrom(ctx, handle, path)
	if err != nil || !pending {
		return err
	}
	if err := prepareFile(ctx, handle); err != nil {
		return err
	}
	if err := backUpBeforeUpgrade(ctx, handle, path, version); err != nil {
		return err
	}
	provider, err := newProvider(handle)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// prepareFile sets what lives in the file's header. Pages are small because a large store is read and written at
// random: each index entry and each card costs a whole page.
func prepareFile(ctx context.Context, handle *sql.DB) error {
	_, err := handle.ExecContext(ctx, fmt.Sprintf(
		`PRAGMA page_size = 4096; PRAGMA application_id = %d; PRAGMA journal_mode = WAL`, applicationID))
	return err
}

func newProvider(handle *sql.DB) (*goose.Provider, error) {
	return goose.NewProvider(goose.DialectSQLite3, handle, migrations.FS, goose.WithDisableGlobalRegistry(true))
}
