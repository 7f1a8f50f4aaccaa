-- name: AddRun :execlastid
INSERT INTO run (id, kind, request_id, profile, mode, status, started_at, duration_ms) VALUES (?, ?, ?, ?, ?, ?, ?, ?);

-- name: AddRunStage :exec
INSERT INTO run_stage (run_n, position, name, jobs_in, jobs_out, duration_ms, requests, prompt_tokens, completion_tokens,
    token_source, cache_hits, saved_tokens, cost, endpoint, model)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: AddRunResult :exec
INSERT INTO run_result (run_n, position, job_id, score, model_score) VALUES (?, ?, ?, ?, ?);

-- name: Runs :many
SELECT * FROM run ORDER BY n DESC LIMIT sqlc.arg(row_limit) OFFSET sqlc.arg(row_offset);

-- name: RunByID :many
SELECT * FROM run WHERE id = ?;

-- name: StagesOfRun :many
SELECT * FROM run_stage WHERE run_n = ? ORDER BY position;

-- name: AddAudit :exec
INSERT INTO audit (at, request_id, surface, tool, duration_ms, error_code) VALUES (?, ?, ?, ?, ?, ?);

-- name: ShortlistOfRun :many
SELECT job_id FROM run_result WHERE run_n = (SELECT n FROM run WHERE id = ?) ORDER BY position;
