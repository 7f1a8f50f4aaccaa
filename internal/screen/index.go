package screen

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store"
	"jobsift/internal/workspace"
)

// batchFiles is how many files are stored at a time, and so the most that an interruption loses.
const batchFiles = 100

// Indexer brings the store up to date with a folder of resumes.
type Indexer struct {
	Store *store.Store
	Files workspace.Files
	// Reread reads every file again, the forgotten ones too.
	Reread bool
	Report job.Reporter

	forgotten []string
	mu        sync.Mutex
	pending   []reading
	files     []store.ResumeFile
	read      int
	// archives are the ZIPs whose stand-in rows go once all is stored.
	archives []string
}

// reading is a file that waits to be stored. It has a sketch if its resume is new.
type reading struct {
	store.ResumeFile
	sketch []byte
	text   string
}

// ResumeID names a resume by its file's bytes.
func ResumeID(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:6])
}

// FilesIn gives the indexed files in and below a folder's dir.
func FilesIn(ctx context.Context, st *store.Reader, folder, dir string) ([]store.ResumeFile, error) {
	files, err := st.ResumeFiles(ctx, folder)
	return slices.DeleteFunc(files, func(f store.ResumeFile) bool {
		return dir != "." && f.Source != dir && !strings.HasPrefix(f.Source, dir+"/")
	}), err
}

// Index reads the files in and below dir that are new or changed, and drops those that are gone. It gives all the
// files, and how many of them it read. A file that cannot be read stops nothing.
func (x *Indexer) Index(ctx context.Context, dir string) (files []store.ResumeFile, read int, err error) {
	entries, err := x.Files.List(ctx, dir)
	if err != nil {
		return nil, 0, err
	}
	before, err := FilesIn(ctx, &x.Store.Reader, x.Files.Location(), dir)
	if err == nil && !x.Reread {
		x.forgotten, err = x.Store.ForgottenResumes(ctx)
	}
	if err != nil {
		return nil, 0, err
	}
	bySource := map[string][]store.ResumeFile{}
	for _, f := range before {
		bySource[f.Source] = append(bySource[f.Source], f)
	}
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(2 * runtime.GOMAXPROCS(0))
	var unchanged []store.ResumeFile
	for i, entry := range entries {
		f := store.ResumeFile{
			Folder: x.Files.Location(), Path: entry.Path, Source: entry.Path, ModifiedAt: entry.ModifiedAt,
			Stamp: fmt.Sprint(version, " ", entry.Size, " ", entry.ModifiedAt),
		}
		switch known := bySource[entry.Path]; {
		case isLitter(entry.Path) || working.Err() != nil:
		case len(known) > 0 && !x.Reread && entry.Problem == "" && !slices.ContainsFunc(known, func(k store.ResumeFile) bool { return k.Stamp != f.Stamp }):
			unchanged = append(unchanged, known...)
		default:
			x.Report.Send(job.Progress{Kind: "progress", Message: "reading " + entry.Path, Done: int64(i), Total: int64(len(entries))})
			group.Go(func() error { return x.readSource(working, f, entry) })
		}
	}
	if err := group.Wait(); err != nil || ctx.Err() != nil {
		return nil, 0, cmp.Or(err, ctx.Err())
	}
	files = append(x.files, unchanged...)
	slices.SortFunc(files, func(a, b store.ResumeFile) int { return strings.Compare(a.Path, b.Path) })
	return files, x.read, x.finish(ctx, before, files)
}

// isLitter reports whether a file is one that programs leave among documents, a review's own log included.
func isLitter(name string) bool {
	base := path.Base(name)
	return strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$") || strings.Contains(name, "__MACOSX/") || strings.EqualFold(base, "Thumbs.db") ||
		strings.EqualFold(base, "desktop.ini") || IsLog(base)
}

func (x *Indexer) readSource(ctx context.Context, f store.ResumeFile, entry workspace.Entry) error {
	if entry.Problem != "" {
		return x.keep(ctx, failed(f, job.Errorf(job.PermissionDenied, "%s", entry.Problem)))
	}
	data, err := x.Files.Read(ctx, f.Path)
	if err != nil {
		if failure := job.AsError(err); ctx.Err() != nil || failure.Code == job.SourceUnavailable {
			return err
		}
		return x.keep(ctx, failed(f, err))
	}
	if !IsArchive(f.Path) {
		return x.readFile(ctx, f, data)
	}
	return x.readArchive(ctx, f, data)
}

