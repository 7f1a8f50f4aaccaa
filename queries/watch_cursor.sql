-- name: WatchPosition :one
SELECT CAST(coalesce(max(position), 0) AS INTEGER) FROM watch_cursor WHERE name = ?;

-- name: MoveWatchCursor :one
INSERT INTO watch_cursor (name, position, moved_at) VALUES (?, ?, ?)
ON CONFLICT (name) DO UPDATE SET position = max(position, excluded.position), moved_at = excluded.moved_at
RETURNING position;

-- name: WatchShown :many
SELECT j.n FROM watch_shown s JOIN posting p ON p.id = s.job_id JOIN job j ON j.n = p.job_n
WHERE s.cursor = ? AND s.position >= j.revision;

-- name: PutWatchShown :exec
INSERT INTO watch_shown (cursor, job_id, position)
SELECT sqlc.arg(cursor), p.id, sqlc.arg(position) FROM posting p
WHERE p.id IN (SELECT value FROM json_each(CAST(sqlc.arg(ids) AS TEXT)))
ON CONFLICT (cursor, job_id) DO UPDATE SET position = max(position, excluded.position);

-- name: TrimWatchShown :exec
DELETE FROM watch_shown WHERE cursor = ? AND position <= ?;

-- name: LatestWatchShown :one
SELECT CAST(coalesce(max(position), 0) AS INTEGER) FROM watch_shown WHERE cursor = ?;
