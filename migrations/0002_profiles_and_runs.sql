-- +goose Up
CREATE TABLE profile (
    name       TEXT PRIMARY KEY,
    body       TEXT NOT NULL,
    updated_at TEXT NOT NULL
) STRICT;

-- A label belongs to a posting, so that it outlives merges and their undoing.
CREATE TABLE label (
    profile   TEXT NOT NULL,
    posting_n INTEGER NOT NULL,
    grade     INTEGER NOT NULL,
    at        TEXT NOT NULL,
    PRIMARY KEY (profile, posting_n)
) STRICT, WITHOUT ROWID;
CREATE INDEX label_by_posting ON label (posting_n);

CREATE TABLE run (
    n           INTEGER PRIMARY KEY,
    id          TEXT NOT NULL UNIQUE,
    kind        TEXT NOT NULL,
    request_id  TEXT NOT NULL,
    profile     TEXT,
    mode        TEXT,
    status      TEXT NOT NULL,
    started_at  TEXT NOT NULL,
    duration_ms REAL NOT NULL
) STRICT;

CREATE TABLE run_stage (
    run_n             INTEGER NOT NULL,
    position          INTEGER NOT NULL,
    name              TEXT NOT NULL,
    jobs_in           INTEGER NOT NULL,
    jobs_out          INTEGER NOT NULL,
    duration_ms       REAL NOT NULL,
    requests          INTEGER NOT NULL,
    prompt_tokens     INTEGER NOT NULL,
    completion_tokens INTEGER NOT NULL,
    token_source      TEXT,
    cache_hits        INTEGER NOT NULL,
    saved_tokens      INTEGER NOT NULL,
    cost              REAL,
    PRIMARY KEY (run_n, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE run_result (
    run_n       INTEGER NOT NULL,
    position    INTEGER NOT NULL,
    job_id      TEXT NOT NULL,
    score       REAL NOT NULL,
    model_score REAL,
    PRIMARY KEY (run_n, position)
) STRICT, WITHOUT ROWID;

-- The audit log never holds arguments or results.
CREATE TABLE audit (
    n           INTEGER PRIMARY KEY,
    at          TEXT NOT NULL,
    request_id  TEXT NOT NULL,
    surface     TEXT NOT NULL,
    tool        TEXT NOT NULL,
    duration_ms REAL NOT NULL,
    error_code  TEXT
) STRICT;

CREATE VIEW labels AS
SELECT l.profile, j.id AS job_id, p.external_id, l.grade, l.at AS labelled_at
FROM label l JOIN posting p ON p.n = l.posting_n JOIN job j ON j.n = p.job_n;

CREATE VIEW runs AS
SELECT id, kind, request_id, profile, mode, status, started_at, duration_ms FROM run;

CREATE VIEW run_stages AS
SELECT r.id AS run_id, s.position, s.name, s.jobs_in, s.jobs_out, s.duration_ms, s.requests, s.prompt_tokens,
    s.completion_tokens, s.token_source, s.cache_hits, s.saved_tokens, s.cost
FROM run_stage s JOIN run r ON r.n = s.run_n;

CREATE VIEW rankings AS
SELECT r.id AS run_id, r.profile, r.started_at, x.position, CAST(coalesce(j.id, x.job_id) AS TEXT) AS job_id, x.score, x.model_score
FROM run_result x JOIN run r ON r.n = x.run_n
LEFT JOIN posting p ON p.id = x.job_id LEFT JOIN job j ON j.n = p.job_n;

CREATE VIEW audit_log AS
SELECT at, request_id, surface, tool, CAST(CASE WHEN error_code IS NULL THEN 'ok' ELSE 'error' END AS TEXT) AS status,
    duration_ms, error_code
FROM audit;

-- +goose Down
DROP VIEW audit_log;
DROP VIEW rankings;
DROP VIEW run_stages;
DROP VIEW runs;
DROP VIEW labels;
DROP TABLE audit;
DROP TABLE run_result;
DROP TABLE run_stage;
DROP TABLE run;
DROP TABLE label;
DROP TABLE profile;
