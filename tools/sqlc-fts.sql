-- Read by sqlc only, after the migrations. sqlc does not know an FTS5 table's hidden columns
-- (rowid, rank, and the one named after the table), so each is declared again as a plain table.
DROP TABLE jobs_fts;
CREATE TABLE jobs_fts (
    rowid INTEGER NOT NULL, jobs_fts TEXT NOT NULL, rank REAL NOT NULL,
    job_id TEXT NOT NULL, title TEXT NOT NULL, company TEXT NOT NULL, skills TEXT NOT NULL, declared_skills TEXT NOT NULL,
    location TEXT NOT NULL
);
DROP TABLE job_texts_fts;
CREATE TABLE job_texts_fts (
    rowid INTEGER NOT NULL, job_texts_fts TEXT NOT NULL, rank REAL NOT NULL,
    job_id TEXT NOT NULL, title TEXT NOT NULL, company TEXT NOT NULL, description TEXT NOT NULL
);
DROP TABLE job_gate;
CREATE TABLE job_gate (rowid INTEGER NOT NULL, job_gate TEXT NOT NULL, rank REAL NOT NULL, gate_tokens TEXT NOT NULL);
