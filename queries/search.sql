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
