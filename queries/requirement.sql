-- name: AddJobRequirement :exec
INSERT INTO job_requirement (n, position, text, must, weight, kind, language, asks) VALUES (?, ?, ?, ?, ?, ?, ?, ?);

-- name: DeleteJobRequirements :exec
DELETE FROM job_requirement WHERE n = ?;

-- name: RequirementsOfJobs :many
SELECT n, text, must, weight, language, asks FROM job_requirement
WHERE n IN (SELECT value FROM json_each(CAST(sqlc.arg(ns) AS TEXT))) ORDER BY n, position;
