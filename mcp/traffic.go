package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// Traffic is one message between a client and the server.
type Traffic struct {
	At time.Time
	// Incoming messages are the client's.
	Incoming bool
	// Method is also set on a reply, to that of its request.
	Method string
	// Message is the JSON-RPC message. Its id pairs a request with its reply across all clients, and is not the client's own.
	Message json.RawMessage
}

type envelope struct {
	Version string         `json:"jsonrpc"`
	ID      int64          `json:"id,omitempty"`
	Method  string         `json:"method,omitempty"`
	Params  sdk.Params     `json:"params,omitempty"`
	Result  sdk.Result     `json:"result,omitempty"`
	Error   *jsonrpc.Error `json:"error,omitempty"`
}

// Observe shows see every message from now on, arguments and results included. see is called
// from many goroutines and must not block. Nothing is observed or kept unless this is called.
func (s *Server) Observe(see func(Traffic)) {
	var ids atomic.Int64
	show := func(incoming bool, method string, message envelope) {
		message.Version = "2.0"
		if body, err := encode(message); err == nil {
			see(Traffic{At: s.app.Now(), Incoming: incoming, Method: method, Message: body})
		}
	}
	tap := func(incoming bool) sdk.Middleware {
		return func(next sdk.MethodHandler) sdk.MethodHandler {
			return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
				var reply envelope
				if !strings.HasPrefix(method, "notifications/") {
					reply.ID = ids.Add(1)
				}
				show(incoming, method, envelope{ID: reply.ID, Method: method, Params: request.GetParams()})
				result, err := next(ctx, method, request)
				if err == nil {
					reply.Result = result
				} else if !errors.As(err, &reply.Error) {
					reply.Error = &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: err.Error()}
				}
				if reply.ID != 0 {
					show(!incoming, method, reply)
				}
				return result, err
			}
		}
	}
	s.sdk.AddReceivingMiddleware(tap(true))
	s.sdk.AddSendingMiddleware(tap(false))
}
