-- +goose Up

-- One row is one thing that was paid for: a model's checked answer as JSON, or an embedding as little-endian float32s.
-- key is a hash of all that the value depends on; subject says whom or what it is about, so that it can be forgotten.
CREATE TABLE llm_entry (
    key               TEXT PRIMARY KEY,
    kind              TEXT NOT NULL,
    subject           TEXT NOT NULL,
    endpoint          TEXT NOT NULL,
    model             TEXT NOT NULL,
    prompt_version    TEXT NOT NULL,
    prompt_tokens     INTEGER NOT NULL,
    completion_tokens INTEGER NOT NULL,
    created_at        TEXT NOT NULL,
    value             BLOB NOT NULL
) STRICT;
CREATE INDEX llm_entry_by_subject ON llm_entry (subject);

-- Only answers about jobs are shown: whoever may query the jobs may not thereby read reviews of people.
CREATE VIEW llm_cache AS
SELECT kind, subject, endpoint, model, prompt_version, prompt_tokens, completion_tokens, created_at,
    CAST(CASE WHEN kind IN ('triage', 'read', 'agent') THEN value END AS TEXT) AS answer
FROM llm_entry;

-- +goose Down
DROP VIEW llm_cache;
DROP TABLE llm_entry;
