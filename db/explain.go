package db

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"modernc.org/sqlite"
	lib "modernc.org/sqlite/lib"

	"jobsift/internal/job"
	"jobsift/internal/message"
)

// Explain turns a failure of SQLite or the file system into an error that names the cause and the
// next step. Any other error, and nil, come back as they are.
func Explain(path string, err error) error {
	var coded *job.Error
	if err == nil || errors.As(err, &coded) {
		return err
	}
	code := 0
	var failure *sqlite.Error
	if errors.As(err, &failure) {
		code = failure.Code() & 0xff
	}
	var pathFailure *fs.PathError
	var renameFailure *os.LinkError
	switch {
	case code == lib.SQLITE_BUSY || code == lib.SQLITE_LOCKED:
		return job.Errorf(job.Busy, "%s is locked by another program: %w", path, err).
			WithHint("Nothing was lost. End the open transaction there (a sqlite3 shell, a database browser) and try again.")
	case code == lib.SQLITE_FULL || errors.Is(err, syscall.ENOSPC):
		return job.Errorf(job.StoreUnavailable, "the disk that holds %s is full: %w", path, err).
			WithHint("What was stored before is intact. Free some space and run the command again.").WithRetry()
	case code == lib.SQLITE_IOERR:
		return job.Errorf(job.StoreUnavailable, "%s could not be read or written: %w", path, err).
			WithHint("What was stored before is intact. Check the disk's free space and your quota, then run the command again.").WithRetry()
	case code == lib.SQLITE_NOTADB:
		return job.Errorf(job.UnsupportedFormat, "%s is not a SQLite database: %w", path, err).
			WithHint("It was not changed. %s names the store; to read postings from a file, use %s.",
				message.Setting("db", ""), message.Do("import"))
	case code == lib.SQLITE_CORRUPT:
		return job.Errorf(job.StoreUnavailable, "%s is damaged: %w", path, err).
			WithHint("Copy a backup over it, or salvage it with `sqlite3 FILE .recover`.")
	case code == lib.SQLITE_READONLY || code == lib.SQLITE_PERM || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS):
		return job.Errorf(job.PermissionDenied, "%s or its folder is read-only: %w", path, err).
			WithHint("jobsift writes side files beside the store. Make the file and its folder writable, or copy it to a folder that is.")
	case code == lib.SQLITE_CANTOPEN || errors.As(err, &pathFailure) || errors.As(err, &renameFailure):
		return job.Errorf(job.StoreUnavailable, "cannot open %s: %w", path, err).
			WithHint("Check that the path names a file, in a folder that exists and is writable.")
	}
	return err
}
