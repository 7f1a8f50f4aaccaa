package pages

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/job"
)

// consoleProtocol is the latest revision in which a server without sessions answers a request with no handshake and no _meta.
const consoleProtocol = "2025-11-25"

// askMCP sends one request to the MCP handler, in memory, and decodes its result. The console thus gets exactly what an
// agent would, and adds no handshake to the traffic log.
func askMCP[R any](ctx context.Context, c *Console, method string, params sdk.Params) (result R, err error) {
	id, _ := jsonrpc.MakeID("console") // a string is always an id
	encoded, err := json.Marshal(params)
	if err == nil {
		encoded, err = jsonrpc.EncodeMessage(&jsonrpc.Request{ID: id, Method: method, Params: encoded})
	}
	if err != nil {
		return result, err
	}
	request := httptest.NewRequestWithContext(ctx, http.MethodPost, "http://localhost/mcp", bytes.NewReader(encoded))
	answer := httptest.NewRecorder()
	request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Protocol-Version": {consoleProtocol}}
	c.MCP.ServeHTTP(answer, request)
	for line := range bytes.Lines(answer.Body.Bytes()) {
		message, _ := jsonrpc.DecodeMessage(bytes.TrimPrefix(line, []byte("data: ")))
		switch reply, isReply := message.(*jsonrpc.Response); {
		case isReply && reply.Error != nil:
			return result, job.Errorf(job.InvalidArgument, "the server answered: %w", reply.Error).WithHint("Check the request against the list.")
		case isReply:
			err := json.Unmarshal(reply.Result, &result)
			return result, err
		}
	}
	return result, job.Errorf(job.InvalidArgument, "the server gave no reply: %.200s", strings.TrimSpace(answer.Body.String())).WithHint("Send less, or try again.")
}

// plainSigns undoes the escapes that Go's encoder adds for HTML. The first pair steps over an escaped backslash.
var plainSigns = strings.NewReplacer(`\\`, `\\`, `\u003c`, "<", `\u003e`, ">", `\u0026`, "&")

// indented lays JSON out for reading, and leaves any other text as it is.
func indented(text string) string {
	var b bytes.Buffer
	if json.Indent(&b, []byte(text), "", "  ") != nil {
		return text
	}
	return plainSigns.Replace(b.String())
}
