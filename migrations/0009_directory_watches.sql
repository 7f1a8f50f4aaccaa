-- +goose Up

-- A watch belongs to its root, so that servers on different folders can share a store and an id.
CREATE TABLE directory_watch (
    n          INTEGER PRIMARY KEY,
    root       TEXT NOT NULL,
    id         TEXT NOT NULL,
    path       TEXT NOT NULL,
    updated_at TEXT NOT NULL,
    UNIQUE (root, id)
) STRICT;

-- Each file as it was when the watch last reported it.
CREATE TABLE directory_watch_file (
    watch_n     INTEGER NOT NULL,
    path        TEXT NOT NULL,
    size        INTEGER NOT NULL,
    modified_at TEXT NOT NULL,
    PRIMARY KEY (watch_n, path)
) STRICT, WITHOUT ROWID;

CREATE VIEW directory_watches AS
SELECT w.id AS watch_id, w.root, w.path,
    CAST((SELECT count(*) FROM directory_watch_file f WHERE f.watch_n = w.n) AS INTEGER) AS files, w.updated_at
FROM directory_watch w;

-- +goose Down
DROP VIEW directory_watches;
DROP TABLE directory_watch_file;
DROP TABLE directory_watch;
