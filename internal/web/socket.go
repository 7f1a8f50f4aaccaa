package web

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"jobsift/internal/httpserver"
	"jobsift/internal/job"
)

const (
	socketPath = "/ws/rank"
	// socketPatience is how long a client may take to send its request, or to take an event.
	socketPatience = 30 * time.Second
)

// event is one message of the server's: an operation's progress, or the result or error that ends it.
type event struct {
	job.Progress
	Result any        `json:"result,omitempty"`
	Error  *job.Error `json:"error,omitempty"`
}

// watchRank runs one ranking for the client's first message, and reports on it until it ends or the client leaves.
func (s *Server) watchRank(w http.ResponseWriter, r *http.Request) {
	if err := noQuery(r, "Send the arguments as the first message, a JSON object."); err != nil {
		fail(w, err)
		return
	}
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") || r.Header.Get("Sec-WebSocket-Version") != "13" {
		w.Header().Set("Upgrade", "websocket")
		w.Header().Set("Sec-WebSocket-Version", "13")
		httpserver.Fail(w, http.StatusUpgradeRequired, job.Errorf(job.InvalidArgument, "%s is a WebSocket", socketPath).WithHint("Connect with a WebSocket client, or use POST /rank."))
		return
	}
	caller := s.caller(w)
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(streamLimit.bytes)
	waiting, stop := context.WithTimeout(r.Context(), socketPatience)
	defer stop()
	_, body, err := socket.Read(waiting)
	if err != nil {
		return // Read has closed the socket, with the reason
	}

	// The socket outlives the run's context, so that a run which the server stops still ends with its error.
	connected := socket.CloseRead(context.WithoutCancel(r.Context()))
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	context.AfterFunc(connected, cancel)
	send := func(e event) {
		sending, stop := context.WithTimeout(connected, socketPatience)
		defer stop()
		e.RequestID = caller.RequestID
		if wsjson.Write(sending, socket, e) != nil {
			cancel()
		}
	}
	caller.Waits, caller.Report = true, func(p job.Progress) { send(event{Progress: p}) }
	if out, err := s.rank(ctx, caller, body); err != nil {
		send(event{Progress: job.Progress{Kind: "error"}, Error: job.AsError(err)})
	} else {
		send(event{Progress: job.Progress{Kind: "result"}, Result: out})
	}
	_ = socket.Close(websocket.StatusNormalClosure, "")
}
