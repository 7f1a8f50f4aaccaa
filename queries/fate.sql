-- name: FateState :many
SELECT state FROM fate_set WHERE profile = ?;

-- name: PutFateSet :exec
INSERT OR REPLACE INTO fate_set (profile, state, judged_at) VALUES (?, ?, ?);

-- name: AddFate :exec
INSERT INTO job_fate (profile, n, score, verdict, gate, why) VALUES (?, ?, ?, ?, ?, ?);

-- name: DeleteFateSet :exec
DELETE FROM fate_set WHERE profile = ?;

-- name: DeleteFates :exec
DELETE FROM job_fate WHERE profile = ?;

-- name: LatestJobs :many
SELECT n FROM job_card ORDER BY n DESC LIMIT sqlc.arg(row_limit);
