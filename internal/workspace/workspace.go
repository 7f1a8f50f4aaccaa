// Package workspace reaches the files of one folder and nothing outside it, on this machine or through an MCP server.
package workspace

import (
	"context"

	"jobsift/internal/job"
)

const (
	// MaxRead is the size of the largest file that can be read.
	MaxRead = 64 << 20
	// MaxWrite is that of the largest that can be written.
	MaxWrite = 2 << 20
	// MaxEntries bounds a listing, so that a root as wide as a disk fails quickly.
	MaxEntries = 200_000
	// MaxChunk is the most bytes in one raw reply of read_file.
	MaxChunk = 1 << 20
)

// Files is a folder as a workflow sees it. Paths are relative to it, with forward slashes. Errors are coded:
// not_found, permission_denied (also for an escape), too_large or invalid_argument. It is safe for concurrent use.
type Files interface {
	// List gives every file in and below dir ("." for all) that is not hidden, by path. A file lists as itself.
	List(ctx context.Context, dir string) ([]Entry, error)
	// Read gives a file's bytes.
	Read(ctx context.Context, path string) ([]byte, error)
	// Write replaces a file whole or not at all, making the folders above it.
	Write(ctx context.Context, path string, data []byte) error
	// Location names the folder for a person: an absolute path, or a server's URL.
	Location() string
	Close() error
}

// Entry is one file of a listing.
type Entry struct {
	Path string `json:"path"`
	Size int64  `json:"size"`
	// ModifiedAt is RFC 3339 in UTC, as fine as the file system keeps it.
	ModifiedAt string `json:"modified_at"`
	Problem    string `json:"problem,omitempty" jsonschema:"Why it cannot be read, such as a link that leaves the folder"`
}

func checkWriteSize(data []byte) error {
	if len(data) > MaxWrite {
		return job.Errorf(job.TooLarge, "the content has %d bytes; the most is %d", len(data), MaxWrite).WithHint("Split it over several files.")
	}
	return nil
}
