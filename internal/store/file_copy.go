package store

import (
	"context"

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
