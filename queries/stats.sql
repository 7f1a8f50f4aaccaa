-- name: Totals :one
SELECT count(*) AS jobs,
    CAST(coalesce(sum(closed_at IS NULL), 0) AS INTEGER) AS open_jobs,
    CAST(coalesce(sum(closed_at IS NULL AND yearly_top IS NOT NULL), 0) AS INTEGER) AS with_pay,
    CAST(coalesce(sum(findings LIKE '%injection%' OR findings LIKE '%secret_request%' OR findings LIKE '%command%'), 0) AS INTEGER) AS flagged,
    CAST(count(DISTINCT nullif(company, '')) AS INTEGER) AS companies,
    CAST((SELECT count(*) FROM posting) AS INTEGER) AS postings,
    CAST((SELECT count(DISTINCT source) FROM posting) AS INTEGER) AS sources,
    CAST(coalesce(max(first_seen_at), '') AS TEXT) AS newest
FROM job;

-- name: Breakdowns :many
SELECT CAST('workplace' AS TEXT) AS facet, CAST(coalesce(workplace, 'unknown') AS TEXT) AS name, count(*) AS jobs
FROM job WHERE closed_at IS NULL GROUP BY 2
UNION ALL
SELECT 'seniority', coalesce(seniority, 'unknown'), count(*) FROM job WHERE closed_at IS NULL GROUP BY 2
UNION ALL
SELECT 'company', company, count(*) FROM job WHERE closed_at IS NULL AND company <> '' GROUP BY 2
UNION ALL
SELECT 'occupation', coalesce(facts ->> '$.occupations[0].name', 'unknown'), count(*) FROM job WHERE closed_at IS NULL GROUP BY 2
UNION ALL
SELECT 'country', coalesce(facts ->> '$.places[0].country', 'unknown'), count(*) FROM job WHERE closed_at IS NULL GROUP BY 2
ORDER BY 1, 3 DESC, 2;
