-- name: Cards :many
SELECT n, card FROM job_card WHERE n IN (SELECT value FROM json_each(CAST(sqlc.arg(ns) AS TEXT)));

-- name: SkillCounts :many
SELECT skill, jobs FROM skill_count WHERE jobs > 0;

-- name: Description :one
SELECT description FROM job_text WHERE n = ?;

-- name: LastJobN :one
SELECT CAST(coalesce(max(n), 0) AS INTEGER) FROM job_card;

-- name: CountClosedJobs :one
SELECT count(*) FROM job WHERE closed_at IS NOT NULL;

-- name: JobStamp :one
SELECT stamp FROM job_stamp;

-- name: RenewJobStamp :exec
UPDATE job_stamp SET stamp = random();
