package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"jobsift/internal/job"
)

// Backup writes a consistent copy of an open store to target, while others go on using it.
// The copy appears whole or not at all, and never replaces a file.
func Backup(ctx context.Context, handle *sql.DB, target string) error {
	if _, err := os.Lstat(target); !errors.Is(err, fs.ErrNotExist) {
		return job.Errorf(job.InvalidArgument, "%s already exists", target).WithHint("A backup never replaces a file: give a new name.")
	}
	return Explain(target, copyTo(ctx, handle, target))
}

func copyTo(ctx context.Context, handle *sql.DB, target string) error {
	partial, err := os.CreateTemp(filepath.Dir(target), filepath.Base(target)+".partial-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(partial.Name()) }()
	if err := partial.Close(); err != nil {
		return err
	}
	if _, err := handle.ExecContext(ctx, `VACUUM INTO ?`, partial.Name()); err != nil {
		return err
	}
	if err := finishCopy(ctx, partial.Name()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), target)
}

// finishCopy restores the journal mode, which VACUUM INTO drops, and flushes the copy, which it does not.
func finishCopy(ctx context.Context, path string) error {
	handle, err := sql.Open("sqlite", dsn(path))
	if err != nil {
		return err
	}
	if err := errors.Join(prepareFile(ctx, handle), handle.Close()); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// backUpBeforeUpgrade leaves a copy of an old file beside it, unless it never held a posting or a profile.
func backUpBeforeUpgrade(ctx context.Context, handle *sql.DB, path string, version int64) error {
	if version == 0 {
		return nil
	}
	// A file whose first set-up was cut short lacks these tables, and holds nothing worth a copy.
	var used bool
	err := handle.QueryRowContext(ctx, `SELECT count(*) FROM sqlite_schema WHERE name = 'audit'`).Scan(&used)
	if err == nil && used {
		err = handle.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM posting) OR EXISTS (SELECT 1 FROM profile)
			OR EXISTS (SELECT 1 FROM audit) OR EXISTS (SELECT 1 FROM run)`).Scan(&used)
	}
	if err != nil || !used {
		return err
	}
	return copyTo(ctx, handle, fmt.Sprintf("%s.v%d.bak", path, version))
}
