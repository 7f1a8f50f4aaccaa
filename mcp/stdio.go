package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// longestLine is the cap that HTTP puts on a request's body too.
	longestLine = 4 << 20
	// longestDrain outlasts the deadline of any call.
	longestDrain = 45 * time.Second
)

// ServeStream serves one client over a pair of streams, one message a line, until its input or ctx ends.
// Requests that arrived before the end of the input are still answered.
func (s *Server) ServeStream(ctx context.Context, in io.Reader, out io.Writer) error {
	writer := &lineWriter{out: out}
	messages, feed := io.Pipe()
	go func() { _ = feed.CloseWithError(filterLines(in, feed, writer)) }()
	err := s.sdk.Run(ctx, drainingTransport{&sdk.IOTransport{Reader: messages, Writer: writer}})
	if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// filterLines passes on the lines that are JSON-RPC and answers the others: the SDK would end the session over one.
func filterLines(in io.Reader, feed, replies io.Writer) error {
	lines := bufio.NewReaderSize(in, longestLine)
	for {
		line, err := lines.ReadSlice('\n')
		tooLong := errors.Is(err, bufio.ErrBufferFull)
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = lines.ReadSlice('\n')
		}
		var failure error
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		switch {
		case tooLong:
			failure = refuseLine(replies, jsonrpc.CodeInvalidRequest, "too_large: a message may have 4 MiB")
		case len(line) == 0:
		case !json.Valid(line):
			failure = refuseLine(replies, jsonrpc.CodeParseError, "invalid_argument: the line is not JSON")
		case !isJSONRPC(line):
			failure = refuseLine(replies, jsonrpc.CodeInvalidRequest, "invalid_argument: the line is not a JSON-RPC 2.0 message")
		default:
			_, failure = fmt.Fprintf(feed, "%s\n", line)
		}
		if err != nil || failure != nil {
			return cmp.Or(failure, err)
		}
	}
}

func isJSONRPC(line []byte) bool {
	var batch []json.RawMessage
	if json.Unmarshal(line, &batch) != nil {
		batch = []json.RawMessage{line}
	}
	return len(batch) > 0 && !slices.ContainsFunc(batch, func(message json.RawMessage) bool {
		_, err := jsonrpc.DecodeMessage(message)
		return err != nil
	})
}

func refuseLine(out io.Writer, code int, message string) error {
	_, err := fmt.Fprintf(out, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, message)
	return err
}

// lineWriter keeps the SDK's lines and filterLines' whole.
type lineWriter struct {
	mu  sync.Mutex
	out io.Writer
}

func (w *lineWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.out.Write(line)
}

func (*lineWriter) Close() error { return nil }

// drainingTransport holds back the end of the input until every call has its reply; the SDK cancels them all when it sees that end.
type drainingTransport struct{ sdk.Transport }

func (t drainingTransport) Connect(ctx context.Context) (sdk.Connection, error) {
	conn, err := t.Transport.Connect(ctx)
	return &drainingConn{Connection: conn, open: map[jsonrpc.ID]bool{}, answered: make(chan struct{}, 1)}, err
}

type drainingConn struct {
	sdk.Connection
	mu       sync.Mutex
	open     map[jsonrpc.ID]bool
	answered chan struct{}
}

func (c *drainingConn) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	// A subscription is a call that is answered only when the client leaves.
	if call, ok := message.(*jsonrpc.Request); ok && call.IsCall() && call.Method != "subscriptions/listen" {
		c.change(func() { c.open[call.ID] = true })
	}
	for limit := time.After(longestDrain); errors.Is(err, io.EOF) && c.waiting(); {
		select {
		case <-c.answered:
		case <-limit:
			return nil, err
		}
	}
	return message, err
}

func (c *drainingConn) Write(ctx context.Context, message jsonrpc.Message) error {
	if reply, ok := message.(*jsonrpc.Response); ok {
		defer c.change(func() { delete(c.open, reply.ID) })
	}
	return c.Connection.Write(ctx, message)
}

func (c *drainingConn) Close() error {
	c.change(func() { clear(c.open) })
	return c.Connection.Close()
}

func (c *drainingConn) change(edit func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	edit()
	select {
	case c.answered <- struct{}{}:
	default:
	}
}

func (c *drainingConn) waiting() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.open) > 0
}