// failed records why a file was not assessed. Only a fault of the content holds until the file changes.
func failed(f store.ResumeFile, err error) reading {
	if f.ResumeID, f.Problem = "", job.AsError(err); f.Problem.Code != job.UnsupportedFormat {
		f.Stamp = ""
	}
	return reading{ResumeFile: f}
}

func (x *Indexer) readFile(ctx context.Context, f store.ResumeFile, data []byte) error {
	if f.ResumeID = ResumeID(data); slices.Contains(x.forgotten, f.ResumeID) {
		x.mu.Lock()
		defer x.mu.Unlock()
		// Its name may be the person's, so it is reported but not stored.
		x.files = append(x.files, failed(f, job.Errorf(job.PermissionDenied, "%s is the resume of a person who was forgotten", f.Path).
			WithHint("Delete the file, or read it again with %s.", message.Argument("reread", ""))).ResumeFile)
		return nil
	}
	if known, err := x.Store.HasResume(ctx, f.ResumeID, version); err != nil || known && !x.Reread {
		return cmp.Or(err, x.keep(ctx, reading{ResumeFile: f}))
	}
	d, err := document.Read(ctx, f.Path, data)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
	case d.Format == document.Text && path.Ext(f.Path) != "" && (!document.Supported(f.Path) || strings.EqualFold(path.Ext(f.Path), ".json")):
		err = job.Errorf(job.UnsupportedFormat, "%s is not a resume", f.Path).WithHint("Resumes are PDF, DOCX, ODT, RTF, HTML, Markdown, text or JSON Resume.")
	case len(textTerms(d.Text[:min(len(d.Text), 1000)])) == 0:
		err = job.Errorf(job.UnsupportedFormat, "%s has no text", f.Path).WithHint("Ask for the resume again.")
	}
	if err != nil {
		return x.keep(ctx, failed(f, err))
	}
	return x.keep(ctx, reading{f, sketchOf(d, nil).encode(), d.Text})
}

func (x *Indexer) keep(ctx context.Context, r reading) error {
	x.mu.Lock()
	x.pending, x.files, x.read = append(x.pending, r), append(x.files, r.ResumeFile), x.read+1
	var batch []reading
	if len(x.pending) >= batchFiles {
		batch, x.pending = x.pending, nil
	}
	x.mu.Unlock()
	if batch == nil {
		return nil
	}
	return x.Store.Write(ctx, func(tx *store.Tx) error { return put(ctx, tx, batch) })
}

func put(ctx context.Context, tx *store.Tx, batch []reading) error {
	for _, r := range batch {
		if r.sketch != nil {
			if err := cmp.Or(tx.PutResume(ctx, r.ResumeID, version, r.sketch, r.text), tx.MarkForgotten(ctx, r.ResumeID, false)); err != nil {
				return err
			}
		}
		if err := tx.PutResumeFile(ctx, r.ResumeFile); err != nil {
			return err
		}
	}
	return nil
}

// finish stores the last batch, and drops the files that are gone with the resumes that only they held.
func (x *Indexer) finish(ctx context.Context, before, now []store.ResumeFile) error {
	present := make(map[string]bool, len(now))
	for _, f := range now {
		present[f.Path] = true
	}
	gone := x.archives
	for _, f := range before {
		if !present[f.Path] {
			gone = append(gone, f.Path)
		}
	}
	if x.read == 0 && len(gone) == 0 {
		return nil
	}
	return x.Store.Write(ctx, func(tx *store.Tx) error {
		err := put(ctx, tx, x.pending)
		for i := 0; err == nil && i < len(gone); i++ {
			err = tx.DeleteResumeFile(ctx, x.Files.Location(), gone[i])
		}
		return cmp.Or(err, dropUnfiled(ctx, tx))
	})
}

// dropUnfiled removes the resumes that no file holds any longer.
func dropUnfiled(ctx context.Context, tx *store.Tx) error {
	unfiled, err := tx.UnfiledResumes(ctx)
	if err != nil || len(unfiled) == 0 {
		return err
	}
	for _, id := range unfiled {
		if _, err := tx.DeleteResume(ctx, id); err != nil {
			return err
		}
	}
	reviews, err := Reviews(ctx, &tx.Reader, "", -1)
	for _, v := range reviews {
		if v.unlink(unfiled) {
			err = cmp.Or(err, v.save(ctx, tx))
		}
	}
	return err
}
