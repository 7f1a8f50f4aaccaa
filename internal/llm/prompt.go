package llm

import (
	"encoding/json"
	"unicode/utf8"
)

// Role says who speaks.
type Role string

// The roles.
const (
	System    Role = "system"
	User      Role = "user"
	Assistant Role = "assistant"
	// Result carries what a tool gave.
	Result Role = "tool"
)

// Message is one turn of a conversation.
type Message struct {
	Role    Role   `json:"role"`
	Content string `json:"content"`
	// Calls are the tools that an Assistant asks for; CallID names the call that a Result answers.
	Calls  []Call `json:"-"`
	CallID string `json:"-"`
	// reasoning is what the model thought before this turn, for the servers that want it back.
	reasoning string
}

// Call asks for a tool. Arguments should be a JSON object, but is what the model wrote.
type Call struct {
	ID, Name, Arguments string
	// extra is JSON that the server wants back with the call, such as Gemini's thought signature.
	extra string
}

// Tool is a function that a model may call, with the JSON Schema of its arguments.
type Tool struct {
	Name, Description string
	Parameters        json.RawMessage
}

// Prompt is all that one request shows a model.
type Prompt struct {
	Messages []Message
	Tools    []Tool
	// schema, if set, is the JSON Schema that the answer must follow.
	schema json.RawMessage
}

// Tokens counts the prompt with its tools, its schema and the chat format's own tokens.
func (p Prompt) Tokens() int {
	return tokensPerPrompt + tokensPerMessage*len(p.Messages) + p.measure(Count)
}

// Characters counts the prompt's characters.
func (p Prompt) Characters() int { return p.measure(utf8.RuneCountInString) }

func (p Prompt) measure(size func(string) int) int {
	n := size(string(p.schema))
	for _, m := range p.Messages {
		n += m.measure(size)
	}
	for _, tool := range p.Tools {
		n += size(tool.Name) + size(tool.Description) + size(string(tool.Parameters))
	}
	return n
}

func (m Message) measure(size func(string) int) int {
	n := size(m.Content)
	for _, call := range m.Calls {
		n += size(call.Name) + size(call.Arguments)
	}
	return n
}
