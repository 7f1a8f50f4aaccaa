-- name: Applications :many
SELECT a.*, j.n AS job_n, j.id AS job_id, j.closed_at AS job_closed_at
FROM application a LEFT JOIN posting p ON p.n = a.posting_n LEFT JOIN job j ON j.n = p.job_n
ORDER BY a.since DESC, a.company, a.title, a.id;

-- name: ApplicationHistories :many
SELECT * FROM application_stage ORDER BY application_id, position;

-- name: ApplicationNotes :many
SELECT * FROM application_note ORDER BY application_id, position;

-- name: ApplicationContacts :many
SELECT * FROM application_contact ORDER BY application_id, entry;

-- name: ApplicationInterviews :many
SELECT * FROM application_interview ORDER BY application_id, starts_at, entry;

-- name: ApplicationDocuments :many
SELECT application_id, entry, name, kept_on, is_posting, CAST(length(content) AS INTEGER) AS bytes
FROM application_document ORDER BY application_id, entry;

-- name: ApplicationDocumentContent :one
SELECT content FROM application_document WHERE application_id = ? AND entry = ?;

-- name: PutApplication :exec
INSERT OR REPLACE INTO application (id, posting_n, title, company, url, stage, since, follow_up_on, follow_up_chosen, last_entry)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: AddApplicationStage :exec
INSERT INTO application_stage (application_id, position, entry, stage, reached_on, no_follow_up) VALUES (?, ?, ?, ?, ?, ?);

-- name: AddApplicationNote :exec
INSERT INTO application_note (application_id, position, entry, written_on, note) VALUES (?, ?, ?, ?, ?);

-- name: AddApplicationContact :exec
INSERT INTO application_contact (application_id, entry, name, role, email, phone) VALUES (?, ?, ?, ?, ?, ?);

-- name: AddApplicationInterview :exec
INSERT INTO application_interview (application_id, entry, starts_at, minutes, people, place) VALUES (?, ?, ?, ?, ?, ?);

-- name: AddApplicationDocument :exec
INSERT INTO application_document (application_id, entry, name, kept_on, is_posting, content) VALUES (?, ?, ?, ?, ?, ?);

-- name: UpdateApplicationDocument :exec
UPDATE application_document SET name = ?, kept_on = ? WHERE application_id = ? AND entry = ?;

-- name: DeleteApplication :exec
DELETE FROM application WHERE id = ?;

-- name: DeleteApplicationStages :exec
DELETE FROM application_stage WHERE application_id = ?;

-- name: DeleteApplicationNotes :exec
DELETE FROM application_note WHERE application_id = ?;

-- name: DeleteApplicationContacts :exec
DELETE FROM application_contact WHERE application_id = ?;

-- name: DeleteApplicationInterviews :exec
DELETE FROM application_interview WHERE application_id = ?;

-- name: DeleteOtherApplicationDocuments :exec
DELETE FROM application_document
WHERE application_id = sqlc.arg(application_id) AND entry NOT IN (SELECT value FROM json_each(CAST(sqlc.arg(kept) AS TEXT)));

-- name: PostingsByLink :many
SELECT n, job_n, url FROM posting WHERE url IN (SELECT value FROM json_each(CAST(sqlc.arg(urls) AS TEXT)));

-- name: JobsInRoleKeyRange :many
SELECT n, id, title, company, posted_at, closed_at FROM job WHERE role_key >= sqlc.arg(low) AND role_key < sqlc.arg(high);
