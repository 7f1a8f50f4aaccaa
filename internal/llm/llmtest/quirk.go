package llmtest

import (
	"fmt"
	"io"
	"net/http"
	"strings"
)

// Quirk is one way to misbehave.
type Quirk string

// The quirks that a client should see through.
const (
	Behave         Quirk = ""
	Fenced         Quirk = "fences its JSON"
	Thinks         Quirk = "thinks aloud"
	ClosesThought  Quirk = "leaves only the closing think tag"
	Prose          Quirk = "wraps its JSON in prose"
	ContentParts   Quirk = "gives content as a list of parts"
	RefusesSchema  Quirk = "refuses json_schema"
	RefusesFormat  Quirk = "refuses any response_format"
	RefusesLimit   Quirk = "refuses max_tokens"
	RefusesSystem  Quirk = "refuses a system message"
	NoUsage        Quirk = "reports no usage"
	CutsPrompt     Quirk = "cuts the prompt silently"
	RateLimitOnce  Quirk = "answers 429 with Retry-After, once"
	LooseCalls     Quirk = "gives tool calls no id, and arguments as an object"
	CallsAsText    Quirk = "writes tool calls as text"
	ArgumentsAlone Quirk = "ignores tools and answers with the arguments"
)

// The quirks that leave no answer.
const (
	IgnoresSchema Quirk = "ignores the schema"
	RefusesTools  Quirk = "refuses tools"
	CutOff        Quirk = "stops at the token limit"
	FinishError   Quirk = "finishes with an error"
	NoChoices     Quirk = "gives no choices"
	ErrorUnder200 Quirk = "reports an error under HTTP 200"
	RateLimit     Quirk = "answers 429 every time"
	Unauthorized  Quirk = "answers 401 and echoes the key"
	Down          Quirk = "answers 503"
	WebPage       Quirk = "answers with a web page"
	Hang          Quirk = "never answers"
)

// refuse writes the quirk's error, if it has one for this request.
func (q Quirk) refuse(w http.ResponseWriter, request Request) bool {
	has := func(text string) bool { return strings.Contains(request.Body, text) }
	status, body := http.StatusBadRequest, ""
	switch {
	case q == RefusesSchema && has(`"json_schema"`):
		body = `{"error":{"message":"Invalid parameter: not supported with this model.","param":"response_format","code":null}}`
	case q == RefusesFormat && has(`"response_format"`):
		body = `{"object":"error","message":"response_format is not supported","code":400}`
	case q == RefusesLimit && has(`"max_tokens"`):
		body = `{"error":{"message":"Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.","param":"max_tokens"}}`
	case q == RefusesSystem && has(`"role":"system"`):
		body = `{"detail":"System role not supported"}`
	case q == RefusesTools && has(`"tools"`):
		body = `{"error":{"message":"this model does not support tools"}}`
	case q == ErrorUnder200:
		status = http.StatusOK
		body = `{"error":{"message":"Insufficient credits","code":402}}`
	case q == RateLimit || q == RateLimitOnce:
		status = http.StatusTooManyRequests
		body = `{"error":{"message":"Rate limit reached"}}`
	case q == Unauthorized:
		status = http.StatusUnauthorized
		body = fmt.Sprintf(`{"error":{"message":"Incorrect API key provided: %s"}}`, request.Authorization)
	case q == Down:
		status = http.StatusServiceUnavailable
		body = `{"error":"the model is loading"}`
	case q == WebPage:
		w.Header().Set("Content-Type", "text/html")
		status = http.StatusOK
		body = "<html><body>Sign in</body></html>"
	default:
		return false
	}
	w.Header().Set("Retry-After", "0.01")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body)
	return true
}

// distort rewrites what the model says.
func (q Quirk) distort(reply Reply) Reply {
	switch q {
	case Fenced:
		reply.Content = "```json\n" + reply.Content + "\n```"
	case Thinks:
		reply.Content = `<think>Perhaps {"score": 1}?</think>` + reply.Content
	case ClosesThought:
		reply.Content = `Perhaps {"score": 1}?</think>` + reply.Content
	case Prose:
		reply.Content = "Sure! In the form {as asked}:\n" + reply.Content + "\nAnything else?"
	case IgnoresSchema:
		reply.Content = `{"verdict": "looks good"}`
		reply.Calls = nil
	case CallsAsText:
		for _, call := range reply.Calls {
			reply.Content += fmt.Sprintf(`<tool_call>{"name": %q, "arguments": %s}</tool_call>`, call.Name, call.Arguments)
		}
		reply.Calls = nil
	case ArgumentsAlone:
		for _, call := range reply.Calls {
			reply.Content += call.Arguments
		}
		reply.Calls = nil
	}
	return reply
}
