-- +goose Up

-- The fingerprint by which a posting is compared with later ones (see internal/duplicate).
ALTER TABLE posting_record ADD COLUMN print BLOB;

-- A new posting is compared only with those filed under keys near its own. A row that outlives its
-- posting is harmless, since the fingerprints decide.
CREATE TABLE posting_key (
    near      INTEGER NOT NULL,
    posting_n INTEGER NOT NULL,
    PRIMARY KEY (near, posting_n)
) STRICT, WITHOUT ROWID;

CREATE INDEX posting_by_reader ON posting (reader);

-- +goose Down
DROP INDEX posting_by_reader;
DROP TABLE posting_key;
ALTER TABLE posting_record DROP COLUMN print;
