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
