package app

import (
	"database/sql"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/rank"
	"jobsift/internal/source/sourcetest"
)

// setupAgent is an agent with the setup toolset, on an empty store whose sources are all on loopback.
type setupAgent struct {
	*App
	t      *testing.T
	server *sourcetest.Server
}

func newSetupAgent(t *testing.T, settings config.Sources) setupAgent {
	server := sourcetest.New(t, sourcetest.Jobs(12)...)
	settings.Endpoint = server.URL
	a, err := Open(t.Context(), config.Config{DB: filepath.Join(t.TempDir(), "store.db"), Sources: settings})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = a.Close() })
	a.syncer.backoff = time.Millisecond
	return setupAgent{a, t, server}
}

// says calls a tool and checks its reply, or its error, as JSON.
func (s setupAgent) says(tool, arguments string, wants ...string) string {
	s.t.Helper()
	caller := Caller{Surface: "mcp", Brief: true, Toolsets: []Toolset{ToolsetJobs, ToolsetSetup}, Waits: true}
	var out any
	op, err := Lookup(caller, tool)
	if err == nil {
		out, err = op.CallJSON(s.t.Context(), s.App, caller, json.RawMessage(arguments))
	}
	if err != nil {
		out = err
	}
	reply, _ := json.Marshal(out)
	for _, want := range wants {
		if !strings.Contains(string(reply), want) {
			s.t.Errorf("%s %s lacks %s: %s", tool, arguments, want, reply)
		}
	}
	return string(reply)
}

func TestAnAgentGoesFromAnEmptyStoreToAShortlist(t *testing.T) {
	s := newSetupAgent(t, config.Sources{})
	s.says("list_sources", `{}`, "add_default_sources")
	s.says("save_profile", `{"profile": {"target_titles": ["Nurse"], "locations": ["Leeds, UK"]}}`)
	s.says("check_coverage", `{}`, `"missing":"occupation"`, "add_source")
	s.says("add_default_sources", `{}`, `"nhs"`, "sync_sources")
	s.says("add_default_sources", `{}`, "there already")
	s.says("add_source", `{"sources": ["himalayas", "hackernews", "weworkremotely"]}`)
	s.says("sync_sources", `{}`, `"new":60`, `"sources_read":5`)
	s.says("rank_jobs", `{}`, "Nurse, Ward")
	s.says("check_coverage", `{}`, `"enough":true`)
	s.says("discover_sources", `{"limit": 1}`, `"ashby:northwind"`, `"next_cursor":"1"`)
	s.says("add_source", `{"sources": ["ashby:northwind", "https://jobs.ashbyhq.com/northwind"], "titles": ["Nurse"]}`, `[{"name":"ashby:northwind","status":"added","note":"It cannot be searched`)
	s.says("sync_sources", `{}`, `"sources_read":1`, `"not_due"`)
	s.says("add_source", `{"sources": ["weworkremotely:nothing"]}`)
	s.says("sync_sources", `{}`, `"sources_failed":1`, `"status":"failed"`)
	s.says("list_sources", `{"limit": 2}`, `"health":"ok","open_postings":12`, `"next_cursor":"2"`)

	file, err := sql.Open("sqlite", s.Store.Path())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	var view string
	err = file.QueryRow(`SELECT group_concat(health || ' ' || open_postings) FROM sources WHERE kind = 'weworkremotely'`).Scan(&view)
	if err != nil || view != "ok 12,failing 12" {
		t.Errorf("the sources view gives %q, %v", view, err)
	}
}

