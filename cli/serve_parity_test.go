package cli_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"reflect"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/job"
)

const parityPostings = `{"title": "Senior Go Engineer", "company": "Acme", "location": "Berlin, Germany", "salary": "€90,000 a year", "description": "Go and PostgreSQL."}
{"title": "Go Developer", "company": "Bolt", "location": "Remote", "remote": true, "description": "Go, Kubernetes & <b>Kafka</b>."}
{"title": "Go Developer", "company": "Cog", "location": "Lima, Peru", "description": "Go."}
{"title": "Pastry Cook", "company": "Crumb", "location": "Berlin, Germany", "description": "Croissants."}
`

// comparableJSON decodes a reply, less what differs from one call to the next and less the named fields.
func comparableJSON(t *testing.T, reply []byte, without ...string) any {
	var value any
	if err := json.Unmarshal(reply, &value); err != nil {
		t.Fatalf("%s: %v", reply, err)
	}
	var prune func(any)
	prune = func(value any) {
		switch value := value.(type) {
		case map[string]any:
			for _, key := range append(without, "request_id", "run_id", "duration_ms") {
				delete(value, key)
			}
			for inner := range maps.Values(value) {
				prune(inner)
			}
		case []any:
			for _, inner := range value {
				prune(inner)
			}
		}
	}
	prune(value)
	return value
}

func TestTheCommandLineMCPAndRESTAgree(t *testing.T) {
	t.Chdir(isolate(t, ""))
	for name, content := range map[string]string{"jobs.jsonl": parityPostings, "me.json": `{"target_titles": ["Go Developer"], "skills": ["Go"], "locations": ["Berlin"]}`} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	printedJSON(t, "import", "jobs.jsonl")
	printedJSON(t, "profile", "set", "me.json")
	var found struct{ Results []job.Summary }
	if _, out := printedJSON(t, "search", "Acme"); json.Unmarshal(out, &found) != nil || len(found.Results) != 1 {
		t.Fatalf("%s", out)
	}
	filled := strings.NewReplacer("JOB", found.Results[0].ID).Replace
	url, _ := serving(t, "serve", "--addr", "0", "--toolsets", "jobs,track")
	session, err := connectMCP(t, url)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = session.Close() }()

	for _, c := range []struct {
		// command's words are parted by |. route is the short REST route, if there is one.
		command, tool, arguments, route string
		// holds is text of the answer, so that three empty ones cannot agree.
		holds string
	}{
		{"search|go", "search_jobs", `{"query": "go"}`, "GET /jobs?query=go", "Bolt"},
		{"search|go|--place|Berlin|--level|senior", "search_jobs", `{"query": "go", "place": "Berlin", "seniority": "senior"}`, "GET /jobs?query=go&place=Berlin&seniority=senior", "Acme"},
		{"search|go|--top|1", "search_jobs", `{"query": "go", "limit": 1}`, "GET /jobs?query=go&limit=1", "next_cursor"},
		{`search|"AND (`, "search_jobs", `{"query": "\"AND ("}`, "GET /jobs?query=%22AND+%28", `"results":[]`},
		{"stats", "corpus_stats", `{}`, "GET /stats", `"jobs":4`},
		{"rank", "rank_jobs", `{}`, "POST /rank", "Acme"},
		{"rank|--dropped", "rank_jobs", `{"dropped": true}`, "POST /rank", "Cog"},
		{"explain|JOB", "explain_match", `{"job_id": "JOB"}`, "", "factors"},
		{"sql|SELECT company FROM jobs ORDER BY 1", "query_sql", `{"sql": "SELECT company FROM jobs ORDER BY 1"}`, "", "Crumb"},
		{"label|JOB|yes", "label_job", `{"job_id": "JOB", "grade": "yes"}`, "", "Acme"},

		{"show|nope", "get_job_details", `{"job_ids": ["nope"]}`, "GET /jobs/nope", `"not_found"`},
		{"explain|nope", "explain_match", `{"job_id": "nope"}`, "", `"not_found"`},
		{"search|go|--place|Xqzzy", "search_jobs", `{"query": "go", "place": "Xqzzy"}`, "GET /jobs?query=go&place=Xqzzy", `"invalid_argument"`},
		{"search|go|--since|lately", "search_jobs", `{"query": "go", "since": "lately"}`, "GET /jobs?query=go&since=lately", `"invalid_argument"`},
		{"search|" + strings.Repeat("a", 1001), "search_jobs", `{"query": "` + strings.Repeat("a", 1001) + `"}`, "GET /jobs?query=" + strings.Repeat("a", 1001), `"too_large"`},
		{"rank|--profile|nobody", "rank_jobs", `{"profile": "nobody"}`, "POST /rank", `"not_found"`},
		{"sql|SELECT nope FROM jobs", "query_sql", `{"sql": "SELECT nope FROM jobs"}`, "", `"invalid_argument"`},
		{"sql|DELETE FROM jobs", "query_sql", `{"sql": "DELETE FROM jobs"}`, "", `"error"`},
		{"label|nope|yes", "label_job", `{"job_id": "nope", "grade": "yes"}`, "", `"not_found"`},
	} {
		arguments, fails := filled(c.arguments), c.holds[0] == '"' && !strings.Contains(c.holds, ":")
		status, rest, _ := fetch(t, withMadeToken, "POST "+url+"/tools/"+c.tool, arguments)
		if !strings.Contains(string(rest), c.holds) || fails != (status != http.StatusOK) {
			t.Errorf("%.60s: REST answers %d %s", c.command, status, rest)
		}
		agrees := func(surface string, failed bool, reply []byte, without ...string) {
			if failed != fails || !reflect.DeepEqual(comparableJSON(t, reply, without...), comparableJSON(t, rest, without...)) {
				t.Errorf("%.60s: %s answers\n%s\nand REST\n%s", c.command, surface, reply, rest)
			}
		}
		if method, path, _ := strings.Cut(c.route, " "); path != "" {
			status, reply, _ := fetch(t, withMadeToken, method+" "+url+path, arguments)
			agrees("the short route", status != http.StatusOK, reply)
		}
		// A person's next step is a command, and an agent's a tool.
		exit, printed := printedJSON(t, strings.Split(filled(c.command), "|")...)
		agrees("the command line", exit != 0, printed, "hint")

		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: c.tool, Arguments: json.RawMessage(arguments)})
		if err != nil {
			t.Fatal(err)
		}
		var trimmed []string
		if c.tool == "rank_jobs" {
			trimmed = []string{"factors"} // an agent asks explain_match for those
		}
		agrees("MCP", result.IsError, []byte(result.Content[0].(*sdk.TextContent).Text), trimmed...)
	}
}
