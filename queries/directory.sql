-- name: DirectoryBoards :many
SELECT * FROM directory_board ORDER BY name, source;

-- name: PutDirectoryBoard :exec
INSERT INTO directory_board (source, kind, board, name) VALUES (?, ?, ?, ?)
ON CONFLICT (source) DO UPDATE SET board = excluded.board, name = excluded.name;

-- name: PutDirectorySample :exec
UPDATE directory_board SET sample = ?, sampled_at = ? WHERE source = ?;

-- name: ClearDirectory :execrows
DELETE FROM directory_board;
