package screen

import (
	"context"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store"
	"jobsift/internal/words"
	"jobsift/internal/workspace"
)

// uploadsPrefix opens the name of every folder of uploads. Any other folder's name is an absolute path or a URL.
const uploadsPrefix = "upload-"

// IsUploads reports whether a folder's name is that of resumes in the store.
func IsUploads(folder string) bool {
	return strings.HasPrefix(folder, uploadsPrefix) && !strings.ContainsAny(folder, `/\`)
}

// NewUploads names a folder of uploads after a fresh id.
func NewUploads(id string) string { return uploadsPrefix + id }

// Uploads is a folder of resumes that lives in the store, so that a backup holds it. It has no subfolders.
type Uploads struct {
	Store  *store.Store
	Folder string
}

// List implements workspace.Files.
func (u Uploads) List(ctx context.Context, _ string) ([]workspace.Entry, error) {
	files, err := u.Store.Uploads(ctx, u.Folder)
	entries := make([]workspace.Entry, len(files))
	for i, f := range files {
		entries[i] = workspace.Entry{Path: f.Path, Size: f.Size, ModifiedAt: f.UploadedAt}
	}
	return entries, err
}

// Read implements workspace.Files.
func (u Uploads) Read(ctx context.Context, name string) ([]byte, error) {
	return u.Store.UploadData(ctx, u.Folder, name)
}

// Write implements workspace.Files. Only AddUploads puts a file here.
func (u Uploads) Write(context.Context, string, []byte) error {
	return job.Errorf(job.InvalidArgument, "the review's resumes are uploads, which have no folder to write in")
}

// Location implements workspace.Files.
func (u Uploads) Location() string { return u.Folder }

// Close implements workspace.Files.
func (u Uploads) Close() error { return nil }

// AddUploads stores files in the review's folder of uploads, and the review with them, so that an interrupted screening
// leaves no file that nothing leads to. If another review uses that folder, this one first gets a copy named spare.
// It warns of each file that it refuses, and fails if it takes none.
func (v *Review) AddUploads(ctx context.Context, st *store.Store, files iter.Seq[Member], spare string, now time.Time) (warnings []message.Message, err error) {
	if !IsUploads(v.Folder) {
		return nil, job.Errorf(job.InvalidArgument, "this review's resumes are in %s", v.Folder).
			WithHint("Put the files there, and screen the folder again.")
	}
	err = st.Write(ctx, func(tx *store.Tx) error {
		folder, err := v.ownFolder(ctx, tx, spare)
		if err != nil {
			return err
		}
		if warnings, err = putUploads(ctx, tx, folder, files); err != nil {
			return err
		}
		return v.update(ctx, tx, now, func(latest *Review) { latest.Folder = folder })
	})
	return warnings, err
}

func (v *Review) ownFolder(ctx context.Context, tx *store.Tx, spare string) (string, error) {
	reviews, err := Reviews(ctx, &tx.Reader, "", -1)
	if err != nil || !slices.ContainsFunc(reviews, func(other *Review) bool { return other.ID != v.ID && other.Folder == v.Folder }) {
		return v.Folder, err
	}
	return spare, tx.CopyUploads(ctx, v.Folder, spare)
}

func putUploads(ctx context.Context, tx *store.Tx, folder string, files iter.Seq[Member]) (warnings []message.Message, err error) {
	stored, err := tx.Uploads(ctx, folder)
	if err != nil {
		return nil, err
	}
	idByName := map[string]string{}
	for _, f := range stored {
		idByName[f.Path] = f.FileID
	}
	// The real clock, as for a file on disk: of a person's resumes, the one uploaded last is scored.
	at := time.Now().UTC().Format(time.RFC3339Nano)
	refusal := job.Errorf(job.InvalidArgument, "the ZIP holds no file").WithHint("Choose the resumes themselves.")
	taken := 0
	for file := range files {
		if file.Err == nil && IsArchive(file.Path) {
			file.Err = job.Errorf(job.UnsupportedFormat, "%s is a ZIP inside a ZIP", file.Path).WithHint("Upload it on its own.")
		}
		if file.Err != nil {
			refusal = job.AsError(file.Err)
			warnings = append(warnings, refusal.WithItsHint())
			continue
		}
		id := ResumeID(file.Data)
		name := freeName(file.Path, id, idByName)
		idByName[name] = id
		if err := tx.PutUpload(ctx, folder, store.Upload{Path: name, FileID: id, UploadedAt: at}, file.Data); err != nil {
			return nil, err
		}
		// Whoever uploads a forgotten resume again wants it read again.
		if err := tx.MarkForgotten(ctx, id, false); err != nil {
			return nil, err
		}
		taken++
	}
	if taken == 0 {
		return nil, refusal
	}
	return warnings, nil
}

// freeName is the last part of an upload's name, safe to save under, and numbered if another file has that name.
func freeName(given, id string, idByName map[string]string) string {
	const longestEnding, longestStem = 12, 120
	safe := func(r rune) rune {
		if strings.ContainsRune("<>:\"|?*\n\t", r) {
			return '_'
		}
		return r
	}
	base := strings.Trim(strings.Map(safe, path.Base(strings.ReplaceAll(given, `\`, "/"))), " ./")
	ending := words.Clip(path.Ext(base), longestEnding)
	stem := words.Clip(strings.TrimSuffix(base, ending), longestStem)
	if stem == "" {
		stem = "resume"
	}
	name := stem + ending
	for n := 2; idByName[name] != "" && idByName[name] != id; n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, ending)
	}
	return name
}
