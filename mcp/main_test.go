package mcp_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/cli"
	"jobsift/internal/app"
	"jobsift/internal/config"
	"jobsift/mcp"
)

// asJobsift makes this test binary the jobsift command, for the tests that need a real server process.
const asJobsift = "RUN_AS_JOBSIFT"

func TestMain(m *testing.M) {
	if os.Getenv(asJobsift) != "" {
		os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newApp(t *testing.T) *app.App {
	t.Helper()
	a, err := app.Open(t.Context(), config.Config{DB: filepath.Join(t.TempDir(), "store.db"), Files: config.Files{Root: t.TempDir()}})
	check(t, err)
	t.Cleanup(func() { _ = a.Close() })
	return a
}

func put(t *testing.T, root, name, body string) {
	t.Helper()
	path := filepath.Join(root, name)
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(body), 0o600))
}

// client is the official client, connected over pipes.
type client struct {
	*sdk.ClientSession
	t      *testing.T
	server *mcp.Server
}

func connect(t *testing.T, a *app.App, toolsets ...app.Toolset) client {
	t.Helper()
	requests, toServer, err := os.Pipe()
	check(t, err)
	replies, toClient, err := os.Pipe()
	check(t, err)
	server, ended := mcp.NewServer(a, toolsets, "test"), make(chan error)
	go func() { ended <- server.ServeStream(context.WithoutCancel(t.Context()), requests, toClient) }()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: replies, Writer: toServer}, nil)
	check(t, err)
	t.Cleanup(func() {
		_ = session.Close()
		check(t, <-ended)
	})
	return client{session, t, server}
}

// call gives a tool's text, and holds every success to the tool's output schema.
func (c client) call(tool, arguments string) string {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return fmt.Sprintf("protocol error %d: %s", refusal.Code, refusal.Data)
	}
	check(c.t, err)
	if !result.IsError {
		listed, err := c.ListTools(c.t.Context(), nil)
		check(c.t, err)
		for _, offered := range listed.Tools {
			if offered.Name == tool && offered.OutputSchema != nil {
				var schema jsonschema.Schema
				encoded, _ := json.Marshal(offered.OutputSchema)
				check(c.t, json.Unmarshal(encoded, &schema))
				resolved, err := schema.Resolve(nil)
				check(c.t, err)
				check(c.t, resolved.Validate(result.StructuredContent))
			}
		}
	}
	return result.Content[0].(*sdk.TextContent).Text
}

func (c client) expect(tool, arguments string, parts ...string) {
	c.t.Helper()
	text := c.call(tool, arguments)
	for _, part := range parts {
		if !strings.Contains(text, part) {
			c.t.Errorf("%s %s lacks %s:\n%.600s", tool, arguments, part, text)
		}
	}
}
