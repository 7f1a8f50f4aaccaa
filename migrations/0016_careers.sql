-- +goose Up

-- What a profile's resume gave. career is the resume taken apart, as JSON; '' when it is not kept. suggested is the
-- profile that it suggested and read_hash the hash of the career as read: against these, a person's corrections show.
CREATE TABLE profile_resume (
    profile   TEXT PRIMARY KEY,
    career    TEXT NOT NULL DEFAULT '',
    suggested TEXT NOT NULL DEFAULT '',
    read_hash TEXT NOT NULL DEFAULT ''
) STRICT;

-- +goose Down
DROP TABLE profile_resume;
