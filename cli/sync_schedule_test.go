package cli_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jobsift/cli"
	"jobsift/internal/config"
	"jobsift/internal/source/sourcetest"
)

func TestAServerSyncsOnItsScheduleAndPostsEachJobOnce(t *testing.T) {
	profile := filepath.Join(isolate(t, ""), "nurse.yaml")
	if err := os.WriteFile(profile, []byte("target_titles: [Nurse]\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	boards := sourcetest.New(t, sourcetest.Jobs(1)...)
	digests := make(chan string, 10)
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		digests <- string(body)
	}))
	defer hook.Close()
	run := func(args ...string) int {
		return cli.Main(t.Context(), args, strings.NewReader(""), io.Discard, io.Discard)
	}
	if run("profile", "set", profile)+run("source", "add", "lever:northwind", "--endpoint", boards.URL) != 0 {
		t.Fatal("the store could not be set up")
	}
	if status := run("serve", "--addr", "127.0.0.1:0", "--notify", hook.URL); status != 2 {
		t.Errorf("a digest without a schedule exits with %d", status)
	}
	_, stop := serving(t, "serve", "--addr", "127.0.0.1:0", "--sync-every", "1s", "--notify", hook.URL)
	defer stop()
	if digest := <-digests; !strings.Contains(digest, "Ward 1") {
		t.Errorf("the first digest is %q", digest)
	}
	boards.List(sourcetest.Jobs(2)...)
	if run("sync", "--force") != 0 {
		t.Fatal("the second job could not be synced")
	}
	if digest := <-digests; strings.Contains(digest, "Ward 1") || !strings.Contains(digest, "Ward 2") {
		t.Errorf("the second digest is %q", digest)
	}
}

func TestAServerFollowsTheScheduleInItsSettingsAndPostsFollowUps(t *testing.T) {
	posted := make(chan string, 10)
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		posted <- string(body)
	}))
	defer hook.Close()
	isolate(t, "")
	if err := config.Save(config.Path(), map[string]string{"schedule.every": "1h", "schedule.webhook": hook.URL}); err != nil {
		t.Fatal(err)
	}
	track := []string{"track", "applied", "--title", "Cook", "--company", "Crumb", "--on", "-9d"}
	if cli.Main(t.Context(), track, strings.NewReader(""), io.Discard, io.Discard) != 0 {
		t.Fatal("nothing could be tracked")
	}
	_, stop := serving(t, "serve", "--addr", "127.0.0.1:0")
	defer stop()
	if reminder := <-posted; !strings.Contains(reminder, "Cook · Crumb") {
		t.Errorf("posted %q", reminder)
	}
}
