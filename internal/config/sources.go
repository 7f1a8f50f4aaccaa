package config

// Sources holds what some sources need from their user.
type Sources struct{}
