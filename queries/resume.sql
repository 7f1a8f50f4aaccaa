-- name: PutResume :exec
INSERT OR REPLACE INTO resume (id, version, facts) VALUES (?, ?, ?);

-- name: PutResumeText :exec
INSERT OR REPLACE INTO resume_text (id, text) VALUES (?, ?);

-- name: ResumeVersion :many
SELECT version FROM resume WHERE id = ?;

-- name: StoredResumes :many
SELECT id, version, facts FROM resume WHERE id IN (SELECT value FROM json_each(CAST(sqlc.arg(ids) AS TEXT)));

-- name: ResumeText :many
SELECT text FROM resume_text WHERE id = ?;

-- name: UpdateResumeFacts :exec
UPDATE resume SET version = ?, facts = ? WHERE id = ?;

-- name: UnfiledResumes :many
SELECT id FROM resume WHERE NOT EXISTS (SELECT 1 FROM resume_file f WHERE f.resume_id = resume.id);

-- name: DeleteResume :exec
DELETE FROM resume WHERE id = ?;

-- name: DeleteResumeText :exec
DELETE FROM resume_text WHERE id = ?;

-- name: PutResumeFile :exec
INSERT OR REPLACE INTO resume_file (folder, path, source, stamp, modified_at, resume_id, problem) VALUES (?, ?, ?, ?, ?, ?, ?);

-- name: ResumeFiles :many
SELECT * FROM resume_file WHERE folder = ? ORDER BY path;

-- name: AllResumeFiles :many
SELECT * FROM resume_file ORDER BY folder, path;

-- name: DeleteResumeFile :exec
DELETE FROM resume_file WHERE folder = ? AND path = ?;

-- name: DeleteFilesOfResume :exec
DELETE FROM resume_file WHERE resume_id = ?;

-- name: RenameResumeFolder :exec
UPDATE resume_file SET folder = sqlc.arg(target) WHERE folder = sqlc.arg(folder);

-- name: PutFormerResume :exec
INSERT OR REPLACE INTO resume_former (id, hashes) VALUES (?, ?);

-- name: FormerResumes :many
SELECT id, hashes FROM resume_former ORDER BY id;

-- name: DeleteFormerResume :exec
DELETE FROM resume_former WHERE id = ?;

-- name: PutForgottenResume :exec
INSERT OR IGNORE INTO resume_forgotten (id) VALUES (?);

-- name: ForgottenResumes :many
SELECT id FROM resume_forgotten;

-- name: DeleteForgottenResume :exec
DELETE FROM resume_forgotten WHERE id = ?;

-- name: PutReview :exec
INSERT OR REPLACE INTO review (id, updated_at, body) VALUES (?, ?, ?);

-- name: Reviews :many
SELECT body FROM review WHERE id >= sqlc.arg(low) AND id <= sqlc.arg(high) ORDER BY updated_at DESC, rowid DESC LIMIT sqlc.arg(most);

-- name: DeleteReview :exec
DELETE FROM review WHERE id = ?;
