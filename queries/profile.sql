-- name: PutProfile :exec
INSERT OR REPLACE INTO profile (name, body, updated_at) VALUES (?, ?, ?);

-- name: Profiles :many
SELECT p.name, p.body, p.updated_at, CAST(coalesce(r.career, '') AS TEXT) AS career,
    CAST(coalesce(r.suggested, '') AS TEXT) AS suggested, CAST(coalesce(r.read_hash, '') AS TEXT) AS read_hash
FROM profile p LEFT JOIN profile_resume r ON r.profile = p.name
ORDER BY p.name;

-- name: PutCareer :exec
INSERT INTO profile_resume (profile, career) VALUES (?, ?)
ON CONFLICT (profile) DO UPDATE SET career = excluded.career;

-- name: PutResumeReading :exec
INSERT INTO profile_resume (profile, suggested, read_hash) VALUES (?, ?, ?)
ON CONFLICT (profile) DO UPDATE SET suggested = excluded.suggested, read_hash = excluded.read_hash;

-- name: ForgetCareer :exec
UPDATE profile_resume SET career = '', read_hash = '' WHERE profile = ?;

-- name: DeleteProfileResume :exec
DELETE FROM profile_resume WHERE profile = ?;

-- name: DeleteProfile :execrows
DELETE FROM profile WHERE name = ?;
