-- name: AddRun :execlastid
INSERT INTO run (id, kind, request_id, profile, mode, status, started_at, duration_ms, mode_asked, fallback_reason)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: AddRunStage :exec
INSERT INTO run_stage (run_n, position, name, jobs_in, jobs_out, duration_ms, requests, prompt_tokens, completion_tokens,
    token_source, cache_hits, saved_tokens, cost, endpoint, model)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: AddRunResult :exec
INSERT INTO run_result (run_n, position, job_id, score, model_score, verdict) VALUES (?, ?, ?, ?, ?, ?);

-- name: AddRunDetail :exec
INSERT INTO run_detail (run_n, profile, factors) VALUES (?, ?, ?);

-- name: TrimRunDetails :exec
DELETE FROM run_detail WHERE run_n <= (SELECT d.run_n FROM run_detail d ORDER BY d.run_n DESC LIMIT 1 OFFSET sqlc.arg(kept));

-- name: DeleteRunDetailsOfProfile :exec
DELETE FROM run_detail WHERE run_n IN (SELECT r.n FROM run r WHERE r.profile = ?);

-- name: Runs :many
SELECT * FROM run ORDER BY n DESC LIMIT sqlc.arg(row_limit) OFFSET sqlc.arg(row_offset);

-- name: RunByID :many
SELECT * FROM run WHERE id = ?;

-- name: StagesOfRun :many
SELECT * FROM run_stage WHERE run_n = ? ORDER BY position;

-- name: AddAudit :exec
INSERT INTO audit (at, request_id, surface, tool, duration_ms, error_code) VALUES (?, ?, ?, ?, ?, ?);

-- name: ShortlistOfRun :many
SELECT job_id, score, model_score, verdict FROM run_result WHERE run_n = (SELECT n FROM run WHERE id = ?) ORDER BY position;

-- name: DetailOfRun :many
SELECT profile, factors FROM run_detail WHERE run_n = (SELECT n FROM run WHERE id = ?);

-- name: CountRunsBefore :one
SELECT count(*) FROM run WHERE started_at < ?;

-- name: DeleteStagesBefore :exec
DELETE FROM run_stage WHERE run_n IN (SELECT n FROM run WHERE started_at < ?);

-- name: DeleteResultsBefore :exec
DELETE FROM run_result WHERE run_n IN (SELECT n FROM run WHERE started_at < ?);

-- name: DeleteRunDetailsBefore :exec
DELETE FROM run_detail WHERE run_n IN (SELECT n FROM run WHERE started_at < ?);

-- name: DeleteRunsBefore :exec
DELETE FROM run WHERE started_at < ?;
