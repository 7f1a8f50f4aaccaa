package savefile

import (
	"crypto/rand"
	"io"
	"io/fs"
	"os"
	"time"
)

const (
	draftPrefix = ".jobsift-draft-"
	// abandonedAfter is how long a draft may go unwritten before it counts as that of a killed program.
	abandonedAfter = 10 * time.Minute
	private        = 0o600
)

// InFolder is Stream for a caller that has opened the folder and checked the name. Its errors are the file system's.
func InFolder(folder *os.Root, name string, replace bool, fill func(io.Writer) error) error {
	draft := draftPrefix + rand.Text()
	// A file without a name vanishes with the program. Where the system has none, a later write clears the draft away.
	file, err := createUnnamed(folder)
	unnamed := err == nil
	if !unnamed {
		removeAbandonedDrafts(folder)
		file, err = folder.OpenFile(draft, os.O_CREATE|os.O_EXCL|os.O_WRONLY, private)
	}
	if err != nil {
		return err
	}
	defer func() { _ = folder.Remove(draft) }()
	err = fill(file)
	if err == nil {
		err = file.Sync()
	}
	if err == nil && unnamed {
		err = giveName(file, folder, draft)
	}
	closing := file.Close()
	if err == nil {
		err = closing
	}
	if err == nil {
		err = publish(folder, draft, name, replace)
	}
	if err == nil {
		syncFolder(folder)
	}
	return err
}

// publish gives the draft its name. A link fails if the name is taken, even by a file that appeared a moment ago.
func publish(folder *os.Root, draft, name string, replace bool) error {
	if !replace {
		if folder.Link(draft, name) == nil {
			return nil
		}
		// Some file systems, such as FAT, have no links.
		if _, err := folder.Lstat(name); err == nil {
			return fs.ErrExist
		}
	}
	return folder.Rename(draft, name)
}

// syncFolder makes the new name outlast a power cut, on the systems that can.
func syncFolder(folder *os.Root) {
	if handle, err := folder.Open("."); err == nil {
		_ = handle.Sync()
		_ = handle.Close()
	}
}

func removeAbandonedDrafts(folder *os.Root) {
	drafts, _ := fs.Glob(folder.FS(), draftPrefix+"*")
	for _, draft := range drafts {
		if info, err := folder.Lstat(draft); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = folder.Remove(draft)
		}
	}
}
