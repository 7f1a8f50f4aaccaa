package cli

import (
	"io"
	"slices"
	"strings"
	"sync"
	"testing"

	"jobsift/internal/app"
	"jobsift/internal/httpserver"
	"jobsift/internal/llm/llmtest"
	"jobsift/internal/rank"
	"jobsift/internal/version"
	"jobsift/internal/web/pages"
	"jobsift/mcp"
)

func TestTheConsoleSeesTheBuiltInAgent(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	s := newSession(strings.NewReader(""), io.Discard, io.Discard)
	s.sample = true
	defer func() { _ = s.close() }()
	a, err := s.app(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	listener, err := httpserver.On("127.0.0.1:0", "")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	a.Config.Model = llmtest.New(t, llmtest.Ranker).Settings()
	var mu sync.Mutex
	var seen []pages.Message
	newConsole(a, mcp.NewServer(a, []app.Toolset{app.ToolsetRadar}, version.Number), listener).Observe(func(m pages.Message) {
		mu.Lock()
		defer mu.Unlock()
		seen = append(seen, m)
	})
	if out, err := call(t.Context(), s, app.RankWithModel, app.ModelRankInput{Mode: rank.ModeAgent}); err != nil || out.FallbackUsed {
		t.Fatalf("the agent failed: %v, %v", err, out.Warnings)
	}
	mu.Lock()
	defer mu.Unlock()
	for _, incoming := range []bool{true, false} {
		if !slices.ContainsFunc(seen, func(m pages.Message) bool { return m.Agent && m.Method == "tools/call" && m.Incoming == incoming }) {
			t.Errorf("no tools/call with Incoming %v is among %d messages", incoming, len(seen))
		}
	}
}
