-- +goose Up

-- One taxonomy in one language. Its concepts are kept as JSON, so that a later release can compile them again.
CREATE TABLE taxonomy (
    name        TEXT PRIMARY KEY,
    kind        TEXT NOT NULL,
    occupations INTEGER NOT NULL,
    titles      INTEGER NOT NULL,
    added_at    TEXT NOT NULL,
    concepts    TEXT NOT NULL
) STRICT;

-- All languages of one kind, compiled. n is never used twice, so a process can tell that its copy is current.
CREATE TABLE taxonomy_index (
    n        INTEGER PRIMARY KEY AUTOINCREMENT,
    kind     TEXT NOT NULL UNIQUE,
    compiled BLOB NOT NULL
) STRICT;

CREATE VIEW taxonomies AS
SELECT name, kind, occupations, titles, added_at FROM taxonomy;

-- +goose Down
DROP VIEW taxonomies;
DROP TABLE taxonomy_index;
DROP TABLE taxonomy;
