package llm

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// completion is a reply as loosely as servers write it.
type completion struct {
	Choices []struct {
		Finish  string `json:"finish_reason"`
		Message struct {
			Content   json.RawMessage
			Reasoning string `json:"reasoning_content"`
			Calls     []struct {
				ID       string
				Function function
				Extra    json.RawMessage `json:"extra_content"`
			} `json:"tool_calls"`
		}
	}
	Usage reportedUsage
}

type reportedUsage struct {
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens"`
}

// function is a tool call, whose arguments are JSON in a string or JSON itself.
type function struct {
	Name                  string
	Arguments, Parameters json.RawMessage
}

func (f function) arguments() string {
	var text string
	if raw := cmp.Or(string(f.Arguments), string(f.Parameters)); json.Unmarshal([]byte(raw), &text) != nil {
		text = raw
	}
	return cmp.Or(strings.TrimSpace(text), "{}")
}

// message is the first choice as it was written.
func (r completion) message() (m Message, finish string) {
	m.Role = Assistant
	if len(r.Choices) == 0 {
		return m, ""
	}
	choice := r.Choices[0]
	m.reasoning = choice.Message.Reasoning
	var parts []struct{ Text string }
	if json.Unmarshal(choice.Message.Content, &m.Content) != nil && json.Unmarshal(choice.Message.Content, &parts) == nil {
		for _, part := range parts {
			m.Content += part.Text
		}
	}
	for _, call := range choice.Message.Calls {
		m.Calls = append(m.Calls, Call{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.arguments(), extra: string(call.Extra)})
	}
	return m, choice.Finish
}

// written counts the tokens of the answer, reasoning included.
func (r completion) written() int {
	m, _ := r.message()
	return m.measure(Count)
}

// answer is the first choice, repaired.
func (r completion) answer(p Prompt) (Message, string) {
	m, finish := r.message()
	m.Content = withoutThoughts(m.Content)
	if m.Content == "" && p.schema != nil && json.Valid([]byte(m.reasoning)) {
		m.Content = m.reasoning // LM Studio files a constrained answer as reasoning
	}
	if len(m.Calls) == 0 {
		m.Calls = writtenCalls(m.Content, p.Tools)
		if len(m.Calls) > 0 {
			m.Content = ""
		}
	}
	for i := range m.Calls {
		m.Calls[i].ID = cmp.Or(m.Calls[i].ID, fmt.Sprintf("call%03d%02d", len(p.Messages), i))
	}
	return m, finish
}

// withoutThoughts drops reasoning, of which a server may leave only the closing tag or only the opening one.
func withoutThoughts(text string) string {
	for _, tag := range []string{"think", "thinking", "reasoning"} {
		if end := strings.LastIndex(text, "</"+tag+">"); end >= 0 && !json.Valid([]byte(text)) {
			text = text[end+len("</"+tag+">"):]
		}
		if strings.HasPrefix(strings.TrimSpace(text), "<"+tag+">") {
			return ""
		}
	}
	return strings.TrimSpace(text)
}

// writtenCalls finds calls of the offered tools that a model wrote as text.
func writtenCalls(text string, tools []Tool) (calls []Call) {
	for object := range objects(text) {
		var f function
		if json.Unmarshal(object, &f) == nil && slices.ContainsFunc(tools, func(t Tool) bool { return t.Name == f.Name }) {
			calls = append(calls, Call{Name: f.Name, Arguments: f.arguments()})
		}
	}
	return calls
}

// objects gives the outermost JSON objects in text, whatever fences or prose surround them.
func objects(text string) iter.Seq[json.RawMessage] {
	// Each false start may read to the end of the text, so their number is bounded.
	const mostStarts = 200
	return func(yield func(json.RawMessage) bool) {
		rest := text
		for range mostStarts {
			start := strings.IndexByte(rest, '{')
			if start < 0 {
				return
			}
			var object json.RawMessage
			if json.NewDecoder(strings.NewReader(rest[start:])).Decode(&object) == nil && !yield(object) {
				return
			}
			rest = rest[start+max(len(object), 1):]
		}
	}
}
