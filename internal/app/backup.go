package app

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"

	"jobsift/internal/config"
	"jobsift/internal/savefile"
	"jobsift/internal/store"
)

// BackupInput names the copy.
type BackupInput struct {
	Path  string `json:"path,omitempty" jsonschema:"A file or a folder; beside the store unless given"`
	Force bool   `json:"force,omitempty" jsonschema:"Replace the file if it exists"`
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
		options := savefile.Options{Replace: in.Force, Protected: append(config.PrivateFiles(), a.Store.Path())}
		if err := savefile.Stream(path, options, func(w io.Writer) error { return a.Store.Backup(ctx, w) }); err != nil {
			return BackupOutput{}, err
		}
		if absolute, err := filepath.Abs(path); err == nil {
			// Forgetting a person names the copies that still hold them. A store that cannot be written is still backed up.
			_ = a.Store.Write(ctx, func(tx *store.Tx) error { return tx.NoteCopy(ctx, absolute, store.CopyBackup) })
		}
		info, err := os.Stat(path)
		if err != nil {
			return BackupOutput{}, err
		}
		return BackupOutput{path, info.Size()}, nil
	})
