package llm

import "encoding/json"

// chatRequest is the body of POST chat/completions. It holds only what every compatible server takes.
type chatRequest struct {
	Model               string          `json:"model"`
	Messages            []chatMessage   `json:"messages"`
	MaxTokens           int             `json:"max_tokens,omitempty"`
	MaxCompletionTokens int             `json:"max_completion_tokens,omitempty"`
	ResponseFormat      *responseFormat `json:"response_format,omitempty"`
	ReasoningEffort     string          `json:"reasoning_effort,omitempty"`
	Tools               []chatTool      `json:"tools,omitempty"`
}

type chatMessage struct {
	Role Role `json:"role"`
	// Content is nil in a turn that only calls tools.
	Content    *string    `json:"content,omitempty"`
	Reasoning  string     `json:"reasoning_content,omitempty"`
	ToolCalls  []chatCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
}

type chatCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
	Extra json.RawMessage `json:"extra_content,omitempty"`
}

type chatTool struct {
	Type     string `json:"type"`
	Function struct {
		Name        string          `json:"name"`
		Description string          `json:"description"`
		Parameters  json.RawMessage `json:"parameters,omitempty"`
	} `json:"function"`
}

type responseFormat struct {
	Type       string       `json:"type"`
	JSONSchema *namedSchema `json:"json_schema,omitempty"`
}

type namedSchema struct {
	Name   string          `json:"name"`
	Strict bool            `json:"strict"`
	Schema json.RawMessage `json:"schema"`
}

// embeddingRequest is the body of POST embeddings.
type embeddingRequest struct {
	Model string   `json:"model"`
	Input []string `json:"input"`
}

func (d dialect) request(model string, p Prompt, answerTokens int) chatRequest {
	request := chatRequest{Model: model, Messages: d.messages(p.Messages), ReasoningEffort: d.effort}
	switch {
	case d.limitRefusals == 2:
	case d.completionTokens:
		request.MaxCompletionTokens = answerTokens
	default:
		request.MaxTokens = answerTokens
	}
	switch {
	case p.schema == nil:
	case d.format == formatSchema:
		schema := &namedSchema{Name: "answer", Strict: true, Schema: p.schema}
		request.ResponseFormat = &responseFormat{Type: "json_schema", JSONSchema: schema}
	case d.format == formatObject:
		request.ResponseFormat = &responseFormat{Type: "json_object"}
	}
	for _, tool := range p.Tools {
		offered := chatTool{Type: "function"}
		offered.Function.Name = tool.Name
		offered.Function.Description = tool.Description
		offered.Function.Parameters = tool.Parameters
		request.Tools = append(request.Tools, offered)
	}
	return request
}

func (d dialect) messages(messages []Message) (sent []chatMessage) {
	instructions := ""
	for _, m := range messages {
		switch {
		case m.Role == System && d.noSystem:
			instructions = m.Content + "\n\n"
		case m.Role == User:
			if d.bridgesResults && len(sent) > 0 && sent[len(sent)-1].Role == Result {
				sent = append(sent, chatMessage{Role: Assistant, Content: new("OK.")})
			}
			sent = append(sent, chatMessage{Role: User, Content: new(instructions + m.Content)})
			instructions = ""
		case m.Role == System || m.Role == Result:
			sent = append(sent, chatMessage{Role: m.Role, Content: &m.Content, ToolCallID: m.CallID})
		default:
			sent = append(sent, d.assistantMessage(m))
		}
	}
	return sent
}

func (d dialect) assistantMessage(m Message) chatMessage {
	turn := chatMessage{Role: Assistant}
	if !d.noReasoning && len(m.Calls) > 0 {
		turn.Reasoning = m.reasoning
	}
	if m.Content != "" || len(m.Calls) == 0 {
		turn.Content = &m.Content
	}
	for _, call := range m.Calls {
		sent := chatCall{ID: call.ID, Type: "function", Extra: json.RawMessage(call.extra)}
		sent.Function.Name = call.Name
		sent.Function.Arguments = call.Arguments
		if !json.Valid([]byte(call.Arguments)) {
			sent.Function.Arguments = "{}" // some servers refuse a history that holds their own model's broken JSON
		}
		turn.ToolCalls = append(turn.ToolCalls, sent)
	}
	return turn
}
