package config

// Files sets up the files toolset and its client.
type Files struct{}
