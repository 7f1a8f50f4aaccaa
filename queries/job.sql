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

-- name: CountGatedJobs :one
SELECT count(*) FROM job_gate WHERE job_gate MATCH CAST(sqlc.arg(query) AS TEXT);

-- name: JobsRevisedAfter :many
SELECT n FROM job WHERE revision > ? ORDER BY revision;

-- name: LastRevision :one
SELECT CAST(coalesce(max(revision), 0) AS INTEGER) FROM job;
