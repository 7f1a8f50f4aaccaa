package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/app/catalog"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/job"
)

// requestIDMeta is the key in a result's _meta that finds the call's rows in audit_log and runs.
const requestIDMeta = "jobsift/request_id"

func (s *Server) addTools() {
	listed := map[string]bool{}
	for _, op := range catalog.Offered(s.offers) {
		listed[op.Name] = true
		readOnly := !op.Writes && !op.Spends
		// The untyped AddTool leaves validation to the dispatcher, whose errors are coded and audited.
		tool := &sdk.Tool{
			Name: op.Name, Title: op.Title, Description: op.Description, InputSchema: op.InputSchema(), OutputSchema: op.OutputSchema(),
			Annotations: &sdk.ToolAnnotations{
				Title: op.Title, ReadOnlyHint: readOnly, IdempotentHint: readOnly, DestructiveHint: &op.Destructive, OpenWorldHint: &op.OpenWorld,
			},
		}
		if slices.Equal(s.offers.Toolsets, []app.Toolset{app.ToolsetSeeker}) {
			shorten(tool, op)
		}
		s.sdk.AddTool(tool, s.callTool)
	}
	// A name that is not listed is a protocol error. The SDK's own is bare; the dispatcher's is audited, and says what to do.
	s.sdk.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			if call, ok := request.(*sdk.CallToolRequest); ok && call.Params != nil && !listed[call.Params.Name] {
				_, err := catalog.Call(ctx, s.app, s.caller(ctx), call.Params.Name, nil)
				return nil, protocolError(err)
			}
			return next(ctx, method, request)
		}
	})
}

// shorten leaves out what an agent does not need, as the seeker's tools are to fit in 20 KB: the result's schema,
// and the keys of a profile wherever save_profile lists them already.
func shorten(tool *sdk.Tool, op *app.Op) {
	tool.OutputSchema = nil
	tool.Annotations.Title = ""
	input := op.InputSchema()
	if input.Properties["profile"] != nil && op.Name != app.SaveProfile.Name {
		input.Properties["profile"] = &jsonschema.Schema{
			Type: "object", Properties: map[string]*jsonschema.Schema{}, Description: "Keys as in save_profile, for this call only",
		}
	}
	tool.InputSchema = input
}

// callTool puts the same JSON in text and structured content, as hosts read one or the other.
func (s *Server) callTool(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	caller := s.caller(ctx)
	caller.Report = progressOf(ctx, request)
	out, failure := catalog.Call(ctx, s.app, caller, request.Params.Name, request.Params.Arguments)
	var body []byte
	if failure == nil {
		body, failure = encode(trimResult(out))
	}
	result := &sdk.CallToolResult{Meta: sdk.Meta{requestIDMeta: caller.RequestID}, IsError: failure != nil}
	if result.IsError {
		body = encodeError(failure)
	} else {
		result.StructuredContent = json.RawMessage(body)
	}
	result.Content = []sdk.Content{&sdk.TextContent{Text: string(body)}}
	return result, nil
}

func encode(value any) ([]byte, error) {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(body.Bytes()), err
}

func encodeError(failure error) []byte {
	body, _ := encode(map[string]*job.Error{"error": job.AsError(failure)}) // strings always encode
	return body
}

// progressOf turns an operation's events into notifications, if the client asked for them.
func progressOf(ctx context.Context, request *sdk.CallToolRequest) job.Reporter {
	token := request.Params.GetProgressToken()
	if token == nil {
		return nil
	}
	var mu sync.Mutex
	var reached float64
	var sent time.Time
	return func(event job.Progress) {
		mu.Lock()
		defer mu.Unlock()
		if event.Kind == "progress" && (event.Total == 0 || event.Done < event.Total) && time.Since(sent) < 100*time.Millisecond {
			return
		}
		note := &sdk.ProgressNotificationParams{ProgressToken: token, Message: event.Message, Progress: float64(event.Done), Total: float64(event.Total)}
		if note.Progress <= reached {
			// The protocol wants a figure that only rises, while each phase of an operation counts from zero.
			note.Progress = reached + 1
			note.Total = 0
		}
		if stage := event.Stage; stage != nil {
			note.Message = fmt.Sprintf("%s: %d in, %d out", stage.Name, stage.In, stage.Out)
		}
		reached = note.Progress
		sent = time.Now()
		_ = request.Session.NotifyProgress(ctx, note) // a client that has left needs none
	}
}
