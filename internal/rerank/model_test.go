package rerank_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"jobsift/internal/app"
	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/llm/llmtest"
	"jobsift/internal/rank"
	"jobsift/internal/rerank"
	"jobsift/mcp"
)

// bench is a store, a person and a fake model.
type bench struct {
	t       *testing.T
	app     *app.App
	server  *llmtest.Server
	profile job.Profile
	added   int

	mu     sync.Mutex
	events []job.Progress
}

// advert is a posting in jobsift's own record format.
type advert struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Company     string `json:"company"`
	Location    string `json:"location"`
	Description string `json:"description"`
}

func newBench(t *testing.T, model func(llmtest.Request) llmtest.Reply) *bench {
	t.Helper()
	t.Parallel()
	b := &bench{t: t, server: llmtest.New(t, model), profile: job.Profile{
		TargetTitles: []string{"Backend Engineer"}, Skills: []string{"Go", "PostgreSQL", "Kafka"}, Locations: []string{"Berlin, Germany"},
		Summary: "I build payment services. Write to ada@example.org or call +49 30 1234 5678.",
	}}
	var err error
	if b.app, err = app.Open(t.Context(), config.Config{DB: filepath.Join(t.TempDir(), "store.db"), Model: b.server.Settings()}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = b.app.Close() })
	b.app.ConnectAgent(func(ctx context.Context, requestID string) (rerank.Tools, error) {
		return mcp.NewServer(b.app, []app.Toolset{app.ToolsetJobs}, "test").OpenSession(ctx, requestID)
	})
	return b
}

// add imports adverts. What one leaves out is that of a backend job in Berlin, at an employer of its own.
func (b *bench) add(adverts ...advert) {
	b.t.Helper()
	var lines bytes.Buffer
	for _, a := range adverts {
		b.added++
		usual := advert{fmt.Sprint("ad-", b.added), "Backend Engineer", fmt.Sprint("Firm ", b.added), "Berlin, Germany", "We use Go."}
		for field, value := range map[*string]string{&usual.ID: a.ID, &usual.Title: a.Title, &usual.Company: a.Company, &usual.Location: a.Location, &usual.Description: a.Description} {
			if value != "" {
				*field = value
			}
		}
		_ = json.NewEncoder(&lines).Encode(usual)
	}
	if _, err := app.Import.Call(b.t.Context(), b.app, b.caller(), app.ImportInput{Uploads: []app.Upload{{Name: "adverts.jsonl", Body: &lines}}}); err != nil {
		b.t.Fatal(err)
	}
}

func (b *bench) caller() app.Caller {
	return app.Caller{Surface: "cli", Owner: true, Report: func(p job.Progress) {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.events = append(b.events, p)
	}}
}

func (b *bench) input(mode rank.Mode, top int) app.ModelRankInput {
	return app.ModelRankInput{Mode: mode, RankInput: app.RankInput{ProfileRef: app.ProfileRef{Profile: &b.profile}, Page: app.Page{Limit: top}}}
}

func (b *bench) run(in app.ModelRankInput) app.RankOutput {
	b.t.Helper()
	out, err := app.RankWithModel.Call(b.t.Context(), b.app, b.caller(), in)
	if err != nil {
		b.t.Fatal(err)
	}
	return out
}

func (b *bench) rank(mode rank.Mode, top int) app.RankOutput {
	b.t.Helper()
	return b.run(b.input(mode, top))
}

func (b *bench) id(external string) string {
	b.t.Helper()
	j, err := b.app.Store.Job(b.t.Context(), external)
	if err != nil {
		b.t.Fatal(err)
	}
	return j.ID
}

// scored writes a ranking as "company=model score" or "company" for each row.
func scored(out app.RankOutput) string {
	var rows []string
	for _, row := range out.Results {
		if row.Model != nil {
			row.Company += fmt.Sprint("=", row.Model.Score)
		}
		rows = append(rows, row.Company)
	}
	return strings.Join(rows, " ")
}

func warns(out app.RankOutput, text string) bool {
	return slices.ContainsFunc(out.Warnings, func(warning string) bool { return strings.Contains(warning, text) })
}

// wordy are adverts of about 1,100 tokens, the size of a real one.
func wordy(n int) []advert {
	adverts := make([]advert, n)
	for i := range adverts {
		adverts[i].Description = "We use Go.\n\nResponsibilities\n"
		for line := range 60 {
			adverts[i].Description += fmt.Sprintf("\n- Look after part %d of system %d, and keep the people who use it happy", line, i)
		}
	}
	return adverts
}

func TestSemanticIsAVisibleFactor(t *testing.T) {
	b := newBench(t, nil)
	b.add(advert{Company: "Far", Description: "We use Go. Tractors plough muddy fields in autumn near old barns."},
		advert{Description: "We use Go. Our backend counts sheep and goats."},
		advert{ID: "near", Company: "Near", Description: "We use Go."})
	plain, in := b.rank(rank.ModeDeterministic, 3), b.input(rank.ModeDeterministic, 3)
	in.Semantic = true
	if plan, err := app.PlanModelRanking.Call(t.Context(), b.app, b.caller(), in); err != nil || plan.PromptTokens == 0 || len(b.server.Take()) != 0 {
		t.Errorf("the dry run: %+v, %v", plan, err)
	}

	b.server.Misbehave(llmtest.Down)
	if down := b.run(in); scored(down) != scored(plain) || down.Results[0].Score != plain.Results[0].Score || !warns(down, "stands without embeddings") {
		t.Errorf("with the endpoint down: %s, %v", scored(down), down.Warnings)
	}
	explain := app.ExplainInput{JobID: b.id("near"), ProfileRef: in.ProfileRef}
	if explained, err := app.ExplainSemantic.Call(t.Context(), b.app, b.caller(), explain); err != nil || explained.Warning == "" {
		t.Errorf("explaining with the endpoint down: %+v, %v", explained, err)
	}

	b.server.Misbehave(llmtest.Behave)
	out := b.run(in)
	if scored(out) != "Near Firm 2 Far" {
		t.Errorf("got %s", scored(out))
	}
	for _, row := range out.Results {
		sum := 0.0
		for _, factor := range row.Factors {
			sum += factor.Points
		}
		if row.Factors[len(row.Factors)-1].Name != "semantic" || sum < row.Score-0.06 || sum > row.Score+0.06 {
			t.Errorf("%s scores %g with %+v", row.Company, row.Score, row.Factors)
		}
	}
	for _, request := range b.server.Take() {
		if strings.Contains(request.Body, "example.org") {
			t.Errorf("contact details were sent: %s", request.Body)
		}
	}
	explained, err := app.ExplainSemantic.Call(t.Context(), b.app, b.caller(), explain)
	if b.run(in); err != nil || explained.Score != out.Results[0].Score || len(b.server.Take()) != 0 {
		t.Errorf("explain gives %g, %v; want %g, from the cache", explained.Score, err, out.Results[0].Score)
	}
}
