-- +goose Up

-- Resumes that came through a browser. A folder is a name such as upload-3f9a1c2e; file_id is the hash of data.
CREATE TABLE resume_upload (
    folder      TEXT NOT NULL,
    path        TEXT NOT NULL,
    file_id     TEXT NOT NULL,
    uploaded_at TEXT NOT NULL,
    data        BLOB NOT NULL,
    PRIMARY KEY (folder, path)
) STRICT;

-- The files outside the store into which jobsift has copied personal data, so that forgetting a person can find them.
CREATE TABLE file_copy (
    path TEXT PRIMARY KEY,
    kind TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- +goose Down
DROP TABLE file_copy;
DROP TABLE resume_upload;
