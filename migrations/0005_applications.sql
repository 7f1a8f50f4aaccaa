-- +goose Up

-- An application hangs on a posting, so that it outlives merges. It keeps a title and a company of
-- its own, since it may have no posting. Its dates are days, as YYYY-MM-DD.
CREATE TABLE application (
    id           TEXT PRIMARY KEY,
    posting_n    INTEGER,
    title        TEXT NOT NULL,
    company      TEXT NOT NULL,
    url          TEXT,
    stage        TEXT NOT NULL,
    since        TEXT,
    follow_up_on TEXT
) STRICT;
CREATE INDEX application_by_posting ON application (posting_n);

CREATE TABLE application_stage (
    application_id TEXT NOT NULL,
    position       INTEGER NOT NULL,
    stage          TEXT NOT NULL,
    reached_on     TEXT,
    PRIMARY KEY (application_id, position)
) STRICT, WITHOUT ROWID;

-- Notes have a table of their own and no view, so that an agent's SQL can be denied them.
CREATE TABLE application_note (
    application_id TEXT NOT NULL,
    position       INTEGER NOT NULL,
    written_on     TEXT,
    note           TEXT NOT NULL,
    PRIMARY KEY (application_id, position)
) STRICT, WITHOUT ROWID;

CREATE VIEW applications AS
SELECT a.id, j.id AS job_id, a.title, a.company, a.url, a.stage, a.since, a.follow_up_on
FROM application a LEFT JOIN posting p ON p.n = a.posting_n LEFT JOIN job j ON j.n = p.job_n;

CREATE VIEW application_stages AS
SELECT application_id, position, stage, reached_on FROM application_stage;

-- +goose Down
DROP VIEW application_stages;
DROP VIEW applications;
DROP TABLE application_note;
DROP TABLE application_stage;
DROP TABLE application;
