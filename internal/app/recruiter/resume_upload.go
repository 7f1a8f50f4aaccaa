package recruiter

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/sanitize"
	"jobsift/internal/screen"
	"jobsift/internal/store"
	"jobsift/internal/words"
	"jobsift/internal/workspace"
)

// setPrefix marks the folders that jobsift made, and may delete from, should the owner keep their own in the same place.
const setPrefix = "upload-"

// uploadsFolder is the private folder beside the store in which each set of uploads has a folder.
func uploadsFolder(a *app.App) string {
	return strings.TrimSuffix(a.Store.Path(), filepath.Ext(a.Store.Path())) + "-resumes"
}

func isUploaded(a *app.App, folder string) bool {
	uploads, err := os.Stat(uploadsFolder(a))
	parent, parentErr := os.Stat(filepath.Dir(folder))
	return err == nil && parentErr == nil && os.SameFile(uploads, parent) && strings.HasPrefix(filepath.Base(folder), setPrefix)
}

func newSet(a *app.App) (string, error) {
	set := setPrefix + app.NewID()
	if err := os.MkdirAll(filepath.Join(uploadsFolder(a), set), 0o700); err != nil {
		return "", job.Errorf(job.StoreUnavailable, "cannot make a folder for the uploads: %w", err).WithHint("Check that the store's folder can be written.")
	}
	return set, nil
}

func dropSetIfEmpty(a *app.App, set string) { _ = os.Remove(filepath.Join(uploadsFolder(a), set)) }

func openSet(a *app.App, set string) (workspace.Files, error) {
	if !strings.HasPrefix(set, setPrefix) || strings.ContainsAny(set, `/\`) {
		return nil, job.Errorf(job.InvalidArgument, "%q is no set of uploaded resumes", words.Clip(set, 60)).WithHint("Choose one from the list.")
	}
	return a.OpenFolder(filepath.Join(uploadsFolder(a), set))
}

// keepUploads saves files in a review's set, and warns of those that it refuses. It also stores the review,
// so that an interrupted screening leaves no file that nothing leads to.
func keepUploads(ctx context.Context, a *app.App, review *screen.Review, uploads []app.Upload) (warnings []string, err error) {
	if !isUploaded(a, review.Folder) {
		return nil, job.Errorf(job.InvalidArgument, "this review's resumes are in %s", review.Folder).WithHint("Put the files there, and screen the folder again.")
	}
	var ids []string
	var refusal *job.Error
	for _, upload := range uploads {
		for file := range filesOfUpload(upload) {
			if file.Err == nil {
				file.Err = saveUpload(review.Folder, file.Path, file.Data)
			}
			if file.Err == nil {
				ids = append(ids, screen.ResumeID(file.Data))
			} else {
				refusal = job.AsError(file.Err)
				warnings = append(warnings, refusal.WithItsHint().String())
			}
		}
	}
	if len(ids) == 0 {
		return nil, cmp.Or(refusal, job.Errorf(job.InvalidArgument, "the ZIP holds no file").WithHint("Choose the resumes themselves."))
	}
	if err := review.Update(ctx, a.Store, a.Now(), func(*screen.Review) {}); err != nil {
		return nil, err
	}
	// Whoever uploads a resume again wants it read again.
	return warnings, a.Store.Write(ctx, func(tx *store.Tx) (err error) {
		for i := 0; err == nil && i < len(ids); i++ {
			err = tx.MarkForgotten(ctx, ids[i], false)
		}
		return err
	})
}

// filesOfUpload gives an upload, or if it is a ZIP, the files in it: kept apart, each can be deleted when its person is forgotten.
func filesOfUpload(upload app.Upload) iter.Seq[screen.Member] {
	file := screen.Member{Path: words.Clip(sanitize.Printable(upload.Name), 1000)}
	switch file.Data, file.Err = io.ReadAll(io.LimitReader(upload.Body, workspace.MaxRead+1)); {
	case file.Err != nil:
		file.Err = job.Errorf(job.InvalidArgument, "%s did not arrive whole: %w", file.Path, file.Err).WithHint("Upload it again.")
	case len(file.Data) > workspace.MaxRead:
		file.Err = job.Errorf(job.TooLarge, "%s is larger than %d MB", file.Path, workspace.MaxRead>>20).WithHint("Upload a ZIP's files on their own.")
	case screen.IsArchive(file.Path):
		members, err := screen.Members(file.Path, file.Data)
		if file.Err = err; err == nil {
			return members
		}
	}
	return slices.Values([]screen.Member{file})
}

// saveUpload writes a file under the last part of its name, numbered if another file has that name.
func saveUpload(folder, given string, data []byte) error {
	name := strings.Trim(strings.Map(func(r rune) rune {
		if strings.ContainsRune("<>:\"|?*\n\t", r) {
			return '_'
		}
		return r
	}, path.Base(strings.ReplaceAll(given, `\`, "/"))), " ./")
	if screen.IsArchive(name) {
		return job.Errorf(job.UnsupportedFormat, "%s is a ZIP inside a ZIP", given).WithHint("Upload it on its own.")
	}
	ext := words.Clip(path.Ext(name), 12)
	stem := words.Clip(strings.TrimSuffix(name, ext), 120)
	if name = stem + ext; !filepath.IsLocal(name) {
		stem = "resume"
		name = stem + ext
	}
	for n := 2; ; n++ {
		target, err := os.OpenFile(filepath.Join(folder, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err == nil {
			_, err = target.Write(data)
			err = errors.Join(err, target.Close())
		}
		if !errors.Is(err, fs.ErrExist) {
			return err
		}
		if kept, _ := os.ReadFile(filepath.Join(folder, name)); bytes.Equal(kept, data) {
			return nil
		}
		name = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
}

// sweepUploads deletes the decision logs among the uploads, which name people, or else every file there.
func sweepUploads(a *app.App, all bool) error {
	names, err := fs.Glob(os.DirFS(uploadsFolder(a)), setPrefix+"*/*")
	for _, name := range names {
		if all || screen.IsLog(path.Base(name)) {
			err = errors.Join(err, os.Remove(filepath.Join(uploadsFolder(a), name)))
		}
	}
	return err
}
