-- name: PutJobRequirements :exec
INSERT OR REPLACE INTO job_requirement (n, requirements) VALUES (?, ?);

-- name: DeleteJobRequirements :exec
DELETE FROM job_requirement WHERE n = ?;

-- name: RequirementsOfJobs :many
SELECT n, requirements FROM job_requirement WHERE n IN (SELECT value FROM json_each(CAST(sqlc.arg(ns) AS TEXT)));
