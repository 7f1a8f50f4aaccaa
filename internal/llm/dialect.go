package llm

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/shared"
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

func (d dialect) request(model string, p Prompt, answerTokens int) openai.ChatCompletionNewParams {
	params := openai.ChatCompletionNewParams{Model: model, Messages: d.messages(p.Messages)}
	switch {
	case d.limitRefusals == 2:
	case d.completionTokens:
		params.MaxCompletionTokens = openai.Int(int64(answerTokens))
	default:
		params.MaxTokens = openai.Int(int64(answerTokens))
	}
	switch {
	case p.schema == nil:
	case d.format == formatSchema:
		params.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: "answer", Strict: openai.Bool(true), Schema: p.schema},
		}
	case d.format == formatObject:
		params.ResponseFormat.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	}
	for _, tool := range p.Tools {
		function := shared.FunctionDefinitionParam{Name: tool.Name, Description: openai.String(tool.Description)}
		_ = json.Unmarshal(tool.Parameters, &function.Parameters) // a tool without a schema takes no arguments
		params.Tools = append(params.Tools, openai.ChatCompletionFunctionTool(function))
	}
	return params
}

func (d dialect) messages(messages []Message) (sent []openai.ChatCompletionMessageParamUnion) {
	instructions := ""
	for _, m := range messages {
		switch {
		case m.Role == System && d.noSystem:
			instructions = m.Content + "\n\n"
		case m.Role == System:
			sent = append(sent, openai.SystemMessage(m.Content))
		case m.Role == User:
			sent, instructions = append(sent, openai.UserMessage(instructions+m.Content)), ""
		case m.Role == Result:
			sent = append(sent, openai.ToolMessage(m.Content, m.CallID))
		default:
			sent = append(sent, assistantMessage(m))
		}
	}
	return sent
}

func assistantMessage(m Message) openai.ChatCompletionMessageParamUnion {
	var turn openai.ChatCompletionAssistantMessageParam
	if m.Content != "" || len(m.Calls) == 0 {
		turn.Content.OfString = openai.String(m.Content)
	}
	for _, call := range m.Calls {
		if !json.Valid([]byte(call.Arguments)) {
			call.Arguments = "{}" // some servers refuse a history that holds their own model's broken JSON
		}
		turn.ToolCalls = append(turn.ToolCalls, openai.ChatCompletionMessageToolCallUnionParam{OfFunction: &openai.ChatCompletionMessageFunctionToolCallParam{
			ID: call.ID, Function: openai.ChatCompletionMessageFunctionToolCallFunctionParam{Name: call.Name, Arguments: call.Arguments},
		}})
	}
	return openai.ChatCompletionMessageParamUnion{OfAssistant: &turn}
}
