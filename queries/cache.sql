-- name: CachedEntries :many
SELECT key, prompt_tokens, completion_tokens, value FROM llm_entry
WHERE key IN (SELECT e.value FROM json_each(CAST(sqlc.arg(keys) AS TEXT)) e);

-- name: PutCacheEntry :exec
INSERT OR REPLACE INTO llm_entry (key, kind, subject, endpoint, model, prompt_version, prompt_tokens, completion_tokens, created_at, value)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?);

-- name: ForgetCacheSubject :execrows
DELETE FROM llm_entry WHERE subject = ?;

-- name: ClearCache :execrows
DELETE FROM llm_entry
WHERE (kind = sqlc.narg(kind) OR sqlc.narg(kind) IS NULL) AND (model = sqlc.narg(model) OR sqlc.narg(model) IS NULL);

-- name: CacheGroups :many
SELECT kind, endpoint, model, count(*) AS entries,
    CAST(sum(prompt_tokens + completion_tokens) AS INTEGER) AS tokens,
    CAST(sum(length(value)) AS INTEGER) AS bytes,
    CAST(max(created_at) AS TEXT) AS latest_at
FROM llm_entry GROUP BY kind, endpoint, model ORDER BY model, endpoint, kind;

-- name: CacheSavings :one
SELECT CAST(coalesce(sum(cache_hits), 0) AS INTEGER) AS hits, CAST(coalesce(sum(saved_tokens), 0) AS INTEGER) AS tokens FROM run_stage;

-- name: BoardNeighbours :many
-- The same employer's other roles from the same source that arrived nearest in time; the window bounds the work in a large store.
SELECT CAST(min(o.n) AS INTEGER) AS n, CAST(min(abs(o.n - j.n)) AS INTEGER) AS distance
FROM job j
JOIN posting p ON p.n = j.n
CROSS JOIN job o
CROSS JOIN posting q
WHERE j.n = sqlc.arg(job_n) AND o.n BETWEEN j.n - 5000 AND j.n + 5000 AND o.company = j.company AND o.role_key <> j.role_key
    AND q.n = o.n AND q.source = p.source AND j.company <> ''
GROUP BY o.role_key ORDER BY distance, 1 LIMIT sqlc.arg(row_limit);
