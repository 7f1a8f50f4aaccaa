-- +goose Up

ALTER TABLE run ADD COLUMN mode_asked TEXT;
ALTER TABLE run ADD COLUMN fallback_reason TEXT;
ALTER TABLE run_result ADD COLUMN verdict TEXT;

-- What is bulky of a ranking is kept for the latest runs only. The profile is without its career.
CREATE TABLE run_detail (
    run_n   INTEGER PRIMARY KEY,
    profile TEXT NOT NULL,
    -- factors is a JSON list with a list of factors for each of the first rows.
    factors TEXT NOT NULL
) STRICT;

-- state is a digest of all that a profile's fates depend on.
CREATE TABLE fate_set (
    profile   TEXT PRIMARY KEY,
    state     TEXT NOT NULL,
    judged_at TEXT NOT NULL
) STRICT;

CREATE TABLE job_fate (
    profile TEXT NOT NULL,
    n       INTEGER NOT NULL,
    score   REAL,
    verdict TEXT,
    gate    TEXT,
    why     TEXT,
    PRIMARY KEY (profile, n)
) STRICT, WITHOUT ROWID;

DROP VIEW runs;
CREATE VIEW runs AS
SELECT id, kind, request_id, profile, mode, status, started_at, duration_ms, n AS number, mode_asked, fallback_reason FROM run;

DROP VIEW rankings;
CREATE VIEW rankings AS
SELECT r.id AS run_id, r.profile, r.started_at, x.position, CAST(coalesce(j.id, x.job_id) AS TEXT) AS job_id, x.score, x.model_score,
    x.verdict, r.n AS run_number
FROM run_result x JOIN run r ON r.n = x.run_n
LEFT JOIN posting p ON p.id = x.job_id LEFT JOIN job j ON j.n = p.job_n;

CREATE VIEW ranking_factors AS
SELECT r.id AS run_id, CAST(x.key + 1 AS INTEGER) AS position,
    CAST(f.value ->> 'name' AS TEXT) AS factor,
    CAST(f.value ->> 'points' AS REAL) AS points,
    CAST(f.value ->> 'max' AS REAL) AS max_points,
    CAST(f.value ->> 'detail' AS TEXT) AS detail
FROM run r JOIN run_detail d ON d.run_n = r.n, json_each(d.factors) x, json_each(x.value) f;

CREATE VIEW run_profiles AS
SELECT r.id AS run_id, r.profile, d.profile AS fields FROM run r JOIN run_detail d ON d.run_n = r.n;

CREATE VIEW job_fates AS
SELECT f.profile, j.id AS job_id, f.score, f.verdict, f.gate, f.why, s.judged_at
FROM job_fate f JOIN fate_set s ON s.profile = f.profile JOIN job j ON j.n = f.n;

-- +goose Down
DROP VIEW job_fates;
DROP VIEW run_profiles;
DROP VIEW ranking_factors;
DROP VIEW rankings;
DROP VIEW runs;
DROP TABLE job_fate;
DROP TABLE fate_set;
DROP TABLE run_detail;
ALTER TABLE run_result DROP COLUMN verdict;
ALTER TABLE run DROP COLUMN fallback_reason;
ALTER TABLE run DROP COLUMN mode_asked;

CREATE VIEW runs AS
SELECT id, kind, request_id, profile, mode, status, started_at, duration_ms FROM run;

CREATE VIEW rankings AS
SELECT r.id AS run_id, r.profile, r.started_at, x.position, CAST(coalesce(j.id, x.job_id) AS TEXT) AS job_id, x.score, x.model_score
FROM run_result x JOIN run r ON r.n = x.run_n
LEFT JOIN posting p ON p.id = x.job_id LEFT JOIN job j ON j.n = p.job_n;
