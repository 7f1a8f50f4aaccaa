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
		d.completionTokens, d.limitRefusals = !d.completionTokens, d.limitRefusals+1
	case names("response_format", "response format", "schema", "json_object", "json mode", "structured output") && p.schema != nil && d.format < formatNone:
		d.format++
	case names("system") && names("role", "instruction", "message") && !d.noSystem:
		d.noSystem = true
	default:
		return d, false
	}
	return d, true
}
