package config

// Screen sets up the screening of resumes.
type Screen struct{}
