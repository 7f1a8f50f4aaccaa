package app

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jobsift/internal/config"
	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/store"
)

// testApp is an App on a store of its own, with a clock that stands still.
type testApp struct {
	*App
	t   *testing.T
	now time.Time
}

var (
	atTerminal = Caller{Surface: "cli", Owner: true}
	overMCP    = Caller{Surface: "mcp", Brief: true, Toolsets: []Toolset{ToolsetJobs, ToolsetTrack}}
)

func newTestApp(t *testing.T, records ...job.Record) *testApp {
	t.Helper()
	a, err := Open(t.Context(), config.Config{DB: filepath.Join(t.TempDir(), "store.db")})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = a.Close() })
	s := &testApp{a, t, time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)}
	a.Now = func() time.Time { return s.now }
	s.put(records...)
	return s
}

// listing is a record whose external id is its company.
func listing(title, company, location, description string) job.Record {
	return job.Record{Source: "board:" + company, ExternalID: company, Direct: true, Title: title, Company: company, Locations: []string{location}, Description: description}
}

func (s *testApp) put(records ...job.Record) {
	s.t.Helper()
	if _, _, err := ingest.Store(s.t.Context(), s.Store, s.now, true, records); err != nil {
		s.t.Fatal(err)
	}
}

func (s *testApp) takeDown(company string) {
	s.t.Helper()
	if _, err := ingest.Reconcile(s.t.Context(), s.Store, s.now, "board:"+company, func(string) bool { return false }, true); err != nil {
		s.t.Fatal(err)
	}
}

func (s *testApp) seek(profile job.Profile) {
	s.t.Helper()
	if err := s.Store.Write(s.t.Context(), func(tx *store.Tx) error { return tx.PutProfile(s.t.Context(), job.DefaultProfile, profile, s.now) }); err != nil {
		s.t.Fatal(err)
	}
}

func got[I, O any](s *testApp, caller Caller, op Operation[I, O], in I) O {
	s.t.Helper()
	out, err := op.Call(s.t.Context(), s.App, caller, in)
	if err != nil {
		s.t.Fatalf("%s: %v", op.Name, err)
	}
	return out
}

// tool calls an operation by name, with and for JSON.
func (s *testApp) tool(caller Caller, name, arguments string) (string, *job.Error) {
	op, err := Lookup(caller, name)
	if err != nil {
		return "", job.AsError(err)
	}
	out, err := op.CallJSON(s.t.Context(), s.App, caller, json.RawMessage(arguments))
	if err != nil {
		return "", job.AsError(err)
	}
	encoded, _ := json.Marshal(out)
	return string(encoded), nil
}

func employersListed(list JobList) string {
	var names []string
	for _, row := range list.Results {
		names = append(names, row.Company)
	}
	return strings.Join(names, " ")
}

func employersRanked(out RankOutput) string {
	var list JobList
	for _, row := range out.Results {
		list.Results = append(list.Results, row.Summary)
	}
	return employersListed(list)
}
