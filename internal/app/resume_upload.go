package app

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"jobsift/internal/guard"
	"jobsift/internal/job"
	"jobsift/internal/screen"
	"jobsift/internal/store"
	"jobsift/internal/words"
	"jobsift/internal/workspace"
)

// uploadsFolder is the private folder beside the store in which each set of uploads has a folder.
func (a *App) uploadsFolder() string {
	return strings.TrimSuffix(a.Store.Path(), filepath.Ext(a.Store.Path())) + "-resumes"
}

func (a *App) isUploaded(folder string) bool {
	uploads, err := os.Stat(a.uploadsFolder())
	parent, parentErr := os.Stat(filepath.Dir(folder))
	return err == nil && parentErr == nil && os.SameFile(uploads, parent)
}

func (a *App) setFolder(set string) (string, error) {
	if len(set) > 60 || strings.Join(words.Split(set), "-") != set || !filepath.IsLocal(set) {
		return "", job.Errorf(job.InvalidArgument, "%q cannot name a set of resumes", words.Clip(set, 60)).WithHint("Use lower-case words joined by hyphens.")
	}
	return filepath.Join(a.uploadsFolder(), set), nil
}

func (a *App) openSet(set string) (workspace.Files, error) {
	folder, err := a.setFolder(set)
	if err != nil {
		return nil, err
	}
	return a.OpenFolder(folder)
}

// UploadInput is resumes from a browser. A set may be filled over several calls.
type UploadInput struct {
	// Set is the one to add to; a new one unless given.
	Set   string   `json:"set,omitempty"`
	Files []Upload `json:"-"`
}

// UploadOutput names the set to pass to ScreenResumes.
type UploadOutput struct {
	Set     string          `json:"set"`
	Saved   []string        `json:"saved"`
	Refused []screen.Unread `json:"refused"`
}

// UploadResumes keeps files, ZIPs too, in a private folder beside the store. They are read when they are screened.
var UploadResumes = define(Spec{Name: "upload_resumes", Title: "Upload resumes", Description: "Keeps uploaded resumes in a private folder beside the store.", Writes: true},
	func(a *App, ctx context.Context, in UploadInput) (out UploadOutput, err error) {
		if out.Set = in.Set; in.Set == "" {
			out.Set = NewID()
		}
		folder, err := a.setFolder(out.Set)
		if err != nil {
			return out, err
		}
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return out, job.Errorf(job.StoreUnavailable, "cannot make a folder for the uploads: %w", err).WithHint("Check that the store's folder can be written.")
		}
		var ids []string
		for _, file := range in.Files {
			name, id, err := saveUpload(folder, file)
			if err != nil {
				failure := job.AsError(err)
				out.Refused = append(out.Refused, screen.Unread{File: name, Code: failure.Code, Cause: failure.Message, Hint: failure.Hint})
				continue
			}
			out.Saved, ids = append(out.Saved, name), append(ids, id)
		}
		// Whoever uploads a resume again wants it read again.
		return out, a.Store.Write(ctx, func(tx *store.Tx) (err error) {
			for i := 0; err == nil && i < len(ids); i++ {
				err = tx.MarkForgotten(ctx, ids[i], false)
			}
			return err
		})
	})

// saveUpload writes a file under the last part of its name, numbered if another file has that name.
func saveUpload(folder string, file Upload) (name, id string, err error) {
	name = strings.Trim(strings.Map(func(r rune) rune {
		if strings.ContainsRune("<>:\"|?*\n\t", r) {
			return '_'
		}
		return r
	}, guard.Printable(path.Base(strings.ReplaceAll(file.Name, `\`, "/")))), " ./")
	ext := words.Clip(path.Ext(name), 12)
	stem := words.Clip(strings.TrimSuffix(name, ext), 120)
	if name = stem + ext; !filepath.IsLocal(name) {
		stem = "resume"
		name = stem + ext
	}
	data, err := io.ReadAll(io.LimitReader(file.Body, workspace.MaxRead+1))
	if err != nil {
		return name, "", job.Errorf(job.InvalidArgument, "%s did not arrive whole: %w", name, err).WithHint("Upload it again.")
	}
	if len(data) > workspace.MaxRead {
		return name, "", job.Errorf(job.TooLarge, "%s is larger than %d MB", name, workspace.MaxRead>>20).WithHint("Upload a ZIP's files on their own.")
	}
	for n := 2; ; n++ {
		target, err := os.OpenFile(filepath.Join(folder, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err == nil {
			_, err = target.Write(data)
			err = errors.Join(err, target.Close())
		}
		if !errors.Is(err, fs.ErrExist) {
			return name, screen.ResumeID(data), err
		}
		if kept, _ := os.ReadFile(filepath.Join(folder, name)); bytes.Equal(kept, data) {
			return name, screen.ResumeID(data), nil
		}
		name = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
}
