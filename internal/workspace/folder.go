package workspace

import (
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
	"time"

	"jobsift/internal/job"
	"jobsift/internal/savefile"
)

// Folder is a folder on this machine. No path and no symbolic link leads out of it.
type Folder struct {
	root *os.Root
	// spellings holds the folder's absolute path, as given and with links resolved.
	spellings []string
	private   []string
}

// Open confines a Folder to dir. The private files, such as the store and the settings, stay out of reach even inside it.
func Open(dir string, private ...string) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		code := job.InvalidArgument
		if errors.Is(err, fs.ErrNotExist) {
			code = job.NotFound
		} else if errors.Is(err, fs.ErrPermission) {
			code = job.PermissionDenied
		}
		return nil, job.Errorf(code, "cannot open the folder %s: %w", dir, cause(err)).WithHint("Name a folder that exists and that you can read.")
	}
	f := &Folder{root: root, spellings: spellings(dir)}
	for _, file := range private {
		f.private = append(f.private, spellings(file)...)
	}
	return f, nil
}

// Location is the folder's absolute path, with links resolved.
func (f *Folder) Location() string { return f.spellings[len(f.spellings)-1] }

// Close releases the folder.
func (f *Folder) Close() error { return f.root.Close() }

// List implements Files. Links to files are followed; links to folders are not, as they may loop.
func (f *Folder) List(ctx context.Context, dir string) ([]Entry, error) {
	dir, info, err := f.stat(dir)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []Entry{entryOf(dir, info, checkRegular(dir, info))}, nil
	}
	entries := []Entry{}
	if err := f.walk(ctx, dir, f.privateFiles(), &entries); err != nil {
		return nil, err
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return entries, nil
}

func (f *Folder) walk(ctx context.Context, dir string, private privateFiles, entries *[]Entry) error {
	folder, err := f.root.Open(dir)
	if err != nil {
		return explain(dir, err)
	}
	children, err := folder.Readdirnames(-1)
	parent, statErr := folder.Stat()
	if err = errors.Join(err, statErr, folder.Close()); err != nil {
		return explain(dir, err)
	}
	for _, child := range children {
		if err := ctx.Err(); err != nil {
			return err
		}
		name := path.Join(dir, child)
		info, err := f.root.Lstat(name)
		if err != nil || hidden(child) {
			continue // a file may vanish during the walk
		}
		if info.IsDir() {
			if err = f.walk(ctx, name, private, entries); err == nil {
				continue
			} else if ctx.Err() != nil || job.HasCode(err, job.TooLarge) {
				return err
			}
		} else if info.Mode()&fs.ModeSymlink != 0 {
			if target, failure := f.root.Stat(name); failure != nil {
				err = explain(name, failure)
			} else {
				info = target
				err = f.checkTarget(name)
			}
		}
		if private.holds(parent, child, info) {
			continue
		}
		if err == nil {
			err = checkRegular(name, info)
		}
		*entries = append(*entries, entryOf(name, info, err))
		if len(*entries) > MaxEntries {
			return job.Errorf(job.TooLarge, "the folder holds more than %d files", MaxEntries).WithHint("Name a folder further down.")
		}
	}
	return nil
}

func entryOf(name string, info fs.FileInfo, problem error) Entry {
	entry := Entry{Path: name, Size: info.Size(), ModifiedAt: info.ModTime().UTC().Format(time.RFC3339Nano)}
	if problem != nil {
		entry.Size = 0
		entry.Problem = problem.Error()
	}
	return entry
}

// Stat describes one file.
func (f *Folder) Stat(name string) (Entry, error) {
	name, info, err := f.stat(name)
	if err == nil {
		err = checkRegular(name, info)
	}
	if err != nil {
		return Entry{}, err
	}
	return entryOf(name, info, nil), nil
}

// Read implements Files.
func (f *Folder) Read(_ context.Context, name string) ([]byte, error) {
	data, _, err := f.ReadPart(name, 0, MaxRead)
	return data, err
}

// ReadPart gives at most length of a file's bytes, from offset on.
func (f *Folder) ReadPart(name string, offset, length int64) ([]byte, Entry, error) {
	entry, err := f.Stat(name)
	if err != nil {
		return nil, entry, err
	}
	if entry.Size > MaxRead {
		return nil, entry, job.Errorf(job.TooLarge, "%s has %d MB; the most is %d", quoted(entry.Path), entry.Size>>20, MaxRead>>20).WithHint("Split the file, or unpack it into the folder.")
	}
	file, err := f.root.Open(entry.Path)
	if err != nil {
		return nil, entry, explain(entry.Path, err)
	}
	defer func() { _ = file.Close() }()
	if isDatabase(file) {
		return nil, entry, privateError(entry.Path)
	}
	data, err := io.ReadAll(io.NewSectionReader(file, offset, length))
	if err != nil {
		return nil, entry, explain(entry.Path, err)
	}
	return data, entry, nil
}

// isDatabase finds the copies and backups of a store, which hold all that the store does.
func isDatabase(file io.ReaderAt) bool {
	magic := []byte("SQLite format 3\x00")
	head := make([]byte, len(magic))
	n, _ := file.ReadAt(head, 0)
	return bytes.Equal(head[:n], magic)
}

// Write implements Files. A new file is readable by its owner alone; a replaced one keeps its mode.
func (f *Folder) Write(_ context.Context, name string, data []byte) error {
	name, err := f.Clean(name)
	if err == nil {
		err = checkWriteSize(data)
	}
	if err == nil {
		err = f.makeFolders(path.Dir(name))
	}
	if err != nil {
		return err
	}
	mode := fs.FileMode(0o600)
	if _, info, err := f.stat(name); err == nil {
		if _, _, err := f.ReadPart(name, 0, 0); err != nil {
			return err
		}
		mode = info.Mode().Perm()
	} else if !job.HasCode(err, job.NotFound) {
		return err
	}
	if err := f.replace(name, data, mode); err != nil {
		return explain(name, err)
	}
	return nil
}

// makeFolders goes one level at a time, so that no new folder takes the name of a private file.
func (f *Folder) makeFolders(dir string) error {
	_, info, err := f.stat(dir)
	switch {
	case err == nil && !info.IsDir():
		return job.Errorf(job.InvalidArgument, "%s is a file, not a folder", quoted(dir)).WithHint("Choose another path.")
	case !job.HasCode(err, job.NotFound) || dir == ".":
		return err
	}
	if err := f.makeFolders(path.Dir(dir)); err != nil {
		return err
	}
	if _, _, err := f.stat(dir); !job.HasCode(err, job.NotFound) {
		return err
	}
	if err := f.root.Mkdir(dir, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return explain(dir, err)
	}
	return nil
}

func (f *Folder) replace(name string, data []byte, mode fs.FileMode) error {
	folder, err := f.root.OpenRoot(path.Dir(name))
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()
	if err := savefile.InFolder(folder, path.Base(name), true, savefile.From(data)); err != nil {
		return err
	}
	_ = folder.Chmod(path.Base(name), mode) // some file systems have no modes
	return nil
}

func spellings(name string) []string {
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	if resolved, err := filepath.EvalSymlinks(name); err == nil && resolved != name {
		return []string{name, resolved}
	}
	return []string{name}
}
