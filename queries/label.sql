-- name: ClearLabel :execrows
DELETE FROM label WHERE profile = sqlc.arg(profile) AND posting_n IN (SELECT n FROM posting WHERE job_n = sqlc.arg(job_n));

-- name: PutLabel :exec
INSERT OR REPLACE INTO label (profile, posting_n, grade, at) VALUES (?, ?, ?, ?);

-- name: Labels :many
SELECT p.job_n, p.external_id, p.id AS posting_id, l.grade, l.at FROM label l JOIN posting p ON p.n = l.posting_n
WHERE l.profile = ? ORDER BY l.at, l.posting_n;

-- name: LabelledProfiles :many
SELECT DISTINCT profile FROM label ORDER BY profile;

-- name: PostingsByDocument :many
SELECT n, job_n, id, external_id FROM posting
WHERE external_id IN (SELECT value FROM json_each(CAST(sqlc.arg(ids) AS TEXT)))
    OR id IN (SELECT value FROM json_each(CAST(sqlc.arg(ids) AS TEXT)));
