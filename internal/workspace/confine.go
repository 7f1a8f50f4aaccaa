package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// Clean gives a path as listings spell it. An absolute path is accepted when it lies inside the folder.
func (f *Folder) Clean(name string) (string, error) {
	if strings.ContainsRune(name, 0) || len(name) > 4096 {
		return "", job.Errorf(job.InvalidArgument, "%s is not a path", quoted(name)).WithHint("Take paths from a listing of the folder.")
	}
	local := filepath.Clean(filepath.FromSlash(name))
	for _, root := range f.spellings {
		if inside, err := filepath.Rel(root, local); filepath.IsAbs(local) && err == nil && filepath.IsLocal(inside) {
			local = inside
		}
	}
	if !filepath.IsLocal(local) {
		return "", escapeError(name)
	}
	local = filepath.ToSlash(local)
	if slices.ContainsFunc(strings.Split(local, "/"), hidden) {
		return "", hiddenError(name)
	}
	return local, nil
}

func hidden(name string) bool { return name != "." && strings.HasPrefix(name, ".") }

// checkTarget refuses a path that reaches a hidden file or folder by way of a link.
func (f *Folder) checkTarget(name string) error {
	target, err := filepath.EvalSymlinks(filepath.Join(f.Location(), name))
	if err != nil {
		return explain(name, err)
	}
	if slices.ContainsFunc(strings.Split(filepath.ToSlash(strings.TrimPrefix(target, f.Location())), "/"), hidden) {
		return hiddenError(name)
	}
	return nil
}

// stat is the gate of every access. It never opens the file: closing any descriptor of the
// store would release the locks that SQLite holds on it.
func (f *Folder) stat(name string) (string, fs.FileInfo, error) {
	name, err := f.Clean(name)
	if err != nil {
		return "", nil, err
	}
	info, err := f.root.Stat(name)
	parent, _ := f.root.Stat(path.Dir(name))
	if f.privateFiles().holds(parent, path.Base(name), info) {
		return name, nil, privateError(name)
	}
	if err != nil {
		return name, nil, explain(name, err)
	}
	return name, info, f.checkTarget(name)
}

// sideFiles are the endings of a private file and of those that SQLite and the store keep beside it.
var sideFiles = []string{"", "-wal", "-shm", "-journal", ".lock"}

// privateFile is known by identity where it exists, which links cannot disguise, and by folder and name where it does not yet.
type privateFile struct {
	folder, self fs.FileInfo
	name         string
}

type privateFiles []privateFile

func (f *Folder) privateFiles() privateFiles {
	var files privateFiles
	for _, name := range f.private {
		folder, _ := os.Stat(filepath.Dir(name))
		for _, ending := range sideFiles {
			self, _ := os.Stat(name + ending)
			files = append(files, privateFile{folder, self, filepath.Base(name) + ending})
		}
	}
	return files
}

func (files privateFiles) holds(parent fs.FileInfo, name string, info fs.FileInfo) bool {
	return slices.ContainsFunc(files, func(file privateFile) bool {
		return os.SameFile(info, file.self) || strings.EqualFold(name, file.name) && os.SameFile(parent, file.folder)
	})
}

func checkRegular(name string, info fs.FileInfo) error {
	switch {
	case info.IsDir():
		return job.Errorf(job.InvalidArgument, "%s is a folder", quoted(name)).WithHint("List it, and name one of its files.")
	case !info.Mode().IsRegular():
		return job.Errorf(job.UnsupportedFormat, "%s is not an ordinary file", quoted(name)).WithHint("Pipes, sockets and devices are never opened.")
	}
	return nil
}

func hiddenError(name string) error {
	return job.Errorf(job.PermissionDenied, "%s is hidden, or leads to what is", quoted(name)).
		WithHint("Files and folders whose names begin with a dot hold settings and keys, and are out of reach.")
}

func privateError(name string) error {
	return job.Errorf(job.PermissionDenied, "%s is a database or jobsift's settings", quoted(name)).WithHint("The file tools never read or write those. Choose another path.")
}

func escapeError(name string) error {
	return job.Errorf(job.PermissionDenied, "%s leads outside the folder", quoted(name)).
		WithHint("Give a path relative to the folder. A symbolic link is followed only if it is relative and stays inside.")
}

// explain codes a failure of the file system, naming the path as the caller knows it.
func explain(name string, err error) error {
	err = cause(err)
	switch {
	case strings.Contains(err.Error(), "escapes from parent"): // os does not export this error
		return escapeError(name)
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return job.Errorf(job.NotFound, "there is no file or folder %s", quoted(name)).WithHint("Take paths from a listing of the folder.")
	case errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS):
		return job.Errorf(job.PermissionDenied, "%s: %w", quoted(name), err).WithHint("Check the permissions of the file and its folder.")
	case errors.Is(err, syscall.ELOOP) || errors.Is(err, syscall.ENAMETOOLONG):
		return job.Errorf(job.InvalidArgument, "%s: %w", quoted(name), err).WithHint("Choose another path.")
	}
	return job.Errorf(job.SourceUnavailable, "%s: %w", quoted(name), err).WithHint("Check the disk and its free space, then try again.").WithRetry()
}

func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

func quoted(name string) string { return strconv.Quote(words.Clip(name, 200)) }
