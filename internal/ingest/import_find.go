package ingest

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"jobsift/internal/job"
	"jobsift/internal/message"
)

// File is something to import: a file on disk, or a stream with a name.
type File struct {
	Name string
	// Body, if set, is read instead of the file at Name.
	Body io.Reader
	// Size is 0 where it is unknown.
	Size int64
	// Found marks a file that was not named, but lay in a folder.
	Found    bool
	modified time.Time
}

// provenance counts a time in the future as now, so that one wrong clock cannot make every later file older.
func (f File) provenance(now time.Time) provenance {
	path, err := filepath.Abs(f.Name)
	if f.Body != nil || err != nil {
		return provenance{}
	}
	if f.modified.After(now.Add(24 * time.Hour)) {
		f.modified = now
	}
	return provenance{AsOf: f.modified.UTC(), Path: xxhash.Sum64String(path)}
}

// Find gives the files at paths, newest first, because the first of two records with one identity stands.
func Find(paths []string) ([]File, error) {
	var files []File
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, FileError(path, err)
		}
		if !info.IsDir() {
			files = append(files, File{Name: path, Size: info.Size(), modified: info.ModTime()})
			continue
		}
		found := walk(path)
		if len(found) == 0 {
			return nil, job.Errorf(job.NotFound, "%s: the folder holds no files", path).WithHint("Give a folder of exports, or a file.")
		}
		slices.SortStableFunc(found, func(a, b File) int { return b.modified.Compare(a.modified) })
		files = append(files, found...)
	}
	// Files of about one age keep the order in which they were named.
	for i := 1; i < len(files); i++ {
		for at := i; at > 0 && files[at].modified.Sub(files[at-1].modified) > sameAge; at-- {
			files[at], files[at-1] = files[at-1], files[at]
		}
	}
	return files, nil
}

// walk lists a folder's files by name, without hidden ones, Office's lock files and links to folders.
// What cannot be listed is given as a file, so that reading it reports why.
func walk(folder string) (files []File) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return []File{{Name: folder, Found: true}}
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch info, err := os.Stat(path); {
		case strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$") || entry.Name() == "__MACOSX":
		case entry.IsDir():
			files = append(files, walk(path)...)
		case err != nil:
			files = append(files, File{Name: path, Found: true})
		case info.Mode().IsRegular():
			files = append(files, File{Name: path, Found: true, Size: info.Size(), modified: info.ModTime()})
		}
	}
	return files
}

// FileError gives a failure to read a file its name and a code.
func FileError(name string, err error) *job.Error {
	switch failure, isPath := errors.AsType[*fs.PathError](err); {
	case errors.Is(err, fs.ErrNotExist):
		return job.Errorf(job.NotFound, "%s: there is no such file or folder", name).WithHint("Check the path; - reads standard input.")
	case errors.Is(err, fs.ErrPermission):
		return job.Errorf(job.PermissionDenied, "%s: it may not be read", name).WithHint("Check its permissions.")
	case isPath:
		return job.Errorf(job.InvalidArgument, "%s: %w", name, failure.Err).WithHint("Check that it is a file that can be read.")
	}
	coded := *job.AsError(err)
	coded.Message = message.New("%s: %s", name, coded.Message)
	return &coded
}
