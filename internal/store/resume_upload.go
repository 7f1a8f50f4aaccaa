package store

import (
	"context"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// Upload describes a file that came through a browser. FileID is the hash of its bytes.
type Upload struct {
	Path, FileID, UploadedAt string
	Size                     int64
}

// PutUpload stores a file in a folder of uploads.
func (tx *Tx) PutUpload(ctx context.Context, folder string, file Upload, data []byte) error {
	return tx.q.PutUpload(ctx, gen.PutUploadParams{
		Folder: folder, Path: file.Path, FileID: file.FileID, UploadedAt: file.UploadedAt,
		Data: append([]byte{}, data...), // an empty file is not NULL
	})
}

// Uploads lists a folder of uploads, by path.
func (r *Reader) Uploads(ctx context.Context, folder string) ([]Upload, error) {
	rows, err := r.q.Uploads(ctx, folder)
	files := make([]Upload, len(rows))
	for i, row := range rows {
		files[i] = Upload(row)
	}
	return files, err
}

// UploadData gives an uploaded file's bytes.
func (r *Reader) UploadData(ctx context.Context, folder, path string) ([]byte, error) {
	rows, err := r.q.UploadData(ctx, gen.UploadDataParams{Folder: folder, Path: path})
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, job.Errorf(job.NotFound, "%s is not among the uploads", path)
	}
	return rows[0], nil
}

// CopyUploads fills a new folder of uploads with the files of another.
func (tx *Tx) CopyUploads(ctx context.Context, folder, target string) error {
	return tx.q.CopyUploads(ctx, gen.CopyUploadsParams{Folder: folder, Target: target})
}

// DeleteUpload removes one uploaded file.
func (tx *Tx) DeleteUpload(ctx context.Context, folder, path string) error {
	return tx.q.DeleteUpload(ctx, gen.DeleteUploadParams{Folder: folder, Path: path})
}

// DeleteUploadsOfFile removes a file from every folder of uploads.
func (tx *Tx) DeleteUploadsOfFile(ctx context.Context, fileID string) error {
	return tx.q.DeleteUploadsOfFile(ctx, fileID)
}

// DeleteAllUploads removes every uploaded file.
func (tx *Tx) DeleteAllUploads(ctx context.Context) error { return tx.q.DeleteAllUploads(ctx) }
