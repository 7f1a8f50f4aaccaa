-- +goose Up

-- expires_at is when the closing date that a posting states has passed everywhere.
ALTER TABLE posting ADD COLUMN expires_at TEXT;
CREATE INDEX posting_by_expiry ON posting (expires_at) WHERE expires_at IS NOT NULL AND closed_at IS NULL;

-- Duplicates are filed under other keys than before. Reading the postings again, as the next import or sync does, writes them.
DELETE FROM posting_key;

-- +goose Down
DROP INDEX posting_by_expiry;
ALTER TABLE posting DROP COLUMN expires_at;
