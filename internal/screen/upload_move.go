package screen

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"jobsift/internal/store"
)

// MoveUploadsIn takes into the store the uploads that format 10 kept in a folder beside it, and deletes them there.
// A set that the store does not know is left alone. It is safe to interrupt: the next call finishes the work.
func MoveUploadsIn(ctx context.Context, st *store.Store) error {
	parent := strings.TrimSuffix(st.Path(), filepath.Ext(st.Path())) + "-resumes"
	sets, _ := os.ReadDir(parent) // most stores have no such folder
	var failures error
	for _, set := range sets {
		if set.IsDir() && IsUploads(set.Name()) {
			failures = errors.Join(failures, moveSetIn(ctx, st, filepath.Join(parent, set.Name())))
		}
	}
	if len(sets) > 0 {
		_ = os.Remove(parent) // only if it is empty
	}
	return failures
}

func moveSetIn(ctx context.Context, st *store.Store, dir string) error {
	folder := filepath.Base(dir)
	var moved []store.Upload
	err := st.Write(ctx, func(tx *store.Tx) error {
		renamed, err := renameFolder(ctx, tx, folder)
		if err == nil && renamed {
			err = copyFilesIn(ctx, tx, dir)
		}
		if err == nil {
			moved, err = tx.Uploads(ctx, folder)
		}
		return err
	})
	if err != nil || len(moved) == 0 {
		return err
	}
	for _, file := range moved {
		if err := os.Remove(filepath.Join(dir, file.Path)); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	// A decision log there was only ever offered as a download, which the review still gives.
	for _, log := range logsIn(dir) {
		_ = os.Remove(log)
	}
	_ = os.Remove(dir) // only if it is empty
	return nil
}

// renameFolder points the files and the reviews of a set on disk to the folder in the store, and reports whether there were any.
func renameFolder(ctx context.Context, tx *store.Tx, folder string) (bool, error) {
	onDisk := func(location string) bool { return location != folder && filepath.Base(location) == folder }
	files, err := tx.ResumeFiles(ctx, "")
	if err != nil {
		return false, err
	}
	renamed := map[string]bool{}
	for _, f := range files {
		if onDisk(f.Folder) && !renamed[f.Folder] {
			renamed[f.Folder] = true
			err = errors.Join(err, tx.RenameResumeFolder(ctx, f.Folder, folder))
		}
	}
	reviews, listErr := Reviews(ctx, &tx.Reader, "", -1)
	for _, v := range reviews {
		if onDisk(v.Folder) {
			renamed[v.Folder] = true
			v.Folder = folder
			err = errors.Join(err, v.save(ctx, tx))
		}
	}
	return len(renamed) > 0, errors.Join(err, listErr)
}

func copyFilesIn(ctx context.Context, tx *store.Tx, dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !entry.Type().IsRegular() || IsLog(entry.Name()) {
			continue
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return err
		}
		upload := store.Upload{Path: entry.Name(), FileID: ResumeID(data), UploadedAt: info.ModTime().UTC().Format(time.RFC3339Nano)}
		if err := tx.PutUpload(ctx, filepath.Base(dir), upload, data); err != nil {
			return err
		}
	}
	return nil
}
