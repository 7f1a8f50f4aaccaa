package document

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"jobsift/internal/job"
)

// Load gives the bytes of a file that the owner named. It stops one byte past MaxBytes, which Read refuses.
func Load(path string) (data []byte, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer func() { _ = file.Close() }()
		data, err = io.ReadAll(io.LimitReader(file, MaxBytes+1))
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, job.Errorf(job.NotFound, "there is no file %s", path).WithHint("Check the path.")
	case errors.Is(err, fs.ErrPermission):
		return nil, job.Errorf(job.PermissionDenied, "%s may not be read", path).WithHint("Check the file's permissions.")
	case err != nil:
		return nil, job.Errorf(job.InvalidArgument, "cannot read %s: %w", path, errors.Unwrap(err)).WithHint("Name one file.")
	}
	return data, nil
}
