package ingest

import (
	"compress/gzip"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/source"
	"jobsift/internal/store"
)

// Import reads files and folders into the store.
func Import(ctx context.Context, st *store.Store, now time.Time, paths []string) (Counts, error) {
	w, skipped := NewWriter(st, now, false), 0
	sink := source.Sink{Record: func(r job.Record) error { return w.Add(ctx, r) }, Skip: func(int, string) { skipped++ }}
	var err error
	for i := 0; err == nil && i < len(paths); i++ {
		err = filepath.WalkDir(paths[i], func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			file, err := os.Open(path)
			if err != nil {
				return err
			}
			defer func() { _ = file.Close() }()
			var r io.Reader = file
			if strings.HasSuffix(path, ".gz") {
				if r, err = gzip.NewReader(file); err != nil {
					return err
				}
			}
			_, err = source.Read(ctx, r, source.Options{Name: path}, sink)
			return err
		})
	}
	counts, failed := w.Finish(ctx)
	counts.Skipped += skipped
	if err == nil {
		err = failed
	}
	return counts, err
}
