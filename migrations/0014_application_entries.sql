-- +goose Up

-- Every history line, note, contact, interview and document has an entry number that is unique in its application.
ALTER TABLE application ADD COLUMN last_entry INTEGER NOT NULL DEFAULT 0;
ALTER TABLE application ADD COLUMN follow_up_chosen INTEGER NOT NULL DEFAULT 0;
ALTER TABLE application_stage ADD COLUMN entry INTEGER NOT NULL DEFAULT 0;
ALTER TABLE application_stage ADD COLUMN no_follow_up INTEGER NOT NULL DEFAULT 0;
ALTER TABLE application_note ADD COLUMN entry INTEGER NOT NULL DEFAULT 0;

CREATE TABLE application_contact (
    application_id TEXT NOT NULL,
    entry          INTEGER NOT NULL,
    name           TEXT NOT NULL,
    role           TEXT NOT NULL,
    email          TEXT NOT NULL,
    phone          TEXT NOT NULL,
    PRIMARY KEY (application_id, entry)
) STRICT, WITHOUT ROWID;

CREATE TABLE application_interview (
    application_id TEXT NOT NULL,
    entry          INTEGER NOT NULL,
    starts_at      TEXT NOT NULL,
    minutes        INTEGER NOT NULL,
    people         TEXT NOT NULL,
    place          TEXT NOT NULL,
    PRIMARY KEY (application_id, entry)
) STRICT, WITHOUT ROWID;

-- A file as it was sent or, with is_posting, the posting's text as it was on that day.
CREATE TABLE application_document (
    application_id TEXT NOT NULL,
    entry          INTEGER NOT NULL,
    name           TEXT NOT NULL,
    kept_on        TEXT NOT NULL,
    is_posting     INTEGER NOT NULL,
    content        BLOB NOT NULL,
    PRIMARY KEY (application_id, entry)
) STRICT;

UPDATE application SET last_entry = (SELECT count(*) FROM application_stage s WHERE s.application_id = application.id);
UPDATE application_stage SET entry = position;
UPDATE application_note
SET entry = position + coalesce((SELECT a.last_entry FROM application a WHERE a.id = application_note.application_id), 0);
UPDATE application
SET last_entry = last_entry + (SELECT count(*) FROM application_note n WHERE n.application_id = application.id);

-- A follow-up that is not a week after the stage was chosen, and one that is missing was cleared.
UPDATE application SET follow_up_chosen = 1
WHERE follow_up_on IS NOT NULL
    AND (follow_up_on IS NOT date(since, '+7 days') OR stage NOT IN ('applied', 'interviewing', 'offer'));
UPDATE application_stage SET no_follow_up = 1
WHERE application_id IN (SELECT id FROM application WHERE follow_up_on IS NULL);

INSERT INTO application_document (application_id, entry, name, kept_on, is_posting, content)
SELECT a.id, a.last_entry + 1, 'posting.txt', date('now', 'localtime'), 1,
    CAST(j.title || char(10) || j.company || char(10) || j.location || char(10, 10) || t.description AS BLOB)
FROM application a JOIN posting p ON p.n = a.posting_n JOIN job j ON j.n = p.job_n JOIN job_text t ON t.n = j.n
WHERE t.description <> '';
UPDATE application SET last_entry = last_entry + 1 WHERE id IN (SELECT application_id FROM application_document);

-- +goose Down
DROP TABLE application_document;
DROP TABLE application_interview;
DROP TABLE application_contact;
ALTER TABLE application_note DROP COLUMN entry;
ALTER TABLE application_stage DROP COLUMN no_follow_up;
ALTER TABLE application_stage DROP COLUMN entry;
ALTER TABLE application DROP COLUMN follow_up_chosen;
ALTER TABLE application DROP COLUMN last_entry;
