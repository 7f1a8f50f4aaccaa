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
	"unicode"

	"golang.org/x/sync/errgroup"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/resume"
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
	pending   []indexedFile
	files     []store.ResumeFile
	read      int
	// archives are the ZIPs whose stand-in rows go once all is stored.
	archives []string
}

// indexedFile is a file that waits to be stored. It has facts if its resume is new.
type indexedFile struct {
	store.ResumeFile
	facts *facts
	text  string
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
			Stamp: fmt.Sprint(factsVersion, " ", entry.Size, " ", entry.ModifiedAt),
		}
		known := bySource[entry.Path]
		changed := slices.ContainsFunc(known, func(k store.ResumeFile) bool { return k.Stamp != f.Stamp })
		switch {
		case isLitter(entry.Path) || working.Err() != nil:
		case len(known) > 0 && !x.Reread && entry.Problem == "" && !changed:
			unchanged = append(unchanged, known...)
		default:
			x.Report.Send(job.Progress{Kind: "progress", Message: "reading resumes", Done: int64(i), Total: int64(len(entries))})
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
	return strings.HasPrefix(base, ".") || strings.HasPrefix(base, "~$") || strings.Contains(name, "__MACOSX/") ||
		strings.EqualFold(base, "Thumbs.db") || strings.EqualFold(base, "desktop.ini") || IsLog(base)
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
func failed(f store.ResumeFile, err error) indexedFile {
	f.ResumeID = ""
	f.Problem = job.AsError(err)
	if f.Problem.Code != job.UnsupportedFormat && f.Problem.Code != job.InvalidArgument {
		f.Stamp = ""
	}
	return indexedFile{ResumeFile: f}
}

func (x *Indexer) readFile(ctx context.Context, f store.ResumeFile, data []byte) error {
	f.ResumeID = ResumeID(data)
	if slices.Contains(x.forgotten, f.ResumeID) {
		x.mu.Lock()
		defer x.mu.Unlock()
		// Its name may be the person's, so it is reported but not stored.
		x.files = append(x.files, failed(f, job.Errorf(job.PermissionDenied, "%s is the resume of a person who was forgotten", f.Path).
			WithHint("Delete the file, or read it again with %s.", message.Argument("reread", ""))).ResumeFile)
		return nil
	}
	if known, err := x.Store.HasResume(ctx, f.ResumeID, factsVersion); err != nil || known && !x.Reread {
		return cmp.Or(err, x.keep(ctx, indexedFile{ResumeFile: f}))
	}
	d, err := document.Read(ctx, f.Path, data)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return x.keep(ctx, failed(f, err))
	}
	read := readFacts(d.Text, d.Findings, nil)
	if err := checkIsResume(f.Path, d, read.Career); err != nil {
		return x.keep(ctx, failed(f, err))
	}
	return x.keep(ctx, indexedFile{f, read, d.Text})
}

func checkIsResume(name string, d document.Document, career job.Career) error {
	const formats = "Resumes are PDF, DOCX, ODT, RTF, HTML, Markdown, text or JSON Resume."
	if err := resume.Check(name, d, career); err != nil {
		return job.AsError(err).WithHint(formats)
	}
	switch {
	case d.Format == document.Text && path.Ext(name) != "" && !document.Supported(name):
		return job.Errorf(job.UnsupportedFormat, "%s is not a resume", name).WithHint(formats)
	case !strings.ContainsFunc(d.Text, unicode.IsLetter):
		return job.Errorf(job.UnsupportedFormat, "%s has no text", name).WithHint("Ask for the resume again.")
	}
	return nil
}
