package app

import (
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"jobsift/internal/job"
)

func TestBadCallsGetACodeAndANextStep(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Crumb", "Leeds, UK", ""))
	for _, c := range []struct {
		tool, arguments string
		code            job.Code
		says            string
	}{
		{"rank_job", `{}`, job.NotFound, `"rank_jobs"`},
		{"import", `{}`, job.NotFound, "no tool"},
		{"list_runs", `{}`, job.PermissionDenied, "toolsets model"},
		{"list_jobs", `[1]`, job.InvalidArgument, "not a JSON object"},
		{"list_jobs", `{"limt": 5}`, job.InvalidArgument, `Did you mean "limit"`},
		{"list_jobs", `{"limit": "five"}`, job.InvalidArgument, "limit must be a whole number"},
		{"list_jobs", `{"limit": 26}`, job.TooLarge, "the most is 25"},
		{"list_jobs", `{"limit": -1}`, job.InvalidArgument, "1 to 25"},
		{"list_jobs", `{"cursor": "x"}`, job.InvalidArgument, "cursor"},
		{"list_jobs", `{"seniority": "snior"}`, job.InvalidArgument, `Did you mean "senior"`},
		{"list_jobs", `{"remote": true, "workplace": "hybrid"}`, job.InvalidArgument, "both"},
		{"list_jobs", `{"place": "Xqzzyplace"}`, job.InvalidArgument, "not a place"},
		{"list_jobs", `{"since": "lately"}`, job.InvalidArgument, "neither a date nor an age"},
		{"corpus_stats", `{"top": 1}`, job.InvalidArgument, "takes no arguments"},
		{"search_jobs", ``, job.InvalidArgument, "query is missing"},
		{"search_jobs", `{"query": "` + strings.Repeat("a", 2000) + `"}`, job.TooLarge, "longer than"},
		{"get_job_details", `{"job_ids": "a"}`, job.InvalidArgument, "a list"},
		{"get_job_details", `{"job_ids": []}`, job.InvalidArgument, "is empty"},
		{"get_job_details", `{"job_ids": ["Crumb", "Crumb"]}`, job.InvalidArgument, "twice"},
		{"get_job_details", `{"job_ids": ["nope", "nada"]}`, job.NotFound, "nope"},
		{"get_job_details", `{"job_ids": [` + strings.Repeat(`"a",`, 25) + `"b"]}`, job.TooLarge, "26 ids"},
		{"rank_jobs", `{}`, job.NotFound, "no profile"},
		{"rank_jobs", `{"profile": {"skils": []}}`, job.InvalidArgument, `Did you mean "profile.skills"`},
		{"export_shortlist", `{"profile": {}, "format": "pdf"}`, job.InvalidArgument, "markdown, json, csv"},
		{"label_job", `{"job_id": "Crumb", "grade": "yes", "profile": {}}`, job.InvalidArgument, "named profile"},
		{"move_cursor", `{"name": "daily", "position": 99}`, job.InvalidArgument, "not one that this store gave"},
		{"move_cursor", `{"name": "", "position": 1}`, job.InvalidArgument, "name"},
	} {
		if _, err := s.tool(overMCP, c.tool, c.arguments); err == nil || err.Code != c.code || err.Hint.IsZero() || !strings.Contains(err.Error()+err.Hint.String(), c.says) {
			t.Errorf("%s %.60s: %+v", c.tool, c.arguments, err)
		}
	}
}

func TestAnEmptyAnswerHasListsAndNamesTheNextTool(t *testing.T) {
	s := newTestApp(t)
	s.seek(job.Profile{})
	for tool, arguments := range map[string]string{"list_jobs": `{}`, "search_jobs": `{"query": "x"}`, "corpus_stats": `null`, "rank_jobs": `{"profile": "default"}`} {
		if out, err := s.tool(overMCP, tool, arguments); err != nil || strings.Contains(out, "null") || !strings.Contains(out, "add_source") {
			t.Errorf("%s: %s, %v", tool, out, err)
		}
	}
}

func unregistered(spec Spec, handler func(*App, context.Context, struct{}) (RunRef, error)) Operation[struct{}, RunRef] {
	return Define(spec, handler)
}

func TestAPanicBecomesAnInternalError(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	faulty := unregistered(Spec{Name: "faulty"}, func(*App, context.Context, struct{}) (RunRef, error) { panic("s3cret") })
	if _, err := faulty.Call(t.Context(), newTestApp(t).App, atTerminal, struct{}{}); !job.HasCode(err, job.Internal) || strings.Contains(err.Error(), "s3cret") {
		t.Errorf("got %v", err)
	}
}

func TestLongWorkOutlivesItsCallAndIsAskedFor(t *testing.T) {
	s, release := newTestApp(t), make(chan struct{})
	s.background.patience = time.Millisecond
	slow := unregistered(Spec{Name: "slow", Long: true, Toolsets: []Toolset{ToolsetSetup}}, func(_ *App, ctx context.Context, _ struct{}) (RunRef, error) {
		<-release
		return RunRef{"finished"}, ctx.Err()
	})
	caller := Caller{Surface: "mcp", Brief: true, Toolsets: []Toolset{ToolsetSetup}, RequestID: "r1"}
	ctx, leave := context.WithCancel(t.Context())
	if _, err := slow.Call(ctx, s.App, caller, struct{}{}); !job.HasCode(err, job.StillRunning) || !strings.Contains(err.Error(), "r1") {
		close(release)
		t.Fatalf("got %v", err)
	}
	leave()
	if out := got(s, caller, GetRun, RunRef{"r1"}); out.Status != "running" {
		t.Errorf("got %+v", out)
	}
	close(release)
	s.background.running.Wait()
	s.background.patience = time.Minute
	if out := got(s, caller, GetRun, RunRef{"r1"}); out.Status != "done" || out.Result != `{"run_id":"finished"}` {
		t.Errorf("got %+v", out)
	}
	if _, err := GetRun.Call(t.Context(), s.App, caller, RunRef{"r2"}); !job.HasCode(err, job.NotFound) {
		t.Errorf("an unknown run: %v", err)
	}
}
