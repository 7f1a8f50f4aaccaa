-- name: PutProfile :exec
INSERT OR REPLACE INTO profile (name, body, updated_at) VALUES (?, ?, ?);

-- name: Profiles :many
SELECT * FROM profile ORDER BY name;

-- name: DeleteProfile :execrows
DELETE FROM profile WHERE name = ?;
