-- bm25 counts every row that holds each word, which in a large store costs far more than a selective search.
-- name: SearchJobs :many
SELECT j.n, j.title, j.company FROM jobs_fts JOIN job j ON j.n = jobs_fts.rowid
WHERE jobs_fts MATCH CAST(sqlc.arg(query) AS TEXT) AND j.revision > sqlc.arg(after)
ORDER BY length(j.title), j.n;

-- name: SearchJobTexts :many
SELECT j.n FROM job_texts_fts JOIN job j ON j.n = job_texts_fts.rowid
WHERE job_texts_fts MATCH CAST(sqlc.arg(query) AS TEXT) AND j.revision > sqlc.arg(after)
ORDER BY bm25(job_texts_fts, 0.0, 10.0, 4.0, 1.0), j.n;

-- bm25 weighs a row's whole length, skills read from the description included, so this order does without it.
-- name: SearchDeclared :many
SELECT j.n FROM jobs_fts JOIN job j ON j.n = jobs_fts.rowid
WHERE jobs_fts MATCH CAST(sqlc.arg(query) AS TEXT) AND j.revision > sqlc.arg(after)
    AND j.closed_at IS NULL
ORDER BY length(j.title), j.n;

-- The latest jobs stand for all, so that the cost has a bound.
-- name: PayCurrencies :many
SELECT CAST(salary_currency AS TEXT) AS currency, count(*) AS jobs FROM job
WHERE n > (SELECT coalesce(max(latest.n), 0) FROM job latest) - 20000 AND salary_currency IS NOT NULL
GROUP BY salary_currency ORDER BY count(*) DESC, salary_currency;
