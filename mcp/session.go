package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"jobsift/internal/rerank"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/llm"
)

// session is an MCP client of this process's own server: the built-in agent gets what any other agent would.
type session struct {
	client *sdk.ClientSession
	server *sdk.ServerSession
}

// OpenSession connects a client in memory and does the handshake. Its calls are audited under requestID.
func (s *Server) OpenSession(ctx context.Context, requestID string) (rerank.Tools, error) {
	serverEnd, clientEnd := sdk.NewInMemoryTransports()
	server, err := s.sdk.Connect(WithRequestID(ctx, requestID), serverEnd, nil)
	if err != nil {
		return nil, err
	}
	client, err := sdk.NewClient(&sdk.Implementation{Name: "jobsift-agent", Version: "1"}, nil).Connect(ctx, clientEnd, nil)
	if err != nil {
		return nil, errors.Join(err, server.Close())
	}
	return session{client, server}, nil
}

func (s session) List(ctx context.Context) (tools []llm.Tool, err error) {
	for tool, err := range s.client.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		if tool.Annotations != nil && tool.Annotations.ReadOnlyHint {
			parameters, _ := json.Marshal(tool.InputSchema) // it arrived as JSON
			tools = append(tools, llm.Tool{Name: tool.Name, Description: tool.Description, Parameters: parameters})
		}
	}
	return tools, nil
}

func (s session) Call(ctx context.Context, name string, arguments json.RawMessage) (string, error) {
	result, err := s.client.CallTool(ctx, &sdk.CallToolParams{Name: name, Arguments: arguments})
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && refusal.Code == jsonrpc.CodeInvalidParams {
		return string(refusal.Data), nil // the model may name another tool
	}
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, content := range result.Content {
		if part, ok := content.(*sdk.TextContent); ok {
			text.WriteString(part.Text)
		}
	}
	return text.String(), nil
}

func (s session) Close() error { return errors.Join(s.client.Close(), s.server.Close()) }
