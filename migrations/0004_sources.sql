-- +goose Up

-- What the owner asked for, then how the last sync went, then what spares the next one work. It holds no key.
CREATE TABLE source (
    name           TEXT PRIMARY KEY,
    kind           TEXT NOT NULL,
    board          TEXT NOT NULL,
    -- posting_source is the posting.source of its postings, which the parts of one feed share.
    posting_source TEXT NOT NULL,
    endpoint       TEXT NOT NULL,
    titles         TEXT NOT NULL,
    places         TEXT NOT NULL,
    pages          INTEGER NOT NULL,
    company        TEXT NOT NULL,
    added_at       TEXT NOT NULL,

    attempted_at   TEXT,
    synced_at      TEXT,
    failures       INTEGER NOT NULL DEFAULT 0,
    paused_until   TEXT,
    error_code     TEXT,
    error_message  TEXT,
    error_hint     TEXT,
    note           TEXT,
    memo           TEXT NOT NULL DEFAULT '{}'
) STRICT;

-- The source's last list: a JSON object from each external id to a hash of its row.
CREATE TABLE source_listing (
    name    TEXT PRIMARY KEY,
    listing TEXT NOT NULL
) STRICT;

CREATE VIEW sources AS
SELECT s.name, s.kind, s.posting_source,
    CAST(CASE
        WHEN datetime(s.paused_until) > datetime('now') THEN 'paused'
        WHEN s.error_code IS NOT NULL THEN 'failing'
        WHEN s.synced_at IS NULL THEN 'new'
        ELSE 'ok'
    END AS TEXT) AS health,
    CAST((SELECT count(*) FROM posting p WHERE p.source = s.posting_source AND p.closed_at IS NULL) AS INTEGER) AS open_postings,
    s.added_at, s.attempted_at, s.synced_at, s.failures, s.paused_until, s.error_code, s.error_message, s.note
FROM source s;

-- +goose Down
DROP VIEW sources;
DROP TABLE source_listing;
DROP TABLE source;
