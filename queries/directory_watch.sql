-- name: DirectoryWatchPath :one
SELECT path FROM directory_watch WHERE root = ? AND id = ?;

-- name: PutDirectoryWatch :one
INSERT INTO directory_watch (root, id, path, updated_at) VALUES (?, ?, ?, ?)
ON CONFLICT (root, id) DO UPDATE SET path = excluded.path, updated_at = excluded.updated_at
RETURNING n;

-- name: WatchedFiles :many
SELECT path, size, modified_at FROM directory_watch_file WHERE watch_n = ? ORDER BY path;

-- name: PutWatchedFile :exec
INSERT OR REPLACE INTO directory_watch_file (watch_n, path, size, modified_at) VALUES (?, ?, ?, ?);

-- name: DeleteWatchedFile :exec
DELETE FROM directory_watch_file WHERE watch_n = ? AND path = ?;
