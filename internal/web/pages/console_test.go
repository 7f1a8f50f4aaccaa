package pages_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"jobsift/internal/app"
	"jobsift/internal/app/catalog"
	"jobsift/internal/web/pages"
)

func TestTheStatusSaysWhatIsOffered(t *testing.T) {
	d := newScreenClient(t, app.ToolsetRadar)
	d.app.Config.Token = "hunter2"
	d.get("/app/console").is(http.StatusOK).has("<b>4</b>tools", "http://127.0.0.1:8766/mcp", "Required of every client", "/app/console/tools/rank_jobs", "write_file").
		lacks("hunter2", "/app/console/tools/write_file")
	d.get("/app/console/resources").has("No resource is offered")

	answer := httptest.NewRecorder()
	pages.New(pages.Options{App: d.app}).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/app/console", nil))
	if answer.Code != http.StatusNotFound {
		t.Errorf("without an MCP server the console answers %d", answer.Code)
	}
}

func TestEveryToolHasAFormWithEveryArgument(t *testing.T) {
	all := append([]app.Toolset{app.ToolsetWrite}, app.Toolsets...)
	d := newScreenClient(t, all...)
	for _, tool := range catalog.Offered(app.Caller{Surface: "mcp", Brief: true, Toolsets: all}) {
		page := d.get("/app/console/tools/" + tool.Name).is(http.StatusOK)
		for name := range tool.InputSchema().Properties {
			page.has(`name="arg.` + name + `"`)
		}
	}
}

func TestThePlaygroundCallsAsAnAgentWould(t *testing.T) {
	d := newScreenClient(t, app.ToolsetJobs, app.ToolsetFiles)
	d.must(d.app.LoadSample(t.Context()))
	const tools = "/app/console/tools/"
	d.get("/app/console/tools").is(http.StatusOK).lacks(`id="result"`)
	d.get(tools + "corpus_stats?arg.x=1").lacks(`id="result"`)
	d.post(tools+"search_jobs", "arg.query", "nurse", "arg.limit", "2").has(">OK<", `"limit": 2`, "Nurse", ">nurse</textarea>")
	d.post(tools+"search_jobs", "arg.query", "nurse", "arg.limit", "26").has(">Error<", `"code": "too_large"`)
	d.post(tools+"rank_jobs", "arg.profile", `{"target_titles": ["Nurse"]}`).has(">OK<", `"score"`)
	d.post(tools+"rank_jobs", "arg.profile", "{nurse").is(http.StatusBadRequest).has("not a JSON object", ">{nurse</textarea>")
	d.post(tools+"batch_process", "arg.paths", "imke-valkenburg.md\r\n\r\n ../job.md ", "arg.operation", "read").has("Muntplein", "permission_denied")
	d.post(tools+"query_sql", "arg.sql", "SELECT * FROM audit_log").has(">Error<")
	d.post(tools+"write_file", "arg.path", "x.txt").is(http.StatusNotFound)
	d.post("/app/console/sql", "sql", "SELECT tool, surface FROM audit_log").has(">mcp<")
}

func TestTheResourceBrowser(t *testing.T) {
	d := newScreenClient(t, app.ToolsetJobs, app.ToolsetFiles)
	d.get("/app/console/resources").has("job_skills", "resume://{filename}", "imke-valkenburg.md")
	d.get("/app/console/resources?uri=resume://index").has(`"total": 10`)
	d.get("/app/console/resources?uri=resume://imke-valkenburg.md").has("Muntplein")
	d.get("/app/console/resources?uri=resume://../job.md").is(http.StatusBadRequest).has("permission_denied")
}

func TestSQLOnlyReads(t *testing.T) {
	d := newScreenClient(t)
	const page, many = "/app/console/sql", "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 250) SELECT i FROM n"
	d.get(page + "?sql=SELECT+6*7").has("job_places").lacks(">42<")
	d.post(page, "sql", "SELECT 6*7, NULL, '<i>x</i>'").has("1 row", `"number">42<`, ">NULL<").lacks("<i>x")
	d.post(page, "sql", many).has("200 rows", `value="200"`)
	d.post(page, "sql", many, "cursor", "200").has("50 rows", ">250<").lacks("Next rows")
	if refused := d.post(page, "sql", "DELETE FROM jobs").has("notice bad", ">DELETE FROM jobs</textarea>"); refused.status == http.StatusOK {
		t.Error("a DELETE is not refused")
	}
	examples := strings.Split(d.get(page).body, `class="small" name="sql" value="`)[1:]
	for _, example := range examples {
		sql, _, _ := strings.Cut(example, `"`)
		d.post(page, "sql", strings.ReplaceAll(sql, "&#39;", "'")).is(http.StatusOK)
	}
	if len(examples) == 0 {
		t.Error("the page has no example")
	}
}

func TestTrafficIsKeptOnlyWhileItIsAskedFor(t *testing.T) {
	d := newScreenClient(t, app.ToolsetJobs)
	const traffic = "/app/console/traffic"
	search := func(query string) { d.post("/app/console/tools/search_jobs", "arg.query", query) }
	search("beforehand")
	d.get(traffic).has("The traffic log is off")
	d.post(traffic, "record", "1").has("Recording").lacks("beforehand")
	search("<u>meanwhile")
	d.post("/app/console/tools/query_sql")
	d.get(traffic).has("<u>meanwhile", "<b>search_jobs</b>", ">result<", ">error<").lacks("<u>")
	d.get(traffic + "?after=2").has("query_sql").lacks("meanwhile")
	d.get(traffic + "?after=x").is(http.StatusBadRequest)
	d.post(traffic).has("The traffic log is off")
	search("afterwards")
	d.post(traffic, "record", "1").lacks("meanwhile", "afterwards")
	for range 90 {
		d.get("/app/console/resources?uri=none")
	}
	if n := strings.Count(d.get(traffic).body, `class="message"`); n != 500 {
		t.Errorf("the log holds %d messages", n)
	}
}
