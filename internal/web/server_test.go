package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/config"
	"jobsift/internal/httpserver"
	"jobsift/internal/job"
	"jobsift/internal/llm/llmtest"
	"jobsift/internal/rerank"
	"jobsift/mcp"
)

const cook = `"profile": {"target_titles": ["Cook"]}`

// site is a running server on a store of 30 cooks' jobs, with a stand-in for the pages.
type site struct {
	*Server
	t     *testing.T
	url   string
	model *llmtest.Server
	pages *http.ServeMux
	log   *lines
	stop  func()
}

type lines struct {
	sync.Mutex
	bytes.Buffer
}

func (l *lines) Write(line []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.Buffer.Write(line)
}

// newSite starts a server whose password is its token in capitals.
func newSite(t *testing.T, token string, toolsets ...app.Toolset) *site {
	s := &site{t: t, model: llmtest.New(t, llmtest.Ranker), pages: http.NewServeMux(), log: &lines{}}
	dir := t.TempDir()
	a, err := app.Open(t.Context(), config.Config{DB: filepath.Join(dir, "store.db"), Token: token, Password: strings.ToUpper(token), Model: s.model.Settings()})
	must(t, err)
	t.Cleanup(func() { _ = a.Close() })
	a.ConnectAgent(func(ctx context.Context, id string) (rerank.Tools, error) {
		return mcp.NewServer(a, []app.Toolset{app.ToolsetJobs}, "1").OpenSession(ctx, id)
	})
	var postings strings.Builder
	for n := range 30 {
		fmt.Fprintf(&postings, `{"title": "Cook", "company": "Diner %c%c", "location": "Leeds, UK", "remote": %t, "salary": "£%d,000 a year", "description": "Secret recipe %d."}`+"\n",
			'A'+n/5, 'a'+n%5, n < 3, 20+n, n)
	}
	file := filepath.Join(dir, "cooks.jsonl")
	must(t, os.WriteFile(file, []byte(postings.String()), 0o600))
	_, err = app.Import.Call(t.Context(), a, app.Caller{Surface: "cli", Owner: true}, app.ImportInput{Paths: []string{file}})
	must(t, err)

	listener, err := httpserver.On("127.0.0.1:0", token)
	must(t, err)
	s.pages.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		size, _ := io.Copy(io.Discard, r.Body)
		_, _ = fmt.Fprintf(w, "page %s after %d bytes", w.Header().Get(httpserver.RequestIDHeader), size)
	})
	s.url, s.Server = listener.URL(), New(listener, Options{
		App: a, Version: "1.2.3", Toolsets: toolsets, MCP: mcp.NewServer(a, toolsets, "1").Handler(), Pages: s.pages,
		Login: func(w http.ResponseWriter, _ *http.Request, failed bool) {
			_, _ = fmt.Fprintf(w, "form, failed %t", failed)
		},
		Log: slog.New(slog.NewTextHandler(s.log, nil)),
	})
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	stopped := make(chan error)
	go func() { stopped <- s.Serve(ctx) }()
	s.stop = sync.OnceFunc(func() {
		if cancel(); <-stopped != nil {
			t.Error("the stop was not clean")
		}
	})
	t.Cleanup(s.stop)
	return s
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// answer is a response, with the fields that the tests look at.
type answer struct {
	status     int
	header     http.Header
	body       string
	RequestID  string `json:"request_id"`
	Error      job.Error
	Results    []struct{ ID, Title string }
	NextCursor string `json:"next_cursor"`
	ModeUsed   string `json:"mode_used"`
}

// ask sends "METHOD /path", with headers as "Name: value", and follows no redirect.
func (s *site) ask(line, body string, headers ...string) answer {
	s.t.Helper()
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(body))
	must(s.t, err)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	if request.Host = request.Header.Get("Host"); request.Header.Get("Transfer-Encoding") != "" {
		request.ContentLength = -1
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	must(s.t, err)
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	must(s.t, err)
	out := answer{status: response.StatusCode, header: response.Header, body: string(text)}
	_ = json.Unmarshal(text, &out)
	return out
}

// run waits for the row of a request's run, which is written apart from the reply.
func (s *site) run(requestID string) job.Run {
	for {
		out, err := app.ListRuns.Call(s.t.Context(), s.App, app.Caller{Surface: "cli", Owner: true}, app.RunsInput{})
		must(s.t, err)
		for _, run := range out.Runs {
			if run.RequestID == requestID {
				return run
			}
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func TestOneRequestIDIsInTheReplyTheLogAndTheRun(t *testing.T) {
	s := newSite(t, "", app.ToolsetJobs)
	got := s.ask("POST /rank", "{"+cook+"}", "X-Request-Id: chosen")
	s.ask("GET /jobs?query=private", "")
	s.ask("GET /health", "")
	if id := got.RequestID; id == "" || id == "chosen" || got.header.Get("X-Request-Id") != id || s.run(id).Status != "ok" {
		t.Errorf("%v\n%s", got.header, got.body)
	}
	if page := s.ask("GET /app/", ""); !strings.HasPrefix(page.body, "page "+page.header.Get("X-Request-Id")+" ") {
		t.Errorf("the pages do not get the id: %s", page.body)
	}
	s.stop()
	if log := s.log.String(); !strings.Contains(log, "request_id="+got.RequestID+" method=POST path=/rank status=200") || strings.Contains(log, "private") || strings.Contains(log, "health") {
		t.Errorf("the log is\n%s", log)
	}
}

func TestAPanicIsAnInternalErrorOrABrokenReply(t *testing.T) {
	s := newSite(t, "")
	s.pages.HandleFunc("/app/early", func(http.ResponseWriter, *http.Request) { panic("private detail") })
	s.pages.HandleFunc("/app/late", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "half")
		w.(http.Flusher).Flush()
		panic("private detail")
	})
	if got := s.ask("GET /app/early", ""); got.status != 500 || got.Error.Code != job.Internal || strings.Contains(got.body, "private") {
		t.Errorf("%d %s", got.status, got.body)
	}
	response, err := http.Get(s.url + "/app/late")
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	if body, err := io.ReadAll(response.Body); err == nil {
		t.Errorf("%q passed for a whole reply", body)
	}
}

func TestAStopLetsARequestFinish(t *testing.T) {
	s := newSite(t, "")
	s.pages.HandleFunc("/app/slow", func(w http.ResponseWriter, r *http.Request) {
		go s.stop()
		for { // until the port has closed
			probe, err := http.Get(s.url + "/health")
			if err != nil {
				break
			}
			_ = probe.Body.Close()
		}
		_, _ = fmt.Fprint(w, "finished with ", r.Context().Err())
	})
	if got := s.ask("GET /app/slow", ""); got.body != "finished with <nil>" {
		t.Error(got.body)
	}
}
