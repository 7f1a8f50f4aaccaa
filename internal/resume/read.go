package resume

import (
	"jobsift/internal/job"
	next "jobsift/internal/resume/next"
)

// Read takes a resume's plain text apart.
func Read(text string) job.Career { return next.Read(text) }

// The rest of the reader of careers.
var (
	FromDocument = next.FromDocument
	Profile      = next.Profile
	Check        = next.Check
	CheckName    = next.CheckName
	WorkLines    = next.WorkLines
	RolesInField = next.RolesInField
	CareerSkills = next.Skills
)

// Version changes whenever Read gives another career for the same text.
const Version = next.Version
