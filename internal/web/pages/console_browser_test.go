package pages_test

import (
	"testing"

	"jobsift/internal/app"
	"jobsift/internal/web/pages/browsertest"
)

func TestTheConsoleInABrowser(t *testing.T) {
	d := newScreenClient(t, app.ToolsetJobs, app.ToolsetFiles)
	d.must(d.app.LoadSample(t.Context()))
	b := browsertest.New(t, d.site)
	b.Open("/app/console")
	b.Screenshot("console-status")
	b.Click(`a[href$="/tools/search_jobs"]`)
	b.Fill(`[name="arg.query"]`, "nurse")
	b.Fill(`[name="arg.limit"]`, "2")
	b.Screenshot("console-form")
	b.Click("#call")
	b.Until(`JSON.parse(document.querySelector("#result pre").innerText).results.length === 2`)
	b.Screenshot("console-result")

	b.Open("/app/console/resources")
	b.Click(`.index a[href*="imke"]`)
	b.See("Muntplein Clearing")
	b.Screenshot("console-resources")

	b.Open("/app/console/sql")
	b.Click("button.small")
	b.Wait("table.rows")
	b.Screenshot("console-sql")

	b.Open("/app/console/traffic")
	b.Screenshot("console-traffic-off")
	b.Click("#record")
	b.See("Waiting for a message")
	d.post("/app/console/tools/search_jobs", "arg.query", "<img src=x> welder")
	b.Click(".message:nth-child(2) summary")
	d.post("/app/console/tools/query_sql")
	b.See("query_sql")
	b.See("<img src=x> welder")
	b.Screenshot("console-traffic")
	d.post("/app/console/traffic")
	b.See("The traffic log is off")
}
