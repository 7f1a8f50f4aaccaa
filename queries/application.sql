-- name: Applications :many
SELECT a.*, j.n AS job_n, j.id AS job_id, j.closed_at AS job_closed_at
FROM application a LEFT JOIN posting p ON p.n = a.posting_n LEFT JOIN job j ON j.n = p.job_n
ORDER BY a.since DESC, a.company, a.title, a.id;

-- name: ApplicationHistories :many
SELECT application_id, stage, reached_on FROM application_stage ORDER BY application_id, position;

-- name: ApplicationNotes :many
SELECT application_id, written_on, note FROM application_note ORDER BY application_id, position;

-- name: PutApplication :exec
INSERT OR REPLACE INTO application (id, posting_n, title, company, url, stage, since, follow_up_on) VALUES (?, ?, ?, ?, ?, ?, ?, ?);

-- name: PutApplicationStage :exec
INSERT OR REPLACE INTO application_stage (application_id, position, stage, reached_on) VALUES (?, ?, ?, ?);

-- name: PutApplicationNote :exec
INSERT OR REPLACE INTO application_note (application_id, position, written_on, note) VALUES (?, ?, ?, ?);

-- name: DeleteApplication :exec
DELETE FROM application WHERE id = ?;

-- name: DeleteApplicationStages :exec
DELETE FROM application_stage WHERE application_id = ?;

-- name: DeleteApplicationNotes :exec
DELETE FROM application_note WHERE application_id = ?;

-- name: PostingsByLink :many
SELECT n, job_n, url FROM posting WHERE url IN (SELECT value FROM json_each(CAST(sqlc.arg(urls) AS TEXT)));
