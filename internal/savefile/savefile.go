// Package savefile is the one way in which jobsift writes a file: whole or not at all, flushed to the disk, readable
// by its owner alone, and over an existing file only when the caller says so.
package savefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"jobsift/internal/job"
	"jobsift/internal/message"
)

// ErrExists is inside the error for a file that is there already and may not be replaced.
var ErrExists = errors.New("already exists")

// Options say what a write may replace.
type Options struct {
	// Replace allows an existing file to be replaced.
	Replace bool
	// Protected files are never replaced, under any name: the store, the settings and the inputs of the command.
	// The side files that SQLite keeps beside each are protected with it.
	Protected []string
}

// Write saves data as the file at path.
func Write(path string, data []byte, options Options) error {
	return Stream(path, options, From(data))
}

// From gives the function that fills a file with data.
func From(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Stream saves what fill writes as the file at path. If fill fails, or the program is killed, path stays as it was.
// A link is followed, and a pipe or a device such as /dev/stdout is written to directly.
func Stream(path string, options Options, fill func(io.Writer) error) error {
	if err := Check(path, options); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return explain(path, fillDevice(path, fill))
	}
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	folder, err := os.OpenRoot(filepath.Dir(target))
	if err != nil {
		return explain(path, err)
	}
	defer func() { _ = folder.Close() }()
	return explain(path, InFolder(folder, filepath.Base(target), options.Replace, fill))
}

// Check gives the refusal that a write to path would meet, so that a command can ask or stop before it does its work.
func Check(path string, options Options) error {
	for _, protected := range options.Protected {
		if protected != "" && isOrBelongsTo(path, protected) {
			return job.Errorf(job.InvalidArgument, "%s is the store, the settings or an input of this command", path).
				WithHint("It was not changed. Choose another name.")
		}
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		_, err = os.Stat(filepath.Dir(path))
		return explain(path, err)
	case err != nil:
		return explain(path, err)
	case info.IsDir():
		return job.Errorf(job.InvalidArgument, "%s is a folder", path).WithHint("Name a file in it.")
	case info.Mode().IsRegular() && !options.Replace:
		return explain(path, fs.ErrExist)
	}
	return nil
}

// isOrBelongsTo opens neither file: closing any descriptor of a store releases the locks that SQLite holds on it.
func isOrBelongsTo(path, protected string) bool {
	if resolved, err := filepath.EvalSymlinks(protected); err == nil {
		protected = resolved
	}
	sameFolder := sameFile(filepath.Dir(path), filepath.Dir(protected))
	for _, ending := range []string{"", "-wal", "-shm", "-journal", ".lock"} {
		if sameFile(path, protected+ending) || sameFolder && filepath.Base(path) == filepath.Base(protected)+ending {
			return true
		}
	}
	return false
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

func fillDevice(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}

// explain codes a failure of the file system. Any other error, and nil, come back as they are.
func explain(path string, err error) error {
	var number syscall.Errno
	switch {
	case errors.Is(err, fs.ErrExist):
		return job.Errorf(job.InvalidArgument, "%s %w", path, ErrExists).
			WithHint("It was not changed. Choose another name, or replace it with %s.", message.Argument("force", ""))
	case !errors.As(err, &number):
		return err
	case errors.Is(err, fs.ErrNotExist) || number == syscall.ENOTDIR:
		return job.Errorf(job.InvalidArgument, "cannot write %s: there is no folder %s", path, filepath.Dir(path)).
			WithHint("Make the folder, or name a file in one that exists.")
	case errors.Is(err, fs.ErrPermission) || number == syscall.EROFS:
		return job.Errorf(job.PermissionDenied, "cannot write %s: %w", path, number).WithHint("Name a file in a folder that you can write to.")
	}
	return job.Errorf(job.StoreUnavailable, "cannot write %s: %w", path, number).
		WithHint("Nothing was changed. Check the name and the disk's free space, then try again.")
}
