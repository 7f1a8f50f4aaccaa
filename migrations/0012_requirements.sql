-- +goose Up

-- A job's requirements stand apart from its card and its text: a ranking reads them for few jobs.
CREATE TABLE job_requirement (
    n        INTEGER NOT NULL,
    position INTEGER NOT NULL,
    text     TEXT NOT NULL,
    must     INTEGER NOT NULL,
    weight   REAL NOT NULL,
    kind     TEXT NOT NULL,
    language TEXT NOT NULL,
    asks     TEXT NOT NULL,
    PRIMARY KEY (n, position)
) STRICT, WITHOUT ROWID;

CREATE VIEW job_requirements AS
SELECT j.id AS job_id, r.position, r.text, r.must, r.weight, r.kind, r.asks
FROM job_requirement r JOIN job j ON j.n = r.n;

-- +goose Down
DROP VIEW job_requirements;
DROP TABLE job_requirement;
