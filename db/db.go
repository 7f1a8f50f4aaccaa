// Package db opens a jobsift store as a plain database/sql handle, migrated to this version's schema.
package db

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // registers the driver
)

// Open opens the store at path, creating it if absent and migrating it if old. Several processes may
// do so at once. A file that is not a store, or is from a newer version, is refused and left untouched.
func Open(ctx context.Context, path string) (*sql.DB, error) {
	if err := create(path); err != nil {
		return nil, Explain(path, err)
	}
	// Transactions take the write lock at BEGIN: one that upgrades from reading would fail at once,
	// whatever the timeout. The journal mode is stored in the file, and set only by a migration.
	// Only with fullfsync does macOS flush the disk's own cache.
	handle, err := sql.Open("sqlite", dsn(path, "_txlock=immediate", "_pragma=busy_timeout(30000)",
		"_pragma=synchronous(FULL)", "_pragma=fullfsync(1)",
		"_pragma=wal_autocheckpoint(30000)", "_pragma=journal_size_limit(200000000)"))
	if err != nil {
		return nil, Explain(path, err)
	}
	handle.SetMaxIdleConns(8)
	if err := migrate(ctx, handle, path); err != nil {
		_ = handle.Close()
		return nil, Explain(path, err)
	}
	return handle, nil
}

// create makes the file itself so that only its owner can read it; SQLite gives its side files the same mode.
func create(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

// dsn writes path as a file: URI, without which SQLite ignores the options.
func dsn(path string, options ...string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // a Windows drive
	}
	return (&url.URL{Scheme: "file", Path: path, RawQuery: strings.Join(options, "&")}).String()
}
