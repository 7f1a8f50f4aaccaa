-- name: PostingsByID :many
SELECT * FROM posting WHERE id IN (SELECT value FROM json_each(CAST(sqlc.arg(ids) AS TEXT)));

-- name: PostingsOfJob :many
SELECT * FROM posting WHERE job_n = sqlc.arg(job_n) ORDER BY direct DESC, closed_at IS NOT NULL, n;

-- name: OpenPostingsOfSource :many
SELECT * FROM posting WHERE source = sqlc.arg(source) AND closed_at IS NULL;

-- name: NextPostingN :one
SELECT CAST(coalesce(max(n), 0) + 1 AS INTEGER) FROM posting;

-- name: PutPosting :exec
INSERT INTO posting (n, id, job_n, source, external_id, url, apply_url, direct, record_hash, reader, first_seen_at, last_seen_at, closed_at, expires_at)
VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (n) DO UPDATE SET job_n = excluded.job_n, url = excluded.url, apply_url = excluded.apply_url, direct = excluded.direct,
    record_hash = excluded.record_hash, reader = excluded.reader, last_seen_at = excluded.last_seen_at, closed_at = excluded.closed_at,
    source = excluded.source, expires_at = excluded.expires_at;

-- name: ExpiredPostings :many
SELECT id FROM posting WHERE expires_at <= sqlc.arg(now) AND closed_at IS NULL;

-- name: TouchPostings :exec
UPDATE posting SET last_seen_at = sqlc.arg(at) WHERE n IN (SELECT value FROM json_each(CAST(sqlc.arg(ns) AS TEXT)));

-- name: PutRecord :exec
INSERT OR REPLACE INTO posting_record (n, record, print) VALUES (?, ?, ?);

-- name: Record :one
SELECT record FROM posting_record WHERE n = ?;

-- name: AddEvent :execlastid
INSERT INTO job_event (posting_n, at, kind, field, old_value, new_value) VALUES (?, ?, ?, ?, ?, ?);

-- name: EventsOfJob :many
SELECT e.* FROM posting p JOIN job_event e ON e.posting_n = p.n WHERE p.job_n = ? ORDER BY e.n;

-- name: PostingsReadBefore :many
SELECT * FROM posting WHERE reader < sqlc.arg(reader) LIMIT sqlc.arg(most);

-- name: CountPostingsReadBefore :one
SELECT count(*) FROM posting WHERE reader < ?;

-- name: RepostsOf :many
SELECT n FROM job WHERE repost_of = ?;

-- name: AddPostingKey :exec
INSERT OR IGNORE INTO posting_key (near, posting_n) VALUES (?, ?);

-- name: DeletePostingKey :exec
DELETE FROM posting_key WHERE near = ? AND posting_n = ?;

-- name: DeleteStrayPostingKeys :exec
DELETE FROM posting_key WHERE posting_n NOT IN (SELECT n FROM posting);

-- name: UsedKeyRanges :many
SELECT CAST(e.value AS INTEGER) AS low FROM json_each(CAST(sqlc.arg(lows) AS TEXT)) e
WHERE EXISTS (SELECT 1 FROM posting_key WHERE near >= e.value AND near <= e.value + CAST(sqlc.arg(span) AS INTEGER));

-- name: PostingsInKeyRange :many
SELECT posting_n FROM posting_key WHERE near >= sqlc.arg(low) AND near <= sqlc.arg(high) ORDER BY near DESC, posting_n DESC LIMIT sqlc.arg(most);

-- name: Fingerprints :many
SELECT p.n, p.id, p.job_n, r.print FROM posting p JOIN posting_record r ON r.n = p.n
WHERE p.n IN (SELECT value FROM json_each(CAST(sqlc.arg(ns) AS TEXT)));

-- name: CountLabelledOrTrackedPostings :one
SELECT count(*) FROM posting p WHERE p.job_n = ?
    AND (EXISTS (SELECT 1 FROM label l WHERE l.posting_n = p.n) OR EXISTS (SELECT 1 FROM application a WHERE a.posting_n = p.n));
