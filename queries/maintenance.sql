-- name: PrunableJobs :many
SELECT j.n, j.id, j.title, j.company, j.closed_at FROM job j
WHERE j.closed_at IS NOT NULL AND j.closed_at < sqlc.arg(closed_before) AND NOT EXISTS (
    SELECT 1 FROM posting p WHERE p.job_n = j.n
        AND (EXISTS (SELECT 1 FROM label l WHERE l.posting_n = p.n) OR EXISTS (SELECT 1 FROM application a WHERE a.posting_n = p.n))
) ORDER BY j.closed_at DESC, j.n;

-- name: StillPrunable :one
SELECT count(*) FROM job j
WHERE j.n = sqlc.arg(n) AND j.closed_at < sqlc.arg(closed_before) AND NOT EXISTS (
    SELECT 1 FROM posting p WHERE p.job_n = j.n
        AND (EXISTS (SELECT 1 FROM label l WHERE l.posting_n = p.n) OR EXISTS (SELECT 1 FROM application a WHERE a.posting_n = p.n))
);

-- name: CountClosedBefore :one
SELECT count(*) FROM job WHERE closed_at IS NOT NULL AND closed_at < sqlc.arg(closed_before);

-- name: DeleteEventsOfJob :exec
DELETE FROM job_event WHERE posting_n IN (SELECT n FROM posting WHERE job_n = ?);

-- name: DeleteRecordsOfJob :exec
DELETE FROM posting_record WHERE n IN (SELECT p.n FROM posting p WHERE p.job_n = ?);

-- name: DeletePostingsOfJob :exec
DELETE FROM posting WHERE job_n = ?;

-- name: SkipRepost :exec
UPDATE job SET repost_of = sqlc.narg(earlier) WHERE role_key = sqlc.arg(role_key) AND repost_of = sqlc.arg(gone);

-- name: Orphans :one
SELECT CAST((SELECT count(*) FROM posting p WHERE NOT EXISTS (SELECT 1 FROM job j WHERE j.n = p.job_n)
        OR NOT EXISTS (SELECT 1 FROM posting_record r WHERE r.n = p.n)) AS INTEGER) AS postings,
    CAST((SELECT count(*) FROM job j WHERE NOT EXISTS (SELECT 1 FROM posting p WHERE p.job_n = j.n)
        OR NOT EXISTS (SELECT 1 FROM job_text t WHERE t.n = j.n) OR NOT EXISTS (SELECT 1 FROM job_card c WHERE c.n = j.n)) AS INTEGER) AS jobs,
    CAST((SELECT count(*) FROM label l WHERE NOT EXISTS (SELECT 1 FROM posting p WHERE p.n = l.posting_n)) AS INTEGER) AS labels;

-- name: JobsBeyondCount :one
SELECT CAST((SELECT count(*) FROM job) - (SELECT coalesce(sum(jobs), 0) FROM skill_count WHERE skill = '') AS INTEGER);

-- name: ClearSkillCounts :exec
DELETE FROM skill_count;

-- name: RecountSkills :exec
INSERT INTO skill_count (skill, jobs)
SELECT skill, count(*) FROM job_skills GROUP BY skill UNION ALL SELECT '', count(*) FROM job;
