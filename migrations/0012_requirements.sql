-- +goose Up
-- A job's requirements are one JSON list, apart from its card and its text: a ranking reads them for few jobs.
-- A job that has none has no row.
CREATE TABLE job_requirement (
    n            INTEGER PRIMARY KEY,
    requirements TEXT NOT NULL
) STRICT;

-- The first ask of a requirement is its weightiest.
CREATE VIEW job_requirements AS
SELECT j.id AS job_id,
    CAST(e.key + 1 AS INTEGER) AS position,
    CAST(e.value ->> 'text' AS TEXT) AS text,
    CAST(e.value ->> 'must' AS INTEGER) AS must,
    CAST(e.value ->> 'weight' AS REAL) AS weight,
    CAST(e.value ->> '$.asks[0].kind' AS TEXT) AS kind,
    CAST(e.value -> 'asks' AS TEXT) AS asks
FROM job j JOIN job_requirement r ON r.n = j.n, json_each(r.requirements) e;

-- +goose Down
DROP VIEW job_requirements;
DROP TABLE job_requirement;
