package app

import (
	"context"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/words"
)

// Toolset is a group of operations that the owner offers to agents and programs.
type Toolset string

// The toolsets. ToolsetWrite cannot be named: allowing writes adds it to files.
const (
	ToolsetJobs   Toolset = "jobs"
	ToolsetRadar  Toolset = "radar"
	ToolsetFiles  Toolset = "files"
	ToolsetWrite  Toolset = "files --allow-write"
	ToolsetSetup  Toolset = "setup"
	ToolsetTrack  Toolset = "track"
	ToolsetScreen Toolset = "screen"
	ToolsetModel  Toolset = "model"
	ToolsetSeeker Toolset = "seeker"
)

// Toolsets lists those that can be named.
var Toolsets = []Toolset{ToolsetJobs, ToolsetSeeker, ToolsetRadar, ToolsetFiles, ToolsetSetup, ToolsetTrack, ToolsetScreen, ToolsetModel}

// Caller is who calls, what they may do, and how they want to be answered.
type Caller struct {
	// Surface names the way by which the call came, for the audit log. No operation depends on it.
	Surface string
	// Owner is the person whose store it is, who may call everything. Anyone else has only their Toolsets.
	Owner    bool
	Toolsets []Toolset
	// Brief callers get replies that are small enough for a language model's context.
	Brief bool
	// TrimRow, if set, shortens each row of a list, given by its address, before a brief reply is cut to size.
	TrimRow func(row any)
	// Wording words the messages in the result and the error.
	Wording *message.Wording
	// RequestID is made by the dispatcher when it is empty.
	RequestID string
	// Report receives the operation's progress.
	Report job.Reporter
	// Waits says that the caller stays for the end of a long operation, and cancels it by leaving.
	Waits bool
}

// Has reports whether the caller may use a toolset.
func (c Caller) Has(toolset Toolset) bool { return c.Owner || slices.Contains(c.Toolsets, toolset) }

type callerKey struct{}

// CallerOf gives the caller of the running operation.
func CallerOf(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// OneOf checks a value against its closed list, forgiving case and punctuation. Empty passes.
func OneOf[S ~string](field string, value S, choices []S) (S, error) {
	if value == "" {
		return "", nil
	}
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
		if squeeze(names[i]) == squeeze(string(value)) {
			return choice, nil
		}
	}
	given := words.Clip(string(value), 60)
	return "", job.Errorf(job.InvalidArgument, "%s: %q is not one of %s", field, given, strings.Join(names, ", ")).
		WithHint("Did you mean %q?", words.Nearest(given, choices))
}

func squeeze(text string) string { return strings.Join(words.Split(text), "") }
