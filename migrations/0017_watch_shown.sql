-- +goose Up
-- The jobs that a cursor was shown one by one, beside all those up to its own position. job_id is a posting's id, so it
-- outlives merges. The job is new again once its revision passes position.
CREATE TABLE watch_shown (
    cursor   TEXT NOT NULL,
    job_id   TEXT NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (cursor, job_id)
) STRICT, WITHOUT ROWID;

DROP VIEW watch_cursors;
CREATE VIEW watch_cursors AS
SELECT c.name,
    CAST(max(c.position, (SELECT coalesce(max(s.position), 0) FROM watch_shown s WHERE s.cursor = c.name)) AS INTEGER) AS position,
    c.moved_at,
    CAST((
        SELECT count(*) FROM job j WHERE j.revision > c.position AND j.closed_at IS NULL AND NOT EXISTS (
            SELECT 1 FROM posting p JOIN watch_shown s ON s.cursor = c.name AND s.job_id = p.id
            WHERE p.job_n = j.n AND s.position >= j.revision)
    ) AS INTEGER) AS new_jobs
FROM watch_cursor c;

-- +goose Down
DROP VIEW watch_cursors;
CREATE VIEW watch_cursors AS
SELECT c.name, c.position, c.moved_at,
    CAST((SELECT count(*) FROM job j WHERE j.revision > c.position AND j.closed_at IS NULL) AS INTEGER) AS new_jobs
FROM watch_cursor c;
DROP TABLE watch_shown;
