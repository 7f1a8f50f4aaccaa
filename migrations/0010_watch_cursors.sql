-- +goose Up
-- position is a job.revision: jobs above it are new to the cursor.
CREATE TABLE watch_cursor (
    name     TEXT PRIMARY KEY,
    position INTEGER NOT NULL,
    moved_at TEXT NOT NULL
) STRICT;

CREATE VIEW watch_cursors AS
SELECT c.name, c.position, c.moved_at,
    CAST((SELECT count(*) FROM job j WHERE j.revision > c.position AND j.closed_at IS NULL) AS INTEGER) AS new_jobs
FROM watch_cursor c;

-- +goose Down
DROP VIEW watch_cursors;
DROP TABLE watch_cursor;
