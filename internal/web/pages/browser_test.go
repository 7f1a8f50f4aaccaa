package pages

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"jobsift/internal/llm/llmtest"
	"jobsift/internal/web/pages/browsertest"
)

func TestBrowserFirstVisit(t *testing.T) {
	c := newClient(t)
	resume, release := filepath.Join(t.TempDir(), "resume.txt"), make(chan struct{})
	if err := os.WriteFile(resume, []byte(nurseResume), 0o600); err != nil {
		t.Fatal(err)
	}
	c.boards.Intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if !strings.Contains(r.URL.Path, "slow") {
			return false
		}
		select {
		case <-release:
		case <-r.Context().Done():
		}
		return false
	})
	b := browsertest.New(t, c.handler)
	b.Open("/app/")
	b.Screenshot("first-1-resume")
	b.Upload("[name=resume]", resume)
	b.See("What are you looking for?")
	if titles := browsertest.Eval[string](b, `document.querySelector("[name=target_titles]").value`); !strings.Contains(titles, "Nurse") {
		t.Errorf("the resume gave the titles %q", titles)
	}
	b.Screenshot("first-2-profile")
	b.Fill("[name=locations]", "")
	b.Click("#profile .primary")
	b.See("Where should the jobs come from?")
	b.Screenshot("first-3-jobs")
	b.Fill("[name=sources]", "greenhouse:northwind\nlever:slow")
	b.Click("#add button")
	b.See("1 of 2")
	b.See("greenhouse:northwind")
	b.Screenshot("first-4-sync")
	close(release)
	b.See("Read 2 sources: 6 new postings.")
	b.Screenshot("first-5-shortlist")
	if title := b.Text(".job h2"); !strings.Contains(title, "Nurse") || len(c.profiles()["default"].Locations) > 0 {
		t.Errorf("the shortlist starts with %q, for %+v", title, c.profiles())
	}
}

func TestBrowserLabelsAndTracksWithOneKey(t *testing.T) {
	c := sampleClient(t)
	b := browsertest.New(t, c.handler)
	b.Open("/app/shortlist")
	ids := browsertest.Eval[[]string](b, `window.stayed = [...document.querySelectorAll(".job")].map(row => row.id)`)
	pressed := func(row int, key string, state bool) {
		t.Helper()
		b.Wait(fmt.Sprintf(`#%s [data-key=%s][aria-pressed=%v]`, ids[row], key, state))
	}
	b.Press("njy")
	pressed(0, "y", true)
	b.Press("jns")
	pressed(1, "n", true)
	pressed(1, "s", true)
	b.Click("#" + ids[2] + " [data-key=m]")
	pressed(2, "m", true)
	b.Press("m")
	pressed(2, "m", false)
	b.Press("kka")
	pressed(0, "a", true)
	if !browsertest.Eval[bool](b, `"stayed" in window`) {
		t.Error("a press reloaded the page")
	}
	// The first row stands for two copies of one role.
	labels := c.get("/app/shortlist/labels/export").body
	if strings.Count(labels, "\n") != 3 || strings.Count(labels, "\t2\n") != 2 || strings.Count(labels, "\t0\n") != 1 {
		t.Errorf("the labels are %q", labels)
	}
	c.get("/app/applications").says(200, "Saved 1", "Applied 1")
	c.get("/app/shortlist").lacks(ids[1])

	b.Click("[data-more]")
	b.Until(`!document.querySelector("[data-more]")`)
	passing := strings.Count(c.get("/app/shortlist?top=100").body, "<article")
	if shown := browsertest.Eval[int](b, `document.querySelectorAll(".job").length`); shown != passing+2 {
		t.Errorf("after a no and an application, the page shows %d jobs, and %d pass", shown, passing)
	}

	c.post("/app/profile/remove", "name", "default")
	b.Press("m")
	if said := b.Text("#toast .notice"); !strings.Contains(said, "No profile is named") {
		t.Errorf("a failed press says %q", said)
	}
	b.Press("d")
	b.See("The profile “default” has been removed.")
}

func TestBrowserShowsAModelRunLive(t *testing.T) {
	c, release := sampleClient(t), make(chan struct{})
	finish := sync.OnceFunc(func() { close(release) })
	c.app.Config.Model = llmtest.New(t, func(r llmtest.Request) llmtest.Reply {
		if !r.Triage() {
			<-release
		}
		return llmtest.Ranker(r)
	}).Settings()
	defer finish()
	b := browsertest.New(t, c.handler)
	b.Open("/app/shortlist/model?top=3")
	b.Click("#run .primary")
	b.See("Triage")
	b.See("The model reads the shortlist")
	b.Screenshot("model-live")
	finish()
	b.See("The model gives it 50")
}

func TestBrowserShowsMarkupInAPostingAsText(t *testing.T) {
	const markup = `<img src=x onerror="window.ran=1"><script>window.ran=1</script>`
	c := sampleClient(t)
	// Ingest takes tags out, so the posting also escapes them, once and twice, and leaves one open.
	escaped := strings.NewReplacer("<", "&lt;", ">", "&gt;").Replace(markup)
	hostile := markup + escaped + strings.ReplaceAll(escaped, "&", "&amp;")
	record, _ := json.Marshal(map[string]string{
		"title": `Backend Engineer "><zebra ` + hostile, "company": hostile, "location": "Amsterdam " + hostile, "url": "javascript:window.ran=1",
		"description": "Go and PostgreSQL, where a < b && c > d.\n" + hostile,
	})
	c.upload("/app/sources/import", "files", "jobs.json", string(record)).finished().says(200, "1 new posting")
	id := c.get("/app/search").firstJob()
	c.post("/app/applications/"+id, "note", markup).says(200)
	c.post("/app/jobs/"+id+"/label", "grade", "yes").says(200)

	b := browsertest.New(t, c.handler)
	for _, path := range []string{"/app/search", "/app/shortlist", "/app/shortlist/labels", "/app/applications", "/app/insights", "/app/jobs/" + id} {
		b.Open(path)
		if browsertest.Eval[bool](b, `"ran" in window || document.querySelector("main :is(img, script, zebra, [onerror], [href^=javascript])") !== null`) {
			t.Errorf("%s took the posting's markup for its own", path)
		}
	}
	b.See("a < b && c > d")
	if title, note := b.Text("h1"), b.Text("blockquote"); !strings.Contains(title, `">`) || !strings.Contains(note, markup) {
		t.Errorf("the title shows %q, and the note %q", title, note)
	}
}

func TestBrowserFitsEveryPageOnAPhone(t *testing.T) {
	c := sampleClient(t)
	id := c.get("/app/shortlist").firstJob()
	c.post("/app/applications/"+id+"/move", "stage", "applied")
	c.post("/app/sources", "sources", "greenhouse:northwind").finished()
	b := browsertest.New(t, c.handler)
	b.Resize(360, 740)
	paths := []string{"/app/start", "/app/jobs/" + id, applicationPath(id)}
	for path := range everyPage {
		paths = append(paths, path)
	}
	for _, path := range paths {
		b.Open(path)
		if !browsertest.Eval[bool](b, "document.documentElement.scrollWidth <= innerWidth") {
			t.Errorf("%s is wider than the screen", path)
		}
		if unnamed := browsertest.Eval[[]string](b, `[...document.querySelectorAll("input:not([type=hidden]), select, textarea")].filter(e => !e.labels.length && !e.ariaLabel).map(e => e.name)`); len(unnamed) > 0 {
			t.Errorf("%s has fields without a label: %v", path, unnamed)
		}
	}
}
