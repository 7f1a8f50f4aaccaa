package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// BackupCopies gives the backups of this store that still exist: those on record, and the .bak files beside it.
func (s *Store) BackupCopies(ctx context.Context) ([]string, error) {
	copies, err := s.Copies(ctx, CopyBackup)
	own, _ := filepath.Abs(s.Path())           // It only fails without a working folder.
	beside, _ := os.ReadDir(filepath.Dir(own)) // A folder that cannot be listed shows no copies.
	for _, entry := range beside {
		if strings.HasPrefix(entry.Name(), filepath.Base(own)+".") && strings.HasSuffix(entry.Name(), ".bak") {
			copies = append(copies, filepath.Join(filepath.Dir(own), entry.Name()))
		}
	}
	slices.Sort(copies)
	return slices.DeleteFunc(slices.Compact(copies), func(path string) bool {
		_, err := os.Stat(path)
		return errors.Is(err, fs.ErrNotExist) || path == own
	}), err
}
