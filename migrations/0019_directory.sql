-- +goose Up
-- Employers' boards by name, from an open directory that the user loaded.
CREATE TABLE directory_board (
    -- source is KIND:BOARD in lower case, as the source table names it; board keeps its own case.
    source     TEXT PRIMARY KEY,
    kind       TEXT NOT NULL,
    board      TEXT NOT NULL,
    name       TEXT NOT NULL,
    -- sample is a JSON list of the title and location of each job on the board's first page.
    sample     TEXT,
    sampled_at TEXT
) STRICT, WITHOUT ROWID;

CREATE VIEW directory AS SELECT name, source, kind, sampled_at FROM directory_board;

-- +goose Down
DROP VIEW directory;
DROP TABLE directory_board;
