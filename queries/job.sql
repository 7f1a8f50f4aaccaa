-- name: JobsByN :many
SELECT sqlc.embed(j), CAST((SELECT max(p.last_seen_at) FROM posting p WHERE p.job_n = j.n) AS TEXT) AS last_seen_at
FROM job j WHERE j.n IN (SELECT value FROM json_each(CAST(sqlc.arg(ns) AS TEXT)));

-- name: JobsByIDPrefix :many
SELECT DISTINCT job_n FROM posting WHERE id >= sqlc.arg(low) AND id < sqlc.arg(high) LIMIT 2;

-- name: JobsByReference :many
SELECT DISTINCT job_n FROM posting WHERE external_id = sqlc.arg(ref) OR url = sqlc.arg(ref) OR apply_url = sqlc.arg(ref) LIMIT 2;

-- name: JobsOfRole :many
SELECT n FROM job WHERE role_key = ? ORDER BY n;

-- name: JobText :one
SELECT evidence, description FROM job_text WHERE n = ?;

-- name: GatedJobs :many
SELECT rowid FROM job_gate WHERE job_gate MATCH CAST(sqlc.arg(query) AS TEXT);

-- name: LatestGatedJobs :many
SELECT rowid FROM job_gate WHERE job_gate MATCH CAST(sqlc.arg(query) AS TEXT) AND rowid < sqlc.arg(below)
ORDER BY rowid DESC LIMIT sqlc.arg(row_limit);

-- name: JobsRevisedAfter :many
SELECT n FROM job WHERE revision > ? ORDER BY revision;

-- name: LastRevision :one
SELECT CAST(coalesce(max(revision), 0) AS INTEGER) FROM job;

-- name: PostingIDsOfJobs :many
SELECT job_n, id FROM posting WHERE job_n IN (SELECT value FROM json_each(CAST(sqlc.arg(ns) AS TEXT))) ORDER BY n;
