package app

import (
	"context"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// Surface is the way by which a call arrives.
type Surface string

// The surfaces. The command line and the web pages are the owner's; MCP and REST get only their toolsets.
const (
	SurfaceCLI  Surface = "cli"
	SurfaceWeb  Surface = "web"
	SurfaceMCP  Surface = "mcp"
	SurfaceREST Surface = "rest"
)

// Toolset is a group of operations that the owner offers to agents and programs.
type Toolset string

// The toolsets. ToolsetWrite has no name of its own on the command line: --allow-write adds it to files.
const (
	ToolsetJobs   Toolset = "jobs"
	ToolsetRadar  Toolset = "radar"
	ToolsetFiles  Toolset = "files"
	ToolsetWrite  Toolset = "files --allow-write"
	ToolsetSetup  Toolset = "setup"
	ToolsetTrack  Toolset = "track"
	ToolsetScreen Toolset = "screen"
	ToolsetModel  Toolset = "model"
)

// Toolsets lists those that can be named.
var Toolsets = []Toolset{ToolsetJobs, ToolsetRadar, ToolsetFiles, ToolsetSetup, ToolsetTrack, ToolsetScreen, ToolsetModel}

// Caller is who calls, and what they may do.
type Caller struct {
	Surface  Surface
	Toolsets []Toolset
	// RequestID is made by the dispatcher when it is empty.
	RequestID string
	// Report receives the operation's progress.
	Report job.Reporter
	// Patient callers stay for the end of a long operation, and cancel it by leaving.
	Patient bool
}

// Owner reports whether the caller is the store's owner, who may call everything.
func (c Caller) Owner() bool { return c.Surface == SurfaceCLI || c.Surface == SurfaceWeb }

// Has reports whether the caller may use a toolset.
func (c Caller) Has(toolset Toolset) bool { return c.Owner() || slices.Contains(c.Toolsets, toolset) }

type callerKey struct{}

// callerOf gives the caller of the running operation.
func callerOf(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// next picks the next step to suggest: a command for the owner, a tool or a flag for anyone else.
func next(ctx context.Context, forOwner, forAgent string) string {
	if callerOf(ctx).Owner() {
		return forOwner
	}
	return forAgent
}

// OneOf checks a value against its closed list, forgiving case and punctuation. Empty passes.
func OneOf[S ~string](field string, value S, choices []S) (S, error) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		if names[i] = string(choice); squeeze(names[i]) == squeeze(string(value)) {
			return choice, nil
		}
	}
	if value == "" {
		return "", nil
	}
	return "", job.Errorf(job.InvalidArgument, "%s: %q is not one of %s", field, words.Clip(string(value), 60), strings.Join(names, ", ")).
		WithHint("Did you mean %q?", words.Nearest(words.Clip(string(value), 60), choices))
}

func squeeze(text string) string { return strings.Join(words.Split(text), "") }
