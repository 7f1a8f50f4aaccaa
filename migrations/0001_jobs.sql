-- Tables are singular and private; the plural views and the two FTS tables are the interface.
-- Everything here must be readable by SQLite 3.40, with no function registered from Go.

-- +goose Up

-- A job's n and id are those of the posting that founded it. The row is narrow: text lives in job_text.
CREATE TABLE job (
    n               INTEGER PRIMARY KEY,
    id              TEXT NOT NULL UNIQUE,
    title           TEXT NOT NULL,
    company         TEXT NOT NULL,
    role_key        TEXT NOT NULL,
    location        TEXT NOT NULL,
    url             TEXT,
    via             TEXT,
    workplace       TEXT,
    seniority       TEXT,
    employment_type TEXT,
    salary_currency TEXT,
    yearly_top      REAL,
    posted_at       TEXT,
    first_seen_at   TEXT NOT NULL,
    closed_at       TEXT,
    repost_of       TEXT,
    reposts         INTEGER NOT NULL,
    -- revision is the job_event.n of the job's arrival or its last material change; watch cursors compare with it.
    revision        INTEGER NOT NULL,
    skill_names     TEXT NOT NULL,
    declared_skills TEXT NOT NULL,
    findings        TEXT NOT NULL,
    facts           TEXT NOT NULL
) STRICT;
CREATE INDEX job_by_role ON job (role_key);
CREATE INDEX job_by_revision ON job (revision);
CREATE INDEX job_closed ON job (closed_at) WHERE closed_at IS NOT NULL;

-- A card packs the fields that a score reads (see store/card.go), so that a ranking decodes no JSON.
CREATE TABLE job_card (
    n    INTEGER PRIMARY KEY,
    card BLOB NOT NULL
) STRICT;

