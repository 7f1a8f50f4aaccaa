-- name: WatchPosition :one
SELECT CAST(coalesce(max(position), 0) AS INTEGER) FROM watch_cursor WHERE name = ?;

-- name: MoveWatchCursor :one
INSERT INTO watch_cursor (name, position, moved_at) VALUES (?, ?, ?)
ON CONFLICT (name) DO UPDATE SET position = max(position, excluded.position), moved_at = excluded.moved_at
RETURNING position;
