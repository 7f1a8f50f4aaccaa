-- name: AddSignIn :exec
INSERT INTO sign_in (hash, expires_at) VALUES (?, ?);

-- name: CountSignIns :one
SELECT count(*) FROM sign_in WHERE hash = sqlc.arg(hash) AND expires_at > sqlc.arg(now);

-- name: DeleteSignIn :exec
DELETE FROM sign_in WHERE hash = ?;

-- name: DeleteExpiredSignIns :exec
DELETE FROM sign_in WHERE expires_at <= sqlc.arg(now);
