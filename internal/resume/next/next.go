// Package resume forwards to the reader of resumes.
package resume

import reader "jobsift/internal/resume"

// Version is the reader's.
const Version = reader.Version

// The reader's functions.
var (
	Check           = reader.Check
	NamesTrait      = reader.NamesTrait
	Read            = reader.Read
	WithoutContacts = reader.WithoutContacts
	WorkLines       = reader.WorkLines
)
