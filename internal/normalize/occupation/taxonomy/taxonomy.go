// Package taxonomy reads O*NET and ESCO as their publishers ship them: a folder, a zip archive or single files.
package taxonomy

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/words"
)

// The kinds of taxonomy.
const (
	ONET = "onet"
	ESCO = "esco"
)

// Edition is one taxonomy in one language.
type Edition struct {
	// Name is "onet", or "esco-" and the language.
	Name, Kind string
	Concepts   []occupation.Concept
}

// Titles counts the edition's titles.
func (e *Edition) Titles() (n int) {
	for _, c := range e.Concepts {
		n += len(c.Titles)
	}
	return n
}

// Skip is a row that could not be read.
type Skip struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

const (
	// maxFile is the most that one file may unpack to; the publishers' largest useful one has 4 MB.
	maxFile = 64 << 20
	// maxArchive is the largest archive that is read from a stream.
	maxArchive = 256 << 20
	maxEntries = 10_000
	maxSkips   = 20
	whereToGet = "Give O*NET's database (Excel or text, from onetcenter.org) or ESCO's classification (CSV, from esco.ec.europa.eu): the folder or the zip file."
)

// Reader gathers editions from any number of paths and streams. The zero value is ready.
type Reader struct {
	// Report hears of each file.
	Report job.Reporter
	// Skipped counts the rows that could not be read, and Skips lists the first.
	Skipped int
	Skips   []Skip

	editions []*builder
}

// Editions gives what was read, or an error if that is nothing.
func (r *Reader) Editions() ([]Edition, error) {
	var editions []Edition
	for _, b := range r.editions {
		b.Concepts = slices.DeleteFunc(b.Concepts, func(c occupation.Concept) bool { return len(c.Titles) == 0 })
		if len(b.Concepts) > occupation.MaxConcepts {
			return nil, job.Errorf(job.TooLarge, "%s has more than %d occupations", b.Name, occupation.MaxConcepts).WithHint(whereToGet)
		}
		if len(b.Concepts) > 0 {
			editions = append(editions, b.Edition)
		}
	}
	switch {
	case len(editions) > 0:
		return editions, nil
	case len(r.Skips) > 0:
		first := r.Skips[0]
		return nil, job.Errorf(job.InvalidArgument, "no occupation could be read; %s, line %d: %s", first.File, first.Line, first.Reason).WithHint("Download the files again.")
	}
	return nil, job.Errorf(job.UnsupportedFormat, "no occupations of O*NET or ESCO were found").WithHint(whereToGet)
}

// ReadPath reads a folder, a zip archive or one file.
func (r *Reader) ReadPath(ctx context.Context, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return failure(name, err)
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return r.readFolder(ctx, os.DirFS(name), true)
	}
	return r.ReadStream(ctx, filepath.Base(name), file)
}

// ReadStream reads a zip archive or one file, recognised by its content.
func (r *Reader) ReadStream(ctx context.Context, name string, body io.Reader) error {
	content, err := io.ReadAll(io.LimitReader(body, maxArchive+1))
	if err != nil {
		return failure(name, err)
	}
	if len(content) > maxArchive {
		return job.Errorf(job.TooLarge, "%s is larger than %d MB", name, maxArchive>>20).WithHint("Unpack it and give the folder.")
	}
	if archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content))); err == nil &&
		!slices.ContainsFunc(archive.File, func(f *zip.File) bool { return strings.HasPrefix(f.Name, "xl/") }) {
		return r.readFolder(ctx, archive, false)
	}
	return failure(name, r.readFile(ctx, name, bytes.NewReader(content)))
}

// readFolder reads the files whose names the publishers use; a full download has dozens of others, some very large.
func (r *Reader) readFolder(ctx context.Context, folder fs.FS, archives bool) error {
	entries := 0
	return fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		base := path.Base(name)
		hidden := name != "." && (base[0] == '.' || base[0] == '~' || base == "__MACOSX")
		archive := archives && strings.EqualFold(path.Ext(base), ".zip")
		switch entries++; {
		case err != nil:
			return failure(name, err)
		case entries > maxEntries:
			return job.Errorf(job.TooLarge, "the folder holds more than %d files", maxEntries).WithHint(whereToGet)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir() || !archive && !isPublished(base):
			return ctx.Err()
		}
		file, err := folder.Open(name)
		if err != nil {
			return failure(name, err)
		}
		defer func() { _ = file.Close() }()
		if archive {
			return r.ReadStream(ctx, base, file)
		}
		return failure(name, r.readFile(ctx, base, &bounded{file, maxFile}))
	})
}

func isPublished(name string) bool {
	extension := strings.ToLower(path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")))
	if !slices.Contains([]string{".csv", ".tsv", ".txt", ".xlsx"}, extension) {
		return false
	}
	key := words.Key(name)
	return slices.ContainsFunc([]string{"occupations", "occupation data", "alternate titles", "job titles", "sample of reported titles", "related occupations", "technology skills", "software skills"},
		func(published string) bool { return strings.HasPrefix(key, published+" ") })
}

// bounded fails where io.LimitReader would pass for the end of the file.
type bounded struct {
	io.Reader
	left int
}

func (b *bounded) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	b.left -= n
	if b.left < 0 {
		return 0, job.Errorf(job.TooLarge, "it is larger than %d MB", maxFile>>20).WithHint(whereToGet)
	}
	return n, err
}

// failure names the file in an error, and gives the error a code.
func failure(name string, err error) error {
	var coded *job.Error
	switch {
	case err == nil, errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return err
	case errors.As(err, &coded) && coded.Code != job.UnsupportedFormat:
		return job.Errorf(coded.Code, "%s: %w", name, err).WithHint("%s", coded.Hint)
	case coded != nil:
		return job.Errorf(job.UnsupportedFormat, "%s: %w", name, err).WithHint(whereToGet)
	case errors.Is(err, fs.ErrNotExist):
		return job.Errorf(job.NotFound, "there is no file or folder %s", name).WithHint(whereToGet)
	case errors.Is(err, fs.ErrPermission):
		return job.Errorf(job.PermissionDenied, "%s may not be read", name).WithHint("Check its permissions.")
	}
	return job.Errorf(job.InvalidArgument, "%s cannot be read: %w", name, err).WithHint("Download or copy it again.")
}
