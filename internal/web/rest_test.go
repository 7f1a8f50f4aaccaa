package web

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"jobsift/internal/app"
	"jobsift/internal/app/catalog"
	"jobsift/internal/job"
	"jobsift/internal/llm/llmtest"
)

func TestJobsAreFilteredAndPagedWithoutDescriptions(t *testing.T) {
	s := newSite(t, "", app.ToolsetJobs)
	seen := map[string]bool{}
	for cursor, more := "", true; more; more = cursor != "" {
		page := s.ask("GET /jobs?limit=7&cursor="+cursor, "")
		if cursor = page.NextCursor; page.status != 200 || strings.Contains(page.body, "recipe") {
			t.Fatal(page.body)
		}
		for _, row := range page.Results {
			seen[row.ID] = true
		}
	}
	if len(seen) != 30 {
		t.Errorf("the pages hold %d jobs", len(seen))
	}
	for query, want := range map[string]int{
		"remote=true": 3, "remote=1&place=": 3, "min_salary=47500.5": 2, "query=cook&company=Diner+Ab": 1, "query=recipe": 0, "query=recipe+17&text=true": 1, "query=123": 0,
	} {
		if got := s.ask("GET /jobs?"+query, ""); got.status != 200 || len(got.Results) != want {
			t.Errorf("%s: want %d jobs in %s", query, want, got.body)
		}
	}
	if got := s.ask("GET /jobs/"+s.ask("GET /jobs", "").Results[0].ID, ""); !strings.Contains(got.body, `"description":"Secret recipe`) {
		t.Error(got.body)
	}
}

func TestEveryFailureHasTheOneShape(t *testing.T) {
	s := newSite(t, "", app.ToolsetJobs)
	for _, c := range []struct {
		line, body string
		status     int
		code       job.Code
		says       string
	}{
		{"GET /nope", "", 404, job.NotFound, "/openapi.json"},
		{"GET /jobs/nope", "", 404, job.NotFound, "nope"},
		{"DELETE /jobs/nope", "", 405, job.InvalidArgument, "Use GET"},
		{"GET /rank", "", 405, job.InvalidArgument, "Use POST"},
		{"GET /mcp", "", 405, job.InvalidArgument, "Use POST"},
		{"PUT /login", "", 405, job.InvalidArgument, "GET or POST"},
		{"GET /ws/rank", "", 426, job.InvalidArgument, "WebSocket"},
		{"GET /ws/rank?use_llm=true", "", 400, job.InvalidArgument, "first message"},
		{"GET /jobs?limit=26", "", 413, job.TooLarge, "the most is 25"},
		{"GET /jobs?limit=five", "", 400, job.InvalidArgument, "limit must be a whole number"},
		{"GET /jobs?min_salary=NaN", "", 400, job.InvalidArgument, "min_salary must be a number"},
		{"GET /jobs?remote=perhaps", "", 400, job.InvalidArgument, "true or false"},
		{"GET /jobs?limt=5", "", 400, job.InvalidArgument, `Did you mean "limit"`},
		{"GET /jobs?limit=1&limit=2", "", 400, job.InvalidArgument, "2 times"},
		{"GET /jobs?query=100%", "", 400, job.InvalidArgument, "Percent-encode"},
		{"GET /jobs/x?full=1", "", 400, job.InvalidArgument, "no query"},
		{"GET /stats?remote=1", "", 400, job.InvalidArgument, "no query"},
		{"POST /rank", "", 404, job.NotFound, "no profile"},
		{"POST /rank", "null", 404, job.NotFound, "no profile"},
		{"POST /rank", "{", 400, job.InvalidArgument, "not a JSON object"},
		{"POST /rank?use_llm=true", "{}", 400, job.InvalidArgument, "in the body"},
		{"POST /rank", `{"use_llm": "yes"}`, 400, job.InvalidArgument, "use_llm has the wrong type"},
		{"POST /rank", `{"USE_LLM": true}`, 400, job.InvalidArgument, "unknown key"},
		{"POST /rank", `{"mode": "agnet"}`, 400, job.InvalidArgument, `Did you mean "agent"`},
		{"POST /rank", `{"mode": "staged", "use_llm": false}`, 400, job.InvalidArgument, "use_llm is false"},
		{"POST /rank", `{"use_llm": true}`, 403, job.PermissionDenied, "--toolsets model"},
		{"POST /tools/label_job", `{}`, 403, job.PermissionDenied, "--toolsets track"},
		{"POST /tools/import", `{"paths": ["x"]}`, 404, job.NotFound, "no tool"},
		{"POST /tools/rank_job", `{}`, 404, job.NotFound, `Did you mean "rank_jobs"`},
		{"POST /tools/search_jobs?query=x", ``, 400, job.InvalidArgument, "in the body"},
	} {
		got := s.ask(c.line, c.body)
		if got.status != c.status || got.Error.Code != c.code || got.Error.Hint.IsZero() || got.RequestID == "" || !strings.Contains(got.Error.Error()+got.Error.Hint.String(), c.says) ||
			(c.status == 405) != (got.header.Get("Allow") != "") {
			t.Errorf("%s %s: %d %s", c.line, c.body, got.status, got.body)
		}
	}
	if asked := s.model.Take(); len(asked) > 0 {
		t.Errorf("the model got %d requests", len(asked))
	}
}

