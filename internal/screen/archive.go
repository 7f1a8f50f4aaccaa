package screen

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"iter"
	"path"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/sanitize"
	"jobsift/internal/store"
	"jobsift/internal/workspace"
)

// maxMembers and maxUnpacked bound what a ZIP unfolds into.
const (
	maxMembers  = 10_000
	maxUnpacked = 1 << 30
)

// IsArchive reports whether a file is read as a folder of resumes.
func IsArchive(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// Member is a file of a ZIP, or the cause of its not being read. Its path starts with the ZIP's own.
type Member struct {
	Path, ModifiedAt string
	Data             []byte
	Err              error
}

// Members unpacks a ZIP's files in memory, one at a time.
func Members(name string, data []byte) (iter.Seq[Member], error) {
	archive, _ := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if archive == nil || len(archive.File) > maxMembers {
		return nil, job.Errorf(job.UnsupportedFormat, "%s is damaged, or holds more than %d files", name, maxMembers).
			WithHint("Unpack it into a folder.")
	}
	return func(yield func(Member) bool) {
		left := maxUnpacked
		seen := map[string]bool{}
		for _, file := range archive.File {
			inside := memberName(file)
			if file.FileInfo().IsDir() || isLitter(inside) {
				continue
			}
			for seen[inside] {
				inside = path.Join(path.Dir(inside), "_"+path.Base(inside))
			}
			member := Member{Path: name + inside, ModifiedAt: job.Stamp(file.Modified)}
			member.Data, member.Err = unpack(file, member.Path, left)
			seen[inside] = true
			left -= len(member.Data)
			if !yield(member) {
				return
			}
		}
	}, nil
}

// readArchive reads a ZIP's members as files below its own path.
func (x *Indexer) readArchive(ctx context.Context, f store.ResumeFile, data []byte) error {
	members, err := Members(f.Source, data)
	if err != nil {
		return x.keep(ctx, failed(f, err))
	}
	// Until every member is stored, the ZIP stands as a file with no stamp, so that an interrupted reading is taken up again.
	standIn := failed(f, job.Errorf(job.Canceled, "%s was not read to its end", f.Path).WithHint("Screen it again."))
	if err := x.Store.Write(ctx, func(tx *store.Tx) error { return tx.PutResumeFile(ctx, standIn.ResumeFile) }); err != nil {
		return err
	}
	x.mu.Lock()
	x.archives = append(x.archives, f.Source)
	x.mu.Unlock()
	for member := range members {
		f.Path = member.Path
		f.ModifiedAt = member.ModifiedAt
		if member.Err == nil {
			err = x.readFile(ctx, f, member.Data)
		} else {
			err = x.keep(ctx, failed(f, member.Err))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func unpack(member *zip.File, name string, left int) ([]byte, error) {
	if member.Flags&1 != 0 {
		return nil, job.Errorf(job.UnsupportedFormat, "%s is encrypted with a password", name).WithHint("Unpack the ZIP into a folder.")
	}
	if member.UncompressedSize64 > uint64(min(document.MaxBytes, left)) {
		return nil, job.Errorf(job.TooLarge, "%s unpacks to too much", name).WithHint("Unpack the ZIP into a folder.")
	}
	var data []byte
	packed, err := member.Open()
	if err == nil {
		data, err = io.ReadAll(packed)
	}
	if err != nil {
		return nil, job.Errorf(job.UnsupportedFormat, "%s is damaged: %w", name, err).WithHint("Download the ZIP again.")
	}
	return data, nil
}

// memberName is a member's path from the ZIP's own, which no name can climb out of.
func memberName(member *zip.File) string {
	return path.Clean("/" + sanitize.Printable(strings.ReplaceAll(strings.ToValidUTF8(member.Name, "?"), `\`, "/")))
}

// Original gives the bytes of an indexed file, also from inside a ZIP; nil if it has gone or changed.
func Original(ctx context.Context, files workspace.Files, f store.ResumeFile) []byte {
	data, _ := files.Read(ctx, f.Source)
	if archive, _ := zip.NewReader(bytes.NewReader(data), int64(len(data))); archive != nil && f.Path != f.Source {
		for _, member := range archive.File {
			if f.Source+memberName(member) == f.Path {
				data, _ = unpack(member, f.Path, maxUnpacked)
				break
			}
		}
	}
	if ResumeID(data) != f.ResumeID {
		return nil
	}
	return data
}
