package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// WatchedFile is a file as a directory watch last reported it.
type WatchedFile struct {
	Path       string
	Size       int64
	ModifiedAt string
}

// DirectoryWatchPath gives the folder that a watch follows, or "" if there is no such watch.
func (r *Reader) DirectoryWatchPath(ctx context.Context, root, id string) (string, error) {
	path, err := r.q.DirectoryWatchPath(ctx, gen.DirectoryWatchPathParams{Root: root, ID: id})
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return path, err
}

// PutDirectoryWatch makes or renews a watch, and gives its number and the files that it knows, by path.
func (tx *Tx) PutDirectoryWatch(ctx context.Context, root, id, path string, at time.Time) (int64, []WatchedFile, error) {
	n, err := tx.q.PutDirectoryWatch(ctx, gen.PutDirectoryWatchParams{Root: root, ID: id, Path: path, UpdatedAt: job.Stamp(at)})
	if err != nil {
		return 0, nil, err
	}
	rows, err := tx.q.WatchedFiles(ctx, n)
	files := make([]WatchedFile, len(rows))
	for i, row := range rows {
		files[i] = WatchedFile(row)
	}
	return n, files, err
}

// PutWatchedFile moves a watch's cursor past a new or modified file.
func (tx *Tx) PutWatchedFile(ctx context.Context, watch int64, file WatchedFile) error {
	return tx.q.PutWatchedFile(ctx, gen.PutWatchedFileParams{WatchN: watch, Path: file.Path, Size: file.Size, ModifiedAt: file.ModifiedAt})
}

// DeleteWatchedFile moves a watch's cursor past a deleted file.
func (tx *Tx) DeleteWatchedFile(ctx context.Context, watch int64, path string) error {
	return tx.q.DeleteWatchedFile(ctx, gen.DeleteWatchedFileParams{WatchN: watch, Path: path})
}
