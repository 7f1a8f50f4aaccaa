-- +goose Up

-- These two repeat a part of job.facts as rows, so that SQL can join and group them without reading JSON.
CREATE TABLE job_skill (
    n     INTEGER NOT NULL,
    skill TEXT NOT NULL,
    need  TEXT,
    PRIMARY KEY (n, skill)
) STRICT, WITHOUT ROWID;

CREATE TABLE job_place (
    n        INTEGER NOT NULL,
    position INTEGER NOT NULL,
    country  TEXT,
    region   TEXT,
    city     TEXT,
    area     TEXT,
    remote   INTEGER NOT NULL,
    PRIMARY KEY (n, position)
) STRICT, WITHOUT ROWID;

INSERT OR IGNORE INTO job_skill (n, skill, need)
SELECT j.n, e.value ->> 'name', e.value ->> 'need' FROM job j, json_each(j.facts, '$.skills') e;

INSERT INTO job_place (n, position, country, region, city, area, remote)
SELECT j.n, e.key + 1, e.value ->> 'country', e.value ->> 'region', e.value ->> 'city', e.value ->> 'area',
    coalesce(e.value ->> 'remote', 0)
FROM job j, json_each(j.facts, '$.places') e;

CREATE INDEX job_skill_by_name ON job_skill (skill);
CREATE INDEX job_place_by_name ON job_place (country, city);

DROP VIEW job_skills;
CREATE VIEW job_skills AS
SELECT j.id AS job_id, s.skill, s.need FROM job_skill s JOIN job j ON j.n = s.n;

DROP VIEW job_places;
CREATE VIEW job_places AS
SELECT j.id AS job_id, p.country, p.region, p.city, p.area, p.remote FROM job_place p JOIN job j ON j.n = p.n;

-- n is the rowid of job_gate.
CREATE VIEW job_tokens AS
SELECT j.n, j.id AS job_id, t.gate_tokens AS tokens FROM job j JOIN job_text t ON t.n = j.n;

-- The stamp is a new random number after each transaction that writes a job. A server's memory of jobs holds while it stays.
CREATE TABLE job_stamp (stamp INTEGER NOT NULL) STRICT;
INSERT INTO job_stamp VALUES (random());

-- +goose Down
DROP TABLE job_stamp;
DROP VIEW job_tokens;
DROP VIEW job_places;
DROP VIEW job_skills;
DROP TABLE job_place;
DROP TABLE job_skill;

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