func TestRankSpendsOnlyWhenAsked(t *testing.T) {
	for _, c := range []struct {
		asks, mode string
		spends     bool
	}{
		{`"limit": 2`, "deterministic", false},
		{`"use_llm": false, "max_tokens": 5`, "deterministic", false},
		{`"use_llm": true, "mode": "deterministic"`, "deterministic", false},
		{`"use_llm": true`, "agent", true},
		{`"use_llm": true, "mode": "staged", "limit": 2`, "staged", true},
		{`"mode": "Agent"`, "agent", true},
		{`"semantic": true`, "deterministic", true},
	} {
		s := newSite(t, "", app.ToolsetJobs, app.ToolsetModel)
		got := s.ask("POST /rank", "{"+cook+","+c.asks+"}")
		if asked := len(s.model.Take()); got.ModeUsed != c.mode || len(got.Results) == 0 || asked > 0 != c.spends {
			t.Errorf("%s: %d requests, and %s", c.asks, asked, got.body)
		}
	}
	s := newSite(t, "", app.ToolsetModel)
	s.model.Misbehave(llmtest.Unauthorized)
	if got := s.ask("POST /rank", "{"+cook+`, "use_llm": true}`); got.status != 200 || !strings.Contains(got.body, `"fallback_used":true`) || strings.Contains(got.body, llmtest.Key) {
		t.Errorf("a model that fails: %s", got.body)
	}
}

func TestTheRadarGivesNoDescriptions(t *testing.T) {
	s := newSite(t, "", app.ToolsetRadar)
	found := s.ask("GET /jobs?query=cook", "")
	if len(found.Results) != 20 || strings.Contains(found.body, "salary") {
		t.Fatal(found.body)
	}
	for line, status := range map[string]int{"GET /jobs/" + found.Results[0].ID: 403, "GET /stats": 403, "GET /jobs?query=recipe&text=true": 400} {
		if got := s.ask(line, ""); got.status != status {
			t.Errorf("%s: %s", line, got.body)
		}
	}
	if doc := s.ask("GET /openapi.json", "").body; strings.Contains(doc, `"/stats"`) || strings.Contains(doc, "get_job_details\"") || !strings.Contains(doc, `"/tools/explain_match"`) {
		t.Errorf("the document does not follow the toolsets: %.300s", doc)
	}
}

func TestOpenAPIDescribesEveryOperationAndTheRealReplies(t *testing.T) {
	all := append(slices.Clone(app.Toolsets), app.ToolsetWrite)
	s := newSite(t, "", all...)
	var doc document
	must(t, json.Unmarshal([]byte(s.ask("GET /openapi.json", "").body), &doc))
	for _, op := range catalog.Offered(app.Caller{Toolsets: all}) {
		if doc.Paths["/tools/"+op.Name]["post"].ID != op.Name || op.OutputSchema().Properties["request_id"] != nil {
			t.Errorf("%s is not described, or has a request_id of its own", op.Name)
		}
	}
	ids := map[string]bool{}
	for _, route := range Routes(all) {
		ids[route.Name] = true
	}
	if id := doc.Paths["/jobs/{id}"]["get"].Parameters[0]; doc.OpenAPI != "3.1.0" || len(ids) != len(doc.Paths) || id.In != "path" || !id.Required {
		t.Errorf("version %s, %d ids for %d paths, parameter %+v", doc.OpenAPI, len(ids), len(doc.Paths), id)
	}
	conforms := func(schema *jsonschema.Schema, body string) {
		t.Helper()
		resolved, err := schema.Resolve(nil)
		must(t, err)
		var value any
		must(t, json.Unmarshal([]byte(body), &value))
		if err := resolved.Validate(value); err != nil {
			t.Errorf("%.200s: %v", body, err)
		}
	}
	id := s.ask("GET /jobs", "").Results[0].ID
	for line, body := range map[string]string{
		"GET /health": "", "GET /jobs": "", "GET /jobs/{id}": "", "GET /stats": "", "POST /rank": "{" + cook + `, "use_llm": true}`,
		"POST /tools/track_job": `{"job_id": "` + id + `", "stage": "applied"}`, "POST /tools/list_runs": "{}",
	} {
		method, path, _ := strings.Cut(line, " ")
		op := doc.Paths[path][strings.ToLower(method)]
		if method == http.MethodPost {
			conforms(op.RequestBody.Content["application/json"]["schema"], body)
		}
		conforms(op.Responses["200"].Content["application/json"]["schema"], s.ask(strings.Replace(line, "{id}", id, 1), body).body)
	}
	conforms(doc.Components.Schemas["Failure"], s.ask("GET /nope", "").body)
}
