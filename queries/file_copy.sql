-- name: PutFileCopy :exec
INSERT OR REPLACE INTO file_copy (path, kind) VALUES (?, ?);

-- name: FileCopies :many
SELECT path FROM file_copy WHERE kind = ? ORDER BY path;

-- name: DeleteFileCopy :exec
DELETE FROM file_copy WHERE path = ?;
