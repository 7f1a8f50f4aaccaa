package message

import "slices"

// Step is something that the user can do next. It stands in a sentence as a noun, as in "Fetch the postings with %s.",
// and becomes a command on the command line, a tool's name for an agent, and a link on a page.
type Step struct {
	Kind Kind `json:"kind"`
	// Name is that of the operation, of the argument in the operation's JSON input, or of the setting.
	Name string `json:"name"`
	// Value is an argument's or a setting's. It may be empty.
	Value string `json:"value,omitempty"`
	// Arguments are an operation's, each of kind KindArgument.
	Arguments []Step `json:"arguments,omitempty"`
}

// Kind says what a Step names.
type Kind string

// The kinds of step.
const (
	KindOperation Kind = "operation"
	KindArgument  Kind = "argument"
	KindSetting   Kind = "setting"
)

// Do is a call of an operation, such as Do("rank_jobs").With("dropped", "").
func Do(operation string) Step { return Step{Kind: KindOperation, Name: operation} }

// With adds an argument to a call. An empty value stands for true, or for whatever the user chooses.
func (s Step) With(name, value string) Step {
	s.Arguments = append(slices.Clip(s.Arguments), Argument(name, value))
	return s
}

// Argument is an argument to add to the call that was just made, such as Argument("dates", "dmy").
func Argument(name, value string) Step { return Step{Kind: KindArgument, Name: name, Value: value} }

// Setting is a key of the settings, or a choice that is made when jobsift starts, such as Setting("toolsets", "setup").
func Setting(name, value string) Step { return Step{Kind: KindSetting, Name: name, Value: value} }

// String is the step's bare name, and its value if it has one.
func (s Step) String() string {
	if s.Value == "" {
		return s.Name
	}
	return s.Name + " " + s.Value
}
