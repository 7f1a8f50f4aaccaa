package app

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
)

// BackupInput names the copy.
type BackupInput struct {
	Path string `json:"path,omitempty" jsonschema:"A file or a folder; beside the store unless given"`
}

// BackupOutput describes it.
type BackupOutput struct {
	Path  string `json:"path"`
	Bytes int64  `json:"bytes"`
}

// Backup copies the store while it is in use.
var Backup = Define(Spec{Name: "backup", Title: "Back up the store", Description: "Writes a consistent copy of the store, also while others use it."},
	func(a *App, ctx context.Context, in BackupInput) (BackupOutput, error) {
		path := cmp.Or(in.Path, filepath.Dir(a.Store.Path()))
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			path = filepath.Join(path, filepath.Base(a.Store.Path())+a.Now().UTC().Format(".20060102-150405.bak"))
		}
		if err := a.Store.Backup(ctx, path); err != nil {
			return BackupOutput{}, err
		}
		info, err := os.Stat(path)
		if err != nil {
			return BackupOutput{}, err
		}
		return BackupOutput{path, info.Size()}, nil
	})
