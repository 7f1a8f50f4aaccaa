package pages

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestASourceIsAddedSyncedAndRemoved(t *testing.T) {
	c := newClient(t)
	c.post("/app/sources/sync").finished().says(200, "There is no source yet.")
	c.post("/app/sources", "sources", "greenhouse:northwind").finished().at("/app/sources").says(200, "Read 1 source: 3 new postings.", "Healthy")
	c.post("/app/sources/sync").finished().says(200, "read a short while ago")
	c.boards.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(http.StatusNotFound)
		return true
	})
	c.post("/app/sources/sync", "source", "greenhouse:northwind").finished().says(200, "1 failing", "notice bad")
	c.post("/app/sources/remove", "source", "greenhouse:northwind").says(200, "no longer read").lacks("failing")
	c.post("/app/sources/remove", "source", "greenhouse:northwind").says(404)
	c.post("/app/sources/remove").says(400)
	c.get("/app/runs?kind=sync").says(200, "Sync", "Requests")
}

func TestRefusedSourcesAndPostingsKeepWhatWasTyped(t *testing.T) {
	c := newClient(t)
	c.get("/app/sources").submit("add", "sources", "greenhose:acme").says(400, ">greenhose:acme</textarea>")
	c.get("/app/start/jobs").submit("paste", "text", "https://example.com/job").
		says(400, "Where should the jobs come from?", ">https://example.com/job</textarea>", `<a href="/app/sources#add">Add a source</a>`)
	c.upload("/app/sources", "list", "boards.txt", "greenhose:a\ngreenhose:b\n").says(200, "Left out greenhose:a", "Left out greenhose:b")
	c.upload("/app/sources/import", "files", "a.csv", "x", "map", "Stelle").says(400, "such as Stelle = title")
}

func TestAFileIsImportedAndItsBoardsAreFound(t *testing.T) {
	const file = "Was,company,url\nBaker,Northwind,https://boards.greenhouse.io/northwind/jobs/77\n,Nameless,\n"
	c := newClient(t)
	c.upload("/app/sources/import", "files", "jobs.csv", file, "map", "Was = title").finished().says(200, "Read 1 file: 1 new posting.", "jobs.csv: left out 1 row")
	c.upload("/app/sources/import", "files", "jobs.csv", file, "map", "Was = title").finished().says(200, "0 new postings, 1 unchanged")
	c.upload("/app/sources/import", "files", "photo.png", "\x89PNG\r\n\x1a\n\x00\x00").finished().says(200, "notice bad", "photo.png")
	c.get("/app/jobs/"+c.get("/app/search").firstJob()).says(200, "Make a profile", "The source gave no description")
	board := c.get("/app/sources/discover").find(`name="board" value="([^"]+)"`)
	c.post("/app/sources", "board", board).finished().says(200, "greenhouse:northwind", "Healthy")
}

func TestASyncRunsOnceAtATimeAndCanBeStopped(t *testing.T) {
	c := newClient(t)
	c.boards.Intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		<-r.Context().Done()
		return true
	})
	task := c.post("/app/sources", "sources", "greenhouse:northwind").says(200, "Fetching new jobs", `http-equiv="refresh"`).path
	c.post("/app/sources/sync").at(task).says(200, "already under way")
	c.get("/app/search").says(200, `href="`+task+`">Watch`)
	c.post(task+"/stop").finished().at("/app/sources").says(200, "Stopped.").lacks(task)
}

func TestASyncThatEndsUnwatchedIsAnnouncedUntilItIsLookedAt(t *testing.T) {
	c, release := newClient(t), make(chan struct{})
	c.boards.Intercept(func(http.ResponseWriter, *http.Request) bool {
		<-release
		return false
	})
	task := c.post("/app/sources", "sources", "greenhouse:northwind").path
	close(release)
	for !strings.Contains(c.get("/app/applications").body, "Fetching new jobs has ended.") {
		time.Sleep(10 * time.Millisecond)
	}
	c.get(task).says(200, "3 new postings").lacks(task)
}

func TestTheBackupIsAStoreAndLeavesNothingBehind(t *testing.T) {
	c := sampleClient(t)
	file := c.post("/app/data/backup")
	if file.status != 200 || file.body[:15] != "SQLite format 3" || file.header.Get("Content-Disposition") == "" {
		t.Fatalf("got %d and %v", file.status, file.header)
	}
	// The next answer on the connection comes only after the download's handler has returned.
	c.get("/app/data").says(200, "141 open jobs")
	if left, _ := filepath.Glob(filepath.Join(filepath.Dir(c.app.Store.Path()), "download-*")); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestTheStoreIsCheckedAndTidied(t *testing.T) {
	c := sampleClient(t)
	if err := os.Chmod(c.app.Store.Path(), 0o644); err != nil {
		t.Fatal(err)
	}
	c.get("/app/data/check").says(200, "ok Indexes")
	c.post("/app/data/repair").says(200, "ok File")
	c.get("/app/data/prune").says(200, "There is nothing to remove")
	c.get("/app/data/prune?older_than=long").says(400, "neither a date nor an age")
	c.post("/app/data/prune", "closed_before", "1d").says(400, "were not counted")
	c.post("/app/data/reread").finished().says(200, "all are now up to date")
}

func TestAStoreThatFailsGivesAnErrorPage(t *testing.T) {
	c := sampleClient(t)
	if err := c.app.Store.Close(); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"/app/", "/app/shortlist", "/app/profile", "/app/profile/new", "/app/applications", "/app/applications/export", "/app/sources", "/app/sources/discover", "/app/runs", "/app/data"} {
		if page := c.get(path); page.status < 500 {
			t.Errorf("%s: %d", path, page.status)
		} else {
			page.says(page.status, "notice bad")
		}
	}
}
