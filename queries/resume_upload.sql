-- name: PutUpload :exec
INSERT OR REPLACE INTO resume_upload (folder, path, file_id, uploaded_at, data) VALUES (?, ?, ?, ?, ?);

-- name: Uploads :many
SELECT path, file_id, uploaded_at, CAST(length(data) AS INTEGER) AS size FROM resume_upload WHERE folder = ? ORDER BY path;

-- name: UploadData :many
SELECT data FROM resume_upload WHERE folder = ? AND path = ?;

-- name: CopyUploads :exec
INSERT INTO resume_upload (folder, path, file_id, uploaded_at, data)
SELECT sqlc.arg(target), u.path, u.file_id, u.uploaded_at, u.data FROM resume_upload u WHERE u.folder = sqlc.arg(folder);

-- name: DeleteUpload :exec
DELETE FROM resume_upload WHERE folder = ? AND path = ?;

-- name: DeleteUploadsOfFile :exec
DELETE FROM resume_upload WHERE file_id = ?;

-- name: DeleteAllUploads :exec
DELETE FROM resume_upload;
