package cli_test

import (
	"bytes"
	"fmt"
	"net/http"
	"testing"

	"jobsift/internal/web/pages/browsertest"
)

func TestABrowserLogsInAndAnotherSitesFormIsRefused(t *testing.T) {
	isolate(t, "")
	t.Setenv("JOBSIFT_PASSWORD", "sesame")
	url, stop := serving(t, "serve", "--addr", "0")
	// The other site is another port of this host, to which the browser does send the login cookie.
	b := browsertest.New(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><img src="%[1]s/jobs"><form method="post" action="%[1]s/tools/list_jobs"><button>Go</button></form>`, url)
	}))
	other := b.URL

	b.URL = url
	b.Open("/")
	b.Fill("[name=password]", "wrong")
	b.Click("button")
	b.Wait("[role=alert]")
	b.Fill("[name=password]", "sesame")
	b.Click("button")
	b.Until(`location.pathname.startsWith("/app/")`)
	b.Open("/stats")
	b.See("request_id")

	b.URL = other
	b.Open("/")
	b.Click("button")
	b.See("another site's page")
	stop()
	if _, out := printedJSON(t, "sql", "SELECT group_concat(tool) FROM audit_log"); !bytes.Contains(out, []byte(`"corpus_stats"`)) {
		t.Errorf("only the owner's own call should have arrived: %s", out)
	}
}
