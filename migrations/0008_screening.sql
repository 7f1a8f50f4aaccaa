-- +goose Up
-- Resumes are personal data: no view exposes these tables.

-- A resume is named by the hash of its file, so that a copy or a moved file is not read again.
CREATE TABLE resume (
    id      TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    sketch  BLOB NOT NULL
) STRICT;

CREATE TABLE resume_text (
    id   TEXT PRIMARY KEY,
    text TEXT NOT NULL
) STRICT;

-- source is the listed file: the path itself, or the ZIP that holds it. A file has a resume or a problem.
CREATE TABLE resume_file (
    folder      TEXT NOT NULL,
    path        TEXT NOT NULL,
    source      TEXT NOT NULL,
    stamp       TEXT NOT NULL,
    modified_at TEXT NOT NULL,
    resume_id   TEXT,
    problem     TEXT,
    PRIMARY KEY (folder, path)
) STRICT, WITHOUT ROWID;
CREATE INDEX resume_file_by_resume ON resume_file (resume_id);

-- Only the hash of a forgotten resume stays, so that the next screening does not bring it back.
CREATE TABLE resume_forgotten (
    id TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE TABLE review (
    id         TEXT PRIMARY KEY,
    updated_at TEXT NOT NULL,
    body       TEXT NOT NULL
) STRICT;

-- +goose Down
DROP TABLE review;
DROP TABLE resume_forgotten;
DROP TABLE resume_file;
DROP TABLE resume_text;
DROP TABLE resume;
