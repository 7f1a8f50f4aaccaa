package store

import (
	"context"
	"database/sql"
	"net/url"
	"path/filepath"
	"strings"

	"jobsift/internal/store/gen"
)

// CopyKind says what sort of file outside the store holds a copy of personal data.
type CopyKind string

// The kinds of copy.
const (
	CopyBackup      CopyKind = "backup"
	CopyDecisionLog CopyKind = "decision_log"
)

// NoteCopy records the absolute path of a file that jobsift wrote, so that forgetting a person can find it.
func (tx *Tx) NoteCopy(ctx context.Context, path string, kind CopyKind) error {
	return tx.q.PutFileCopy(ctx, gen.PutFileCopyParams{Path: path, Kind: string(kind)})
}

// Copies gives the recorded paths of one kind. The files may have been moved or deleted since.
func (r *Reader) Copies(ctx context.Context, kind CopyKind) ([]string, error) {
	return r.q.FileCopies(ctx, string(kind))
}

// DeleteCopy drops a path from the record.
func (tx *Tx) DeleteCopy(ctx context.Context, path string) error {
	return tx.q.DeleteFileCopy(ctx, path)
}

// BackupHolds reports whether a copy of a store, of any version, holds one of some resumes or files, or a review that names one.
// With no ids, any resume counts. The file is not changed.
func BackupHolds(ctx context.Context, path string, resumeIDs []string) (holds bool, err error) {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=ro&immutable=1"}
	handle, err := sql.Open("sqlite", address.String())
	if err != nil {
		return false, err
	}
	defer func() { _ = handle.Close() }()
	if len(resumeIDs) == 0 {
		err = handle.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM resume_file)`).Scan(&holds)
		return holds, err
	}
	err = handle.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM json_each(?) wanted
		WHERE wanted.value IN (SELECT id FROM resume UNION SELECT path FROM resume_file)
		OR EXISTS (SELECT 1 FROM review WHERE instr(body, wanted.value)))`,
		list(resumeIDs)).Scan(&holds)
	return holds, err
}
