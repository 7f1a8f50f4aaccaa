package mcp_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"jobsift/internal/app"
	"jobsift/mcp"
)

func TestTheBuiltInAgentIsOfferedOnlyToolsThatReadAndIsAuditedUnderItsRun(t *testing.T) {
	a := newApp(t)
	session, err := mcp.NewServer(a, []app.Toolset{app.ToolsetRadar, app.ToolsetWrite}, "test").OpenSession(t.Context(), "my-run")
	check(t, err)
	tools, err := session.List(t.Context())
	if check(t, err); len(tools) != 4 || !json.Valid(tools[0].Parameters) {
		t.Errorf("offered %v", tools)
	}
	if text, err := session.Call(t.Context(), "search_jobs", json.RawMessage(`{"query":"nurse"}`)); err != nil || !strings.Contains(text, `"results":[]`) {
		t.Errorf("got %s, %v", text, err)
	}
	check(t, session.Close())
	log, err := app.QuerySQL.Call(t.Context(), a, app.Caller{Surface: "cli", Owner: true}, app.SQLInput{SQL: `SELECT request_id, tool FROM audit_log`})
	if check(t, err); fmt.Sprint(log.Rows) != `[["my-run" "search_jobs"]]` {
		t.Errorf("the audit log holds %v", log.Rows)
	}
}

func TestABadLineIsAnsweredAndEndsNothing(t *testing.T) {
	server := mcp.NewServer(newApp(t), []app.Toolset{app.ToolsetJobs}, "test")
	for line, want := range map[string]string{
		"hello": "not JSON", `{"a":1}`: "not a JSON-RPC", `[]`: "not a JSON-RPC", `"` + strings.Repeat("a", 5<<20) + `"`: "too_large",
	} {
		var out bytes.Buffer
		check(t, server.ServeStream(t.Context(), strings.NewReader(line+"\r\n\n"+`{"jsonrpc":"2.0","id":7,"method":"ping"}`), &out))
		if replies := strings.Split(strings.TrimSpace(out.String()), "\n"); len(replies) != 2 || !strings.Contains(replies[0], want) || !strings.Contains(replies[1], `"id":7,"result"`) {
			t.Errorf("%.20s gets %q", line, replies)
		}
	}
}
