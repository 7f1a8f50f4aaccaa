-- +goose Up

-- The browsers that are signed in. hash is the cookie's value keyed with the password, so the table signs nobody in.
CREATE TABLE sign_in (
    hash       TEXT PRIMARY KEY,
    expires_at TEXT NOT NULL
) STRICT, WITHOUT ROWID;

ALTER TABLE run_stage ADD COLUMN endpoint TEXT;
ALTER TABLE run_stage ADD COLUMN model TEXT;

DROP VIEW run_stages;
CREATE VIEW run_stages AS
SELECT r.id AS run_id, s.position, s.name, s.jobs_in, s.jobs_out, s.duration_ms, s.requests, s.prompt_tokens,
    s.completion_tokens, s.token_source, s.cache_hits, s.saved_tokens, s.cost, s.endpoint, s.model
FROM run_stage s JOIN run r ON r.n = s.run_n;

-- +goose Down
DROP VIEW run_stages;
ALTER TABLE run_stage DROP COLUMN model;
ALTER TABLE run_stage DROP COLUMN endpoint;
CREATE VIEW run_stages AS
SELECT r.id AS run_id, s.position, s.name, s.jobs_in, s.jobs_out, s.duration_ms, s.requests, s.prompt_tokens,
    s.completion_tokens, s.token_source, s.cache_hits, s.saved_tokens, s.cost
FROM run_stage s JOIN run r ON r.n = s.run_n;
DROP TABLE sign_in;
