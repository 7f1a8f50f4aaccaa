package db

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"io"
	"os"
	"path/filepath"

	"modernc.org/sqlite"

	"jobsift/internal/job"
)

// StagedBackup is a checked copy of a backup, migrated to this version's schema.
type StagedBackup struct{ folder string }

func (b *StagedBackup) path() string { return filepath.Join(b.folder, "backup.db") }

// Discard removes the copy.
func (b *StagedBackup) Discard() { _ = os.RemoveAll(b.folder) }

// StageBackup copies a backup beside the open store at storePath, and checks that it is a sound store. name is for messages.
func StageBackup(ctx context.Context, store *sql.DB, storePath, name string, backup io.Reader) (*StagedBackup, error) {
	folder, err := os.MkdirTemp(filepath.Dir(storePath), "restore-")
	if err != nil {
		return nil, Explain(storePath, err)
	}
	staged := &StagedBackup{folder}
	if err := staged.write(backup); err != nil {
		staged.Discard()
		return nil, Explain(storePath, err)
	}
	if err := staged.prepare(ctx, store, storePath, name); err != nil {
		staged.Discard()
		return nil, cmp.Or(ctx.Err(), err)
	}
	return staged, nil
}

func (b *StagedBackup) write(backup io.Reader) error {
	file, err := os.OpenFile(b.path(), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, backup)
	return errors.Join(err, file.Close())
}

const wholeSchema = `SELECT group_concat(sql, ';') FROM
	(SELECT replace(sql, char(13), '') AS sql FROM main.sqlite_schema WHERE name NOT LIKE 'sqlite%' AND name <> 'goose_db_version' ORDER BY name)`

func (b *StagedBackup) prepare(ctx context.Context, store *sql.DB, storePath, name string) error {
	const unchanged = "Nothing was changed. Choose a file that jobsift wrote as a backup."
	handle, err := sql.Open("sqlite", dsn(b.path()))
	if err != nil {
		return err
	}
	defer func() { _ = handle.Close() }()
	handle.SetMaxOpenConns(1)
	version, err := fileVersion(ctx, handle, name)
	if err != nil || version == 0 {
		return job.Errorf(job.UnsupportedFormat, "%s is not a backup of jobsift, or is damaged", name).WithHint(unchanged)
	}
	if latest, err := latestVersion(); err != nil || version > latest {
		return job.Errorf(job.UnsupportedFormat, "%s is from a newer jobsift", name).WithHint("Nothing was changed. Upgrade jobsift first.")
	}
	var soundness string
	if err := handle.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&soundness); err != nil || soundness != "ok" {
		return job.Errorf(job.UnsupportedFormat, "%s is damaged", name).WithHint(unchanged)
	}
	migrated, err := Open(ctx, b.path())
	if err != nil {
		return err
	}
	var ours, theirs string
	err = errors.Join(store.QueryRowContext(ctx, wholeSchema).Scan(&ours), migrated.QueryRowContext(ctx, wholeSchema).Scan(&theirs), migrated.Close())
	if err != nil {
		return err
	}
	if ours != theirs {
		return job.Errorf(job.UnsupportedFormat, "the tables of %s differ from those in use", name).
			WithHint("Nothing was changed. To use it all the same, stop jobsift and put it in the place of %s.", storePath)
	}
	// Who is signed in, and where the backups are, belong to this machine and this moment.
	_, err = handle.ExecContext(ctx, `ATTACH ? AS present; DELETE FROM main.sign_in; INSERT INTO main.sign_in SELECT * FROM present.sign_in;
		INSERT OR IGNORE INTO main.file_copy SELECT * FROM present.file_copy; DETACH present`, dsn(storePath, "mode=ro"))
	return err
}

// Restore replaces the content of an open store with the backup's, in one transaction.
func (b *StagedBackup) Restore(ctx context.Context, store *sql.DB) error {
	conn, err := store.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	return conn.Raw(func(driverConn any) error {
		restorer, ok := driverConn.(interface {
			NewRestore(string) (*sqlite.Backup, error)
		})
		if !ok {
			return errors.ErrUnsupported
		}
		restore, err := restorer.NewRestore(dsn(b.path()))
		if err != nil {
			return err
		}
		_, err = restore.Step(-1)
		return errors.Join(err, restore.Finish())
	})
}
