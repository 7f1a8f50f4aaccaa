package llm_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/llm/llmtest"
)

func TestEmbeddingsAreBatchedBoundByIndexAndCached(t *testing.T) {
	st, server := newStore(t), llmtest.New(t, nil)
	settings := server.Settings()
	settings.EmbeddingPrice = 1
	texts := []llm.Text{{Content: "night nurse"}, {Content: "day nurse"}, {Content: "welder"}, {Content: "night nurse"}, {Content: ""}}
	for i := range 40 {
		texts = append(texts, llm.Text{Content: fmt.Sprint("text ", i)})
	}
	planned := llm.NewMeter("test")
	if err := newEndpoint(t, st, settings).Client(0).PlanEmbed(t.Context(), planned, texts); err != nil || len(server.Take()) != 0 {
		t.Fatalf("planning: %v", err)
	}
	for run, requests := range []int{2, 0} {
		meter := llm.NewMeter("test")
		v, err := newEndpoint(t, st, settings).Client(0).Embed(t.Context(), meter, texts)
		if err != nil {
			t.Fatal(err)
		}
		if math.Abs(v[0].Similarity(v[3])-1) > 1e-6 || v[0].Similarity(v[1]) < 0.4 || v[0].Similarity(v[2]) > 0.1 {
			t.Errorf("run %d: vectors are not those of their texts", run)
		}
		stage := meter.Stage(0, 0)
		if len(server.Take()) != requests || run == 0 && (stage.PromptTokens != planned.Stage(0, 0).PromptTokens || stage.Cost == nil) || run == 1 && stage.CacheHits != len(texts) {
			t.Errorf("run %d: %+v", run, stage)
		}
	}
}

func TestFailedEmbeddingsAreNotCached(t *testing.T) {
	st, server := newStore(t), llmtest.New(t, nil)
	texts := []llm.Text{{Content: "night nurse"}, {Content: "welder"}}
	for _, quirk := range []llmtest.Quirk{llmtest.Down, llmtest.NoChoices, llmtest.WebPage, llmtest.ErrorUnder200} {
		server.Misbehave(quirk)
		if _, err := newEndpoint(t, st, server.Settings()).Client(0).Embed(t.Context(), llm.NewMeter("test"), texts); !job.HasCode(err, job.ModelUnavailable) {
			t.Errorf("an endpoint that %s: %v", quirk, err)
		}
	}
	server.Misbehave(llmtest.NoUsage)
	if _, err := newEndpoint(t, st, server.Settings()).Client(1).Embed(t.Context(), llm.NewMeter("test"), texts); !errors.Is(err, llm.ErrBudget) {
		t.Errorf("beyond the budget: %v", err)
	}
	meter := llm.NewMeter("test")
	_, err := newEndpoint(t, st, server.Settings()).Client(0).Embed(t.Context(), meter, texts)
	if stage := meter.Stage(0, 0); err != nil || stage.CacheHits != 0 || stage.TokenSource != "counted" {
		t.Errorf("%+v, %v", stage, err)
	}
}
