package screen

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"path"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/guard"
	"jobsift/internal/job"
	"jobsift/internal/store"
	"jobsift/internal/workspace"
)

// maxMembers and maxUnpacked bound what a ZIP unfolds into.
const (
	maxMembers  = 10_000
	maxUnpacked = 1 << 30
)

// readArchive reads a ZIP's members in memory, as files below its own path.
func (x *Indexer) readArchive(ctx context.Context, f store.ResumeFile, data []byte) error {
	archive, _ := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if archive == nil || len(archive.File) > maxMembers {
		return x.keep(ctx, failed(f, job.Errorf(job.UnsupportedFormat, "%s is damaged, or holds more than %d files", f.Path, maxMembers).WithHint("Unpack it into a folder.")))
	}
	// Until every member is stored, the ZIP stands as a file with no stamp, so that an interrupted reading is taken up again.
	if err := x.Store.Write(ctx, func(tx *store.Tx) error {
		return tx.PutResumeFile(ctx, failed(f, job.Errorf(job.Canceled, "%s was not read to its end", f.Path).WithHint("Screen it again.")).ResumeFile)
	}); err != nil {
		return err
	}
	x.mu.Lock()
	x.archives = append(x.archives, f.Source)
	x.mu.Unlock()
	left, seen := maxUnpacked, map[string]bool{}
	for _, member := range archive.File {
		name := memberName(member)
		if member.FileInfo().IsDir() || isLitter(name) {
			continue
		}
		for seen[name] {
			name = path.Join(path.Dir(name), "_"+path.Base(name))
		}
		seen[name], f.Path, f.ModifiedAt = true, f.Source+name, job.Stamp(member.Modified)
		data, err := unpack(member, f.Path, left)
		if err == nil {
			left, err = left-len(data), x.readFile(ctx, f, data)
		} else {
			err = x.keep(ctx, failed(f, err))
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
	return path.Clean("/" + guard.Printable(strings.ReplaceAll(strings.ToValidUTF8(member.Name, "?"), `\`, "/")))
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
