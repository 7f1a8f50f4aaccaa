// Package version holds the one version that the command, the servers and every request state.
package version

// Number is set by the release build.
var Number = "0.2.0"