-- How many jobs name each skill. The empty name counts all jobs.
CREATE TABLE skill_count (
    skill TEXT PRIMARY KEY,
    jobs  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE job_text (
    n           INTEGER PRIMARY KEY,
    gate_tokens TEXT NOT NULL,
    evidence    TEXT NOT NULL,
    description TEXT NOT NULL
) STRICT;

-- A posting's id is a hash of its source and external id. It is also a job id for good: whichever
-- job the posting belongs to answers to it, so ids outlive merges.
CREATE TABLE posting (
    n             INTEGER PRIMARY KEY,
    id            TEXT NOT NULL UNIQUE,
    job_n         INTEGER NOT NULL,
    source        TEXT NOT NULL,
    external_id   TEXT NOT NULL,
    url           TEXT,
    apply_url     TEXT,
    direct        INTEGER NOT NULL,
    record_hash   INTEGER NOT NULL,
    -- reader is the version of the normaliser that last read the record.
    reader        INTEGER NOT NULL,
    first_seen_at TEXT NOT NULL,
    last_seen_at  TEXT NOT NULL,
    closed_at     TEXT
) STRICT;
CREATE INDEX posting_by_job ON posting (job_n);
CREATE INDEX posting_by_source ON posting (source);

-- The source's record as zstd-compressed JSON, uncleaned.
CREATE TABLE posting_record (
    n      INTEGER PRIMARY KEY,
    record BLOB NOT NULL
) STRICT;

-- Events belong to postings, so that a history follows its posting through merges.
CREATE TABLE job_event (
    n         INTEGER PRIMARY KEY AUTOINCREMENT,
    posting_n INTEGER NOT NULL,
    at        TEXT NOT NULL,
    kind      TEXT NOT NULL,
    field     TEXT,
    old_value TEXT,
    new_value TEXT
) STRICT;
CREATE INDEX job_event_by_posting ON job_event (posting_n);

CREATE VIEW job_search AS
SELECT n, id AS job_id, title, company, skill_names AS skills, declared_skills, location FROM job;

CREATE VIEW job_text_search AS
SELECT j.n, j.id AS job_id, j.title, j.company, t.description FROM job j JOIN job_text t ON t.n = j.n;

-- The FTS tables are kept in step by the store, once a transaction; triggers would halve the speed of an import.
CREATE VIRTUAL TABLE jobs_fts USING fts5(
    job_id UNINDEXED, title, company, skills, declared_skills, location,
    content='job_search', content_rowid='n', tokenize="unicode61 remove_diacritics 2 tokenchars '+#'"
);

CREATE VIRTUAL TABLE job_texts_fts USING fts5(
    job_id UNINDEXED, title, company, description,
    content='job_text_search', content_rowid='n', tokenize="unicode61 remove_diacritics 2 tokenchars '+#'"
);
INSERT INTO job_texts_fts (job_texts_fts, rank) VALUES ('hashsize', 33554432);

-- Canonical tokens for line of work, place and level, so that gates are intersections inside the index.
CREATE VIRTUAL TABLE job_gate USING fts5(
    gate_tokens, content='job_text', content_rowid='n', detail=none, columnsize=0, tokenize="ascii tokenchars '_+#'"
);

CREATE VIEW jobs AS
SELECT id, title, company, url, location, workplace, seniority,
    CAST(facts ->> '$.years_min' AS INTEGER) AS years_min,
    CAST(facts ->> '$.sponsorship' AS INTEGER) AS sponsorship,
    employment_type,
    CAST(facts ->> '$.occupations[0].name' AS TEXT) AS occupation,
    CAST(facts ->> '$.salary.min' AS REAL) AS salary_min,
    CAST(facts ->> '$.salary.max' AS REAL) AS salary_max,
    salary_currency,
    CAST(facts ->> '$.salary.period' AS TEXT) AS salary_period,
    posted_at, first_seen_at, closed_at, repost_of
FROM job;

CREATE VIEW postings AS
SELECT j.id AS job_id, p.source, p.external_id, p.url, p.apply_url, p.direct, p.first_seen_at, p.last_seen_at, p.closed_at
FROM posting p JOIN job j ON j.n = p.job_n;

CREATE VIEW job_places AS
SELECT j.id AS job_id,
    CAST(e.value ->> 'country' AS TEXT) AS country,
    CAST(e.value ->> 'region' AS TEXT) AS region,
    CAST(e.value ->> 'city' AS TEXT) AS city,
    CAST(e.value ->> 'area' AS TEXT) AS area,
    CAST(coalesce(e.value ->> 'remote', 0) AS INTEGER) AS remote
FROM job j, json_each(j.facts, '$.places') e;

CREATE VIEW job_skills AS
SELECT j.id AS job_id, CAST(e.value ->> 'name' AS TEXT) AS skill, CAST(e.value ->> 'need' AS TEXT) AS need
FROM job j, json_each(j.facts, '$.skills') e;

CREATE VIEW job_findings AS
SELECT j.id AS job_id, CAST(e.value ->> 'kind' AS TEXT) AS kind, CAST(e.value ->> 'field' AS TEXT) AS field
FROM job j, json_each(j.findings) e;

CREATE VIEW job_texts AS
SELECT j.id AS job_id, t.description FROM job j JOIN job_text t ON t.n = j.n;

CREATE VIEW job_events AS
SELECT j.id AS job_id, e.at, e.kind, e.field, e.old_value, e.new_value
FROM job_event e JOIN posting p ON p.n = e.posting_n JOIN job j ON j.n = p.job_n;

-- +goose Down
DROP VIEW job_events;
DROP VIEW job_texts;
DROP VIEW job_findings;
DROP VIEW job_skills;
DROP VIEW job_places;
DROP VIEW postings;
DROP VIEW jobs;
DROP TABLE job_gate;
DROP TABLE job_texts_fts;
DROP TABLE jobs_fts;
DROP VIEW job_text_search;
DROP VIEW job_search;
DROP TABLE job_event;
DROP TABLE posting_record;
DROP TABLE posting;
DROP TABLE job_text;
DROP TABLE skill_count;
DROP TABLE job_card;
DROP TABLE job;
