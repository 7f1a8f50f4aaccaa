package store

import (
	"context"
	"io"
	"path/filepath"
	"time"

	"jobsift/db"
	"jobsift/internal/savefile"
)

// Restore replaces the store's content with a backup's, and gives the path of a copy of what it held. name is the
// backup's, for messages. If the backup is refused, nothing changes.
func (s *Store) Restore(ctx context.Context, name string, backup io.Reader, now time.Time) (previous string, err error) {
	staged, err := db.StageBackup(ctx, s.handle, s.path, name, backup)
	if err != nil {
		return "", err
	}
	defer staged.Discard()
	// No write of this process may fall between the copy and the restoring.
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return "", ctx.Err()
	}
	defer func() { <-s.turn }()
	if previous, err = filepath.Abs(s.path + now.UTC().Format(".20060102-150405.000.bak")); err != nil {
		return "", err
	}
	if err := savefile.Stream(previous, savefile.Options{}, func(w io.Writer) error { return s.Backup(ctx, w) }); err != nil {
		return "", err
	}
	return previous, s.Explain(staged.Restore(ctx, s.handle))
}
