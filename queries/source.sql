-- name: Sources :many
SELECT * FROM source ORDER BY name;

-- name: PutSource :exec
INSERT INTO source (name, kind, board, posting_source, endpoint, titles, places, pages, company, added_at, failures, paused_until)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (name) DO UPDATE SET board = excluded.board, endpoint = excluded.endpoint, titles = excluded.titles,
    places = excluded.places, pages = excluded.pages, company = excluded.company, failures = excluded.failures, paused_until = excluded.paused_until;

-- name: PutSourceHealth :exec
UPDATE source SET company = ?, attempted_at = ?, synced_at = ?, failures = ?, paused_until = ?,
    error_code = ?, error_message = ?, error_hint = ?, note = ?, memo = ?
WHERE name = ?;

-- name: DeleteSource :exec
DELETE FROM source WHERE name = ?;

-- name: SourceListing :many
SELECT listing FROM source_listing WHERE name = ?;

-- name: PutSourceListing :exec
INSERT OR REPLACE INTO source_listing (name, listing)
SELECT s.name, CAST(sqlc.arg(listing) AS TEXT) FROM source s WHERE s.name = sqlc.arg(name);

-- name: DeleteSourceListing :exec
DELETE FROM source_listing WHERE name = ?;

-- name: CountOpenPostingsOfSource :one
SELECT count(*) FROM posting WHERE source = ? AND closed_at IS NULL;

-- name: PostingLinks :many
SELECT p.n, p.source, p.direct, p.url, p.apply_url, j.company
FROM posting p JOIN job j ON j.n = p.job_n
WHERE p.n < sqlc.arg(below) ORDER BY p.n DESC LIMIT sqlc.arg(most);
