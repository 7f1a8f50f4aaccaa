-- name: PutJob :exec
INSERT OR REPLACE INTO job (n, id, title, company, role_key, location, url, via, workplace, seniority, employment_type, salary_currency,
    yearly_top, posted_at, first_seen_at, closed_at, repost_of, reposts, revision, skill_names, declared_skills, findings, facts)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: PutJobText :exec
INSERT OR REPLACE INTO job_text (n, gate_tokens, evidence, description) VALUES (?, ?, ?, ?);

-- name: DeleteJob :exec
DELETE FROM job WHERE n = ?;

-- name: DeleteJobText :exec
DELETE FROM job_text WHERE n = ?;

-- name: UnindexJob :exec
DELETE FROM jobs_fts WHERE rowid = ?;

-- name: UnindexJobText :exec
DELETE FROM job_texts_fts WHERE rowid = ?;

-- name: UnindexJobGates :exec
DELETE FROM job_gate WHERE rowid = ?;

-- name: IndexJobs :exec
INSERT INTO jobs_fts (rowid, job_id, title, company, skills, declared_skills, location)
SELECT n, id, title, company, skill_names, declared_skills, location FROM job
WHERE n IN (SELECT value FROM json_each(CAST(sqlc.arg(ns) AS TEXT)));

-- name: IndexJobTexts :exec
INSERT INTO job_texts_fts (rowid, job_id, title, company, description)
SELECT j.n, j.id, j.title, j.company, t.description FROM job j JOIN job_text t ON t.n = j.n
WHERE j.n IN (SELECT value FROM json_each(CAST(sqlc.arg(ns) AS TEXT)));

-- name: IndexJobGates :exec
INSERT INTO job_gate (rowid, gate_tokens)
SELECT n, gate_tokens FROM job_text WHERE n IN (SELECT value FROM json_each(CAST(sqlc.arg(ns) AS TEXT)));

-- name: PutJobCard :exec
INSERT OR REPLACE INTO job_card (n, card) VALUES (?, ?);

-- name: DeleteJobCard :exec
DELETE FROM job_card WHERE n = ?;

-- name: AddSkillCounts :exec
INSERT INTO skill_count (skill, jobs)
SELECT CAST(e.value ->> 'name' AS TEXT), CAST(e.value ->> 'jobs' AS INTEGER) FROM json_each(CAST(sqlc.arg(counts) AS TEXT)) e WHERE true
ON CONFLICT (skill) DO UPDATE SET jobs = jobs + excluded.jobs;

-- name: AddJobSkill :exec
INSERT OR IGNORE INTO job_skill (n, skill, need) VALUES (?, ?, ?);

-- name: DeleteJobSkills :exec
DELETE FROM job_skill WHERE n = ?;

-- name: AddJobPlace :exec
INSERT INTO job_place (n, position, country, region, city, area, remote) VALUES (?, ?, ?, ?, ?, ?, ?);

-- name: DeleteJobPlaces :exec
DELETE FROM job_place WHERE n = ?;
