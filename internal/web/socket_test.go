package web

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/llm/llmtest"
)

// received is an event as a client reads it.
type received struct {
	job.Progress
	Result answer
	Error  job.Error
}

func (s *site) dial(header http.Header) (*websocket.Conn, int) {
	socket, response, _ := websocket.Dial(s.t.Context(), s.url+socketPath, &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // Dial closes it
	if socket != nil {
		socket.SetReadLimit(-1)
		s.t.Cleanup(func() { _ = socket.CloseNow() })
	}
	return socket, response.StatusCode
}

func (s *site) watch(body string) *websocket.Conn {
	socket, _ := s.dial(nil)
	must(s.t, socket.Write(s.t.Context(), websocket.MessageText, []byte(body)))
	return socket
}

// events reads up to the end, which must be a normal closure.
func (s *site) events(socket *websocket.Conn) (all []received) {
	for {
		var e received
		if err := wsjson.Read(s.t.Context(), socket, &e); websocket.CloseStatus(err) == websocket.StatusNormalClosure {
			return all
		} else if err != nil {
			s.t.Fatal(err)
		}
		all = append(all, e)
	}
}

// hang starts an agent's run that waits on the model for ever.
func (s *site) hang() (socket *websocket.Conn, requestID string) {
	s.model.Misbehave(llmtest.Hang)
	socket = s.watch("{" + cook + `, "use_llm": true}`)
	var first received
	if must(s.t, wsjson.Read(s.t.Context(), socket, &first)); first.Kind == "error" {
		s.t.Fatal(first.Error)
	}
	for len(s.model.Take()) == 0 {
		time.Sleep(time.Millisecond)
	}
	return socket, first.RequestID
}

func TestTheSocketSendsEachStageAndStepAndThenTheResult(t *testing.T) {
	s := newSite(t, "", app.ToolsetJobs, app.ToolsetModel)
	for _, mode := range []string{"deterministic", "staged", "agent"} {
		events := s.events(s.watch("{" + cook + `, "limit": 2, "mode": "` + mode + `"}`))
		last := events[len(events)-1]
		if last.Kind != "result" || last.Result.ModeUsed != mode || len(last.Result.Results) != 2 {
			t.Fatalf("%s ends in %+v", mode, last)
		}
		var sent, recorded []string
		steps := 0
		for _, e := range events {
			if e.RequestID != last.RequestID {
				t.Errorf("%+v is not of request %s", e, last.RequestID)
			}
			switch e.Kind {
			case "stage":
				sent = append(sent, e.Stage.Name)
			case "step":
				steps++
			}
		}
		for _, stage := range s.run(last.RequestID).Stages {
			recorded = append(recorded, stage.Name)
		}
		if !slices.Equal(sent, recorded) || steps > 0 != (mode == "agent") {
			t.Errorf("%s sent %v and %d steps, and recorded %v", mode, sent, steps, recorded)
		}
	}
}

func TestTheSocketEndsBadInputWithItsError(t *testing.T) {
	s := newSite(t, "", app.ToolsetJobs)
	for body, code := range map[string]job.Code{"rank, please": job.InvalidArgument, `{"use_llm": true}`: job.PermissionDenied} {
		if events := s.events(s.watch(body)); len(events) != 1 || events[0].Kind != "error" || events[0].Error.Code != code || events[0].RequestID == "" {
			t.Errorf("%s: %+v", body, events)
		}
	}
	socket, _ := s.dial(nil)
	go func() {
		_ = socket.Write(t.Context(), websocket.MessageText, []byte(strings.Repeat(" ", int(streamLimit.bytes)+1)))
	}()
	if _, message, err := socket.Read(t.Context()); err == nil {
		t.Errorf("a message over the limit got %s", message)
	}
}

func TestModelRunsAreLimitedAndLeavingCancelsOne(t *testing.T) {
	s := newSite(t, "", app.ToolsetJobs, app.ToolsetModel)
	for range app.MaxModelRuns - 1 {
		s.hang()
	}
	socket, id := s.hang()
	agent := "{" + cook + `, "use_llm": true}`
	if got := s.ask("POST /rank", agent); got.status != 429 || got.Error.Code != job.Busy || !got.Error.Retryable || got.header.Get("Retry-After") == "" {
		t.Errorf("one run too many: %d %s", got.status, got.body)
	}
	if got := s.ask("POST /rank", "{"+cook+"}"); got.status != 200 {
		t.Errorf("a free ranking had to wait: %s", got.body)
	}
	must(t, socket.CloseNow())
	if run := s.run(id); run.Status != string(job.Canceled) {
		t.Errorf("the run that was left is %+v", run)
	}
	s.model.Misbehave(llmtest.Behave)
	got := s.ask("POST /rank", agent)
	for got.Error.Code == job.Busy { // the row is noted a moment before the turn ends
		got = s.ask("POST /rank", agent)
	}
	if got.ModeUsed != "agent" {
		t.Error(got.body)
	}
}

func TestAStopTellsASocketThatItsRunWasCanceled(t *testing.T) {
	t.Parallel()
	s := newSite(t, "", app.ToolsetModel)
	socket, _ := s.hang()
	go s.stop()
	if events := s.events(socket); events[len(events)-1].Error.Code != job.Canceled {
		t.Errorf("%+v", events)
	}
}
