package llm

import (
	"net/http"
	"slices"
	"strings"
)

// format is how firmly JSON is asked for, firmest first. The prompt describes the answer in every case.
type format int

const (
	formatSchema format = iota
	formatObject
	formatNone
)

const noEffort = "none"

// dialect is the form of request that a server accepts. Temperature and tool_choice are never sent: some
// models refuse the one, and some servers ignore the other.
type dialect struct {
	format format
	// completionTokens picks max_completion_tokens over max_tokens.
	completionTokens bool
	// limitRefusals counts the refused names of the token limit; after both, none is sent.
	limitRefusals int
	// noSystem sends the instructions as part of the user's message.
	noSystem bool
	// effort is the reasoning_effort to send, if any. After a refusal it is "none", and after that one it is left out.
	effort        string
	effortRefused bool
	// noReasoning leaves out the model's earlier reasoning, which DeepSeek wants back and Groq refuses.
	noReasoning bool
	// bridgesResults puts a word of the assistant's between a tool's result and the user's next message, for Mistral.
	bridgesResults bool
}

// adapt gives the dialect to try after a refusal, if the refusal names something that can be given up.
func (d dialect) adapt(x exchange, p Prompt) (dialect, bool) {
	if x.status != http.StatusBadRequest && x.status != http.StatusUnprocessableEntity {
		return d, false
	}
	message, _ := complaint(x.body)
	names := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(strings.ToLower(message), part) })
	}
	switch {
	case names("max_tokens", "max_completion_tokens") && d.limitRefusals < 2:
		d.completionTokens = !d.completionTokens
		d.limitRefusals++
	case names("reasoning_content") && !d.noReasoning:
		d.noReasoning = true
	case names("reasoning_effort", "reasoning effort", "think") && !d.effortRefused:
		if d.effort == noEffort {
			d.effort = ""
			d.effortRefused = true
		} else {
			d.effort = noEffort
		}
	case names("after role 'tool'") && !d.bridgesResults:
		d.bridgesResults = true
	case names("response_format", "response format", "schema", "json_object", "json mode", "structured output", "grammar", "initialize samplers") &&
		p.schema != nil && d.format < formatNone:
		d.format++
	case names("system") && names("role", "instruction", "message") && !d.noSystem:
		d.noSystem = true
	default:
		return d, false
	}
	return d, true
}
