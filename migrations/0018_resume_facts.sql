-- +goose Up

-- facts is JSON. Version 0 has a resume read again from its text; only what the text cannot tell again is carried over.
ALTER TABLE resume RENAME COLUMN sketch TO facts;
UPDATE resume SET version = 0, facts = CAST(json_object(
    'findings', json_extract(CAST(substr(facts, 1, instr(facts, x'00') - 1) AS TEXT), '$.findings')) AS BLOB)
WHERE instr(facts, x'00') > 1;

-- A resume whose file has left its folder. Only hashes of the name, the contacts and the file stay, by which
-- a decision follows the person to a new resume, and forgetting finds the logs and backups that still hold them.
CREATE TABLE resume_former (
    id     TEXT PRIMARY KEY,
    hashes TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- +goose Down
DROP TABLE resume_former;
ALTER TABLE resume RENAME COLUMN facts TO sketch;
