-- name: SearchJobs :many
SELECT j.n, j.title, j.company, j.revision, j.closed_at FROM jobs_fts JOIN job j ON j.n = jobs_fts.rowid
WHERE jobs_fts MATCH CAST(sqlc.arg(query) AS TEXT) AND jobs_fts.rowid < CAST(sqlc.arg(below) AS INTEGER)
ORDER BY jobs_fts.rowid DESC LIMIT sqlc.arg(row_limit);

-- name: SearchJobTexts :many
SELECT j.n, j.title, j.company, j.revision, j.closed_at FROM job_texts_fts JOIN job j ON j.n = job_texts_fts.rowid
WHERE job_texts_fts MATCH CAST(sqlc.arg(query) AS TEXT) AND job_texts_fts.rowid < CAST(sqlc.arg(below) AS INTEGER)
ORDER BY job_texts_fts.rowid DESC LIMIT sqlc.arg(row_limit);

-- bm25 counts every row that holds each word, so it is asked only of a search with few matches.
-- name: JobTextsByRelevance :many
SELECT CAST(job_texts_fts.rowid AS INTEGER) FROM job_texts_fts WHERE job_texts_fts MATCH CAST(sqlc.arg(query) AS TEXT)
ORDER BY bm25(job_texts_fts, 0.0, 10.0, 4.0, 1.0), job_texts_fts.rowid;

-- The latest jobs stand for all, so that the cost has a bound.
-- name: PayCurrencies :many
SELECT CAST(salary_currency AS TEXT) AS currency, count(*) AS jobs FROM job
WHERE n > (SELECT coalesce(max(latest.n), 0) FROM job latest) - 20000 AND salary_currency IS NOT NULL
GROUP BY salary_currency ORDER BY count(*) DESC, salary_currency;
