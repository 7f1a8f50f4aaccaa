package mcp_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"jobsift/internal/app/catalog"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/app"
	"jobsift/mcp"
)

// lint holds a schema to what strict hosts accept. Only a result may have a choice of types.
func lint(t *testing.T, at string, s *jsonschema.Schema, input bool) {
	switch {
	case s.Type == "" && (input || len(s.Types) == 0):
		t.Errorf("%s has no single type", at)
	case s.Ref != "" || len(s.AnyOf)+len(s.OneOf)+len(s.AllOf) > 0:
		t.Errorf("%s has a reference or a combinator", at)
	case s.Type == "array" && s.Items == nil, s.Type == "object" && s.Properties == nil:
		t.Errorf("%s lacks items or properties", at)
	}
	for name, property := range s.Properties {
		lint(t, at+"."+name, property, input)
	}
	if s.Items != nil {
		lint(t, at+"[]", s.Items, input)
	}
}

func TestEveryToolOfEveryToolset(t *testing.T) {
	a := newApp(t)
	for _, toolset := range append(slices.Clone(app.Toolsets), app.ToolsetWrite) {
		c := connect(t, a, toolset)
		listed, err := c.ListTools(t.Context(), nil)
		check(t, err)
		var names []string
		for i, op := range catalog.Offered(app.Caller{Toolsets: []app.Toolset{toolset}}) {
			names = append(names, op.Name)
			lint(t, op.Name+" input", op.InputSchema(), true)
			lint(t, op.Name+" output", op.OutputSchema(), false)
			hints := listed.Tools[i].Annotations
			if !regexp.MustCompile(`^[a-z]+(_[a-z]+)+$`).MatchString(op.Name) || listed.Tools[i].Title == "" || op.Description == "" || len(op.Description) > 2048 {
				t.Errorf("%s needs a snake_case name, a title and a description of at most 2 KB", op.Name)
			}
			if hints.ReadOnlyHint == (op.Writes || op.Spends) || *hints.DestructiveHint != op.Destructive || *hints.OpenWorldHint != op.OpenWorld {
				t.Errorf("%s has the annotations %+v", op.Name, hints)
			}
			if (toolset == app.ToolsetJobs || toolset == app.ToolsetRadar) && (!hints.ReadOnlyHint || *hints.OpenWorldHint) {
				t.Errorf("%s must be read-only and offline", op.Name)
			}
			c.expect(op.Name, `{"no_such_argument":1}`, `"code":"invalid_argument"`)
		}
		exact := map[app.Toolset]string{
			app.ToolsetRadar: "explain_match export_shortlist rank_jobs search_jobs", app.ToolsetWrite: "write_file",
			app.ToolsetFiles: "batch_process list_files read_file search_in_file watch_directory",
		}[toolset]
		if exact != "" && strings.Join(names, " ") != exact || toolset == app.ToolsetJobs && len(names) > 12 || len(listed.Tools) != len(names) {
			t.Errorf("%s offers %v", toolset, names)
		}
	}
	if text := connect(t, a, app.Toolsets...).InitializeResult().Instructions; text == "" || len(text) > 2048 {
		t.Errorf("the instructions have %d bytes", len(text))
	}
}

func TestErrorsAreCodedAndAuditedWithoutArguments(t *testing.T) {
	a := newApp(t)
	c := connect(t, a, app.ToolsetJobs)
	c.expect("rank_job", `{}`, "protocol error -32602", `"not_found"`, `rank_jobs`)
	c.expect("read_file", `{"path":"a"}`, `"permission_denied"`, `--toolsets files`)
	c.expect("get_job_details", `{"job_ids":["a","a"]}`, `"invalid_argument"`)
	c.expect("query_sql", `{"sql":"SELECT 1","limit":26}`, `"too_large"`)
	c.expect("query_sql", `{"sql":"VALUES (1, NULL), (2, 'confidential'), (3, 1.5)","limit":1,"cursor":"1"}`, `"rows":[[2,"confidential"]]`, `"next_cursor":"2"`)
	log, err := app.QuerySQL.Call(t.Context(), a, app.Caller{Surface: "cli", Owner: true}, app.SQLInput{SQL: `SELECT tool, error_code, * FROM audit_log`})
	check(t, err)
	var got []string
	for _, row := range log.Rows {
		got = append(got, string(row[0]+row[1]))
	}
	want := `"unknown""not_found" "read_file""permission_denied" "get_job_details""invalid_argument" "query_sql""too_large" "query_sql"null`
	if strings.Join(got, " ") != want || strings.Contains(fmt.Sprint(log.Rows), "confidential") {
		t.Errorf("the audit log holds %v", log.Rows)
	}
}

