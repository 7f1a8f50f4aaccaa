// Package mcp offers jobsift's operations as Model Context Protocol tools, resources and prompts.
// It is wired up by package cli; its exported names take internal types and are of no use elsewhere.
package mcp

import (
	"bytes"
	"context"
	"encoding/json"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

// Server offers one store to MCP clients.
type Server struct {
	sdk *sdk.Server
}

// NewServer makes a server that offers the toolsets' operations, and no others.
func NewServer(a *app.App, toolsets []app.Toolset, version string) *Server {
	caller := app.Caller{Surface: app.SurfaceMCP, Toolsets: toolsets}
	server := sdk.NewServer(&sdk.Implementation{Name: "jobsift", Version: version}, &sdk.ServerOptions{Capabilities: &sdk.ServerCapabilities{}})
	for _, op := range app.Ops(caller) {
		server.AddTool(&sdk.Tool{
			Name: op.Name, Title: op.Title, Description: op.Description, InputSchema: op.InputSchema(), OutputSchema: op.OutputSchema(),
			Annotations: &sdk.ToolAnnotations{Title: op.Title, ReadOnlyHint: !op.Writes && !op.Spends, DestructiveHint: &op.Destructive, OpenWorldHint: &op.OpenWorld},
		}, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			return reply(op.CallJSON(ctx, a, caller, request.Params.Arguments))
		})
	}
	return &Server{server}
}

// ServeStdio serves one client over the process's standard streams, until it leaves.
func (s *Server) ServeStdio(ctx context.Context) error { return s.sdk.Run(ctx, &sdk.StdioTransport{}) }

// reply puts the same JSON in text and structured content, as hosts read one or the other.
func reply(result any, failure error) (*sdk.CallToolResult, error) {
	if failure != nil {
		result = map[string]*job.Error{"error": job.AsError(failure)}
	}
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(result); err != nil {
		return nil, err
	}
	encoded := bytes.TrimSpace(body.Bytes())
	out := &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: string(encoded)}}, IsError: failure != nil}
	if failure == nil {
		out.StructuredContent = json.RawMessage(encoded)
	}
	return out, nil
}