func TestAnAgentCannotChooseAHostOrHurryASource(t *testing.T) {
	s := newSetupAgent(t, config.Sources{})
	for _, address := range []string{s.server.URL + "/jobs.xml", "rss:https://care.example/jobs.xml", "page:care.example", "teamtailor:care.example"} {
		s.says("add_source", `{"sources": ["`+address+`"]}`, "permission_denied")
	}
	s.says("add_source", `{"sources": ["remotive"], "endpoint": "`+s.server.URL+`"}`, "invalid_argument")
	s.says("add_source", `{"sources": []}`, "invalid_argument")
	s.says("add_source", `{"sources": [`+strings.Repeat(`"gupy",`, 25)+`"gupy"]}`, "too_large")
	s.says("sync_sources", `{"force": true}`, "invalid_argument")
	s.says("add_sources", `{"sources": ["remotive"]}`, "not_found")
	if requests := s.server.Requests(); len(requests) > 0 {
		t.Errorf("%s was fetched", requests[0].URL)
	}
	owner := AddSourcesInput{Sources: []string{"gupy"}, Endpoint: s.server.URL}
	if _, err := AddSources.Call(t.Context(), s.App, Caller{Surface: "cli", Owner: true}, owner); err != nil {
		t.Fatal(err)
	}
	s.server.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("Retry-After", "7200")
		w.WriteHeader(http.StatusTooManyRequests)
		return true
	})
	s.says("sync_sources", `{}`, "source_unavailable")
	s.says("add_source", `{"sources": ["gupy"]}`, "updated")
	reply := s.says("list_sources", `{}`, `"paused"`)
	if stored, _ := s.Store.Sources(t.Context()); stored[0].Endpoint != s.server.URL || strings.Contains(reply, s.server.URL) {
		t.Errorf("the owner's endpoint is now %q, and the agent sees %s", stored[0].Endpoint, reply)
	}
}

func TestKeysReachNeitherTheStoreNorAReply(t *testing.T) {
	s := newSetupAgent(t, config.Sources{Keys: map[string]string{
		"adzuna_app_id": "my-app-id", "adzuna_app_key": "my-app-key", "usajobs_key": "my-app-key", "usajobs_email": "my-app@example.org",
	}})
	s.says("save_profile", `{"profile": {"target_titles": ["Nurse"], "locations": ["Leeds, UK", "Dayton, OH"]}}`)
	s.says("add_default_sources", `{}`, "adzuna", "usajobs")
	s.says("add_source", `{"sources": ["adzuna"], "places": ["Leeds, UK"]}`)
	seen := s.says("sync_sources", `{"sources": ["adzuna", "usajobs"]}`, `"new":24`)
	s.server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		http.Error(w, r.URL.String()+r.Header.Get("Authorization-Key"), http.StatusUnauthorized)
		return true
	})
	s.Now = func() time.Time { return time.Now().AddDate(0, 0, 1) }
	seen += s.says("sync_sources", `{"sources": ["adzuna", "usajobs"]}`, "permission_denied")
	s.server.Close()
	seen += s.says("sync_sources", `{"sources": ["adzuna"]}`, "offline") + s.says("list_sources", `{}`, "failing")
	files, _ := filepath.Glob(s.Store.Path() + "*")
	for _, file := range files {
		content, _ := os.ReadFile(file)
		seen += string(content)
	}
	if strings.Contains(seen, "my-app") || !strings.Contains(seen, "adzuna.co.uk") {
		t.Error("a key was stored or shown, or the store was not read")
	}
}

func TestCoverageNamesWhatTheSourcesMiss(t *testing.T) {
	for _, c := range []struct {
		inField, inPlace, passed int
		missing, says            string
	}{
		{2, 2, 2, "occupation", "(Nurse): only 2 of their 900 jobs"},
		{80, 3, 3, "place", "(Leeds): it suits 3 of their 80 jobs"},
		{80, 40, 1, "", "other wishes leave 1"},
	} {
		got := newTestApp(t).coverageOf(job.Profile{TargetTitles: []string{"Nurse"}, Locations: []string{"Leeds"}}, rank.Funnel{
			Total: 900, Passed: c.passed, Gates: []rank.GateCount{{Gate: match.GateLineOfWork, Left: c.inField}, {Gate: match.GatePlace, Left: c.inPlace}},
		})
		if got.Enough || got.Missing != c.missing || !strings.Contains(got.Finding, c.says) || len(got.Advice) == 0 {
			t.Errorf("got %+v", got)
		}
	}
}