func TestRadarSearchIgnoresDescriptions(t *testing.T) {
	a := newApp(t)
	c := connect(t, a, app.ToolsetRadar)
	var answers []string
	for _, description := range []string{"We need Python.", "Remote. We need Kubernetes and Rust, and pay EUR 90,000 a year."} {
		record := fmt.Sprintf(`{"id":"1","title":"Backend Engineer","company":"Quillon","location":"Berlin","skills":["Go"],"description":%q}`, description)
		_, err := app.Import.Call(t.Context(), a, app.Caller{Surface: "cli", Owner: true}, app.ImportInput{Uploads: []app.Upload{{Name: "jobs.jsonl", Body: strings.NewReader(record)}}})
		check(t, err)
		answer := ""
		for _, query := range []string{"backend", "go", "python", "kubernetes", "remote"} {
			answer += c.call("search_jobs", fmt.Sprintf(`{"query":%q}`, query))
		}
		answers = append(answers, answer)
	}
	if answers[0] != answers[1] || strings.Count(answers[0], "Quillon") != 2 {
		t.Errorf("before:\n%s\nafter:\n%s", answers[0], answers[1])
	}
}

func TestSchemaResourceAndPrompt(t *testing.T) {
	a := newApp(t)
	c := connect(t, a, app.ToolsetJobs)
	page, err := c.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: "jobs://schema"})
	check(t, err)
	var tool app.SchemaOutput
	check(t, json.Unmarshal([]byte(c.call("get_schema", `{}`)), &tool))
	if text := page.Contents[0].Text; text != tool.Markdown || !strings.Contains(text, "## job_skills") || strings.Contains(text, "llm_cache") {
		t.Errorf("the schema reads:\n%s", text)
	}
	for toolset, details := range map[app.Toolset]bool{app.ToolsetJobs: true, app.ToolsetRadar: false} {
		prompt, err := connect(t, a, toolset).GetPrompt(t.Context(), &sdk.GetPromptParams{Name: "rank_jobs", Arguments: map[string]string{"top": "3", "profile": "me", "wishes": "no travel"}})
		check(t, err)
		text := prompt.Messages[0].Content.(*sdk.TextContent).Text
		if strings.Contains(text, "get_job_details") != details || !strings.Contains(text, `profile_name "me"`) || !strings.Contains(text, "no travel") {
			t.Errorf("the prompt under %s reads:\n%s", toolset, text)
		}
	}
	if _, err := c.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: "rank_jobs", Arguments: map[string]string{"top": "many"}}); !strings.Contains(fmt.Sprint(err), "invalid_argument") {
		t.Errorf("a bad argument: %v", err)
	}
}

func TestObserverSeesRequestProgressAndReply(t *testing.T) {
	c := connect(t, newApp(t), app.ToolsetFiles)
	var mu sync.Mutex
	var seen []string
	c.server.Observe(func(traffic mcp.Traffic) {
		mu.Lock()
		defer mu.Unlock()
		seen = append(seen, fmt.Sprint(traffic.Incoming, " ", traffic.Method))
	})
	call := &sdk.CallToolParams{Name: "batch_process", Arguments: json.RawMessage(`{"operation":"read","paths":["a"]}`)}
	call.SetProgressToken("p")
	_, err := c.CallTool(t.Context(), call)
	check(t, err)
	mu.Lock()
	defer mu.Unlock()
	if want := []string{"true tools/call", "false notifications/progress", "false tools/call"}; !slices.Equal(seen, want) {
		t.Errorf("saw %v, want %v", seen, want)
	}
}
