package app

import (
	"path/filepath"
	"strings"
	"testing"

	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/llm/llmtest"
	"jobsift/internal/rank"
)

// sampleWithModel opens the sample with a fake model.
func sampleWithModel(t *testing.T) (*App, *llmtest.Server) {
	t.Helper()
	server := llmtest.New(t, llmtest.Ranker)
	settings := config.Config{DB: filepath.Join(t.TempDir(), "store.db"), Model: server.Settings()}
	settings.Model.InputPrice = 1
	a, err := Open(t.Context(), settings)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = a.Close() })
	if err := a.LoadSample(t.Context()); err != nil {
		t.Fatal(err)
	}
	return a, server
}

func TestOnlyTheModelToolsetSpendsTokens(t *testing.T) {
	a, server := sampleWithModel(t)
	in := ModelRankInput{RankInput: RankInput{Page: Page{Limit: 3}}, Semantic: true}
	reader, spender := Caller{Surface: "mcp", Brief: true, Toolsets: []Toolset{ToolsetJobs}}, Caller{Surface: "mcp", Brief: true, Toolsets: []Toolset{ToolsetModel}}
	if _, err := RankWithModel.Call(t.Context(), a, reader, in); !job.HasCode(err, job.PermissionDenied) {
		t.Errorf("without the toolset: %v", err)
	}
	plan, err := PlanModelRanking.Call(t.Context(), a, spender, in)
	if err != nil || len(server.Take()) != 0 || plan.Cost == nil || len(plan.Requests) != 5 || len(plan.Requests[0].Messages) != 0 {
		t.Errorf("an agent's dry run should count five requests and quote none: %+v, %v", plan, err)
	}
	out, err := RankWithModel.Call(t.Context(), a, spender, in)
	if err != nil || out.ModeUsed != rank.ModeStaged || out.Results[0].Model == nil {
		t.Fatalf("%+v, %v", out, err)
	}

	owner := Caller{Surface: "cli", Owner: true}
	cleared, err := ClearCache.Call(t.Context(), a, owner, ClearCacheInput{Kind: rank.StageRead})
	if stats, _ := CacheStats.Call(t.Context(), a, owner, struct{}{}); err != nil || cleared.Cleared != 4 || len(stats.Groups) != 2 {
		t.Errorf("clearing the verdicts should leave ratings and embeddings: %+v, %+v, %v", cleared, stats, err)
	}
	counted, err := EvalTokens.Call(t.Context(), a, owner, TokensInput{})
	if err != nil || counted.Top != 8 || counted.Strategies[2].DescribedJobs != 9 {
		t.Errorf("counting should ignore the cache: %+v, %v", counted, err)
	}
	explained, err := ExplainSemantic.Call(t.Context(), a, owner, ExplainInput{JobID: out.Results[0].ID})
	if err != nil || explained.Score != out.Results[0].Score {
		t.Errorf("explain gives %g, the ranking %g: %v", explained.Score, out.Results[0].Score, err)
	}
}

func TestModelOperationsRefuseBadInput(t *testing.T) {
	a, server := sampleWithModel(t)
	for _, c := range []struct {
		op        *Op
		arguments string
		want      job.Code
	}{
		{RankWithModel.Op, `{"mode": "stagd"}`, job.InvalidArgument},
		{RankWithModel.Op, `{"max_tokens": -1}`, job.InvalidArgument},
		{PlanModelRanking.Op, `{"limit": 20000}`, job.TooLarge},
		{EvalTokens.Op, `{"top": -1}`, job.InvalidArgument},
		{EvalTokens.Op, `{"profile_name": "nobody"}`, job.NotFound},
		{Ask.Op, `{"question": ""}`, job.InvalidArgument},
		{Ask.Op, `{"question": "` + strings.Repeat("why ", 2000) + `"}`, job.TooLarge},
		{Ask.Op, `{"question": "why?", "profile_name": "nobody"}`, job.NotFound},
	} {
		if _, err := c.op.CallJSON(t.Context(), a, Caller{Surface: "cli", Owner: true}, []byte(c.arguments)); !job.HasCode(err, c.want) || job.AsError(err).Hint.IsZero() {
			t.Errorf("%s %.40s: got %v, want %s with a hint", c.op.Name, c.arguments, err, c.want)
		}
	}
	if len(server.Take()) != 0 {
		t.Error("the model was called")
	}
}
