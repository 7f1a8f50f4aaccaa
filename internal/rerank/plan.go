package rerank

import (
	"context"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/rank"
)

// What an answer usually takes, for the estimate of its price.
const (
	ratingTokens  = 10
	verdictTokens = 160
)

// Plan is what a run would send. Making one calls no model.
type Plan struct {
	// Stages count prompt tokens exactly, and estimate the answers'.
	Stages   []job.Stage      `json:"stages"`
	Requests []PlannedRequest `json:"requests"`
	Tools    []string         `json:"tools,omitempty" jsonschema:"What the agent would be offered"`
}

// PlannedRequest is one prompt of a Plan.
type PlannedRequest struct {
	Stage        string        `json:"stage"`
	JobIDs       []string      `json:"job_ids"`
	PromptTokens int           `json:"prompt_tokens"`
	Messages     []llm.Message `json:"messages,omitempty"`

	characters int
}

func planned(stage string, ids []string, prompt llm.Prompt) PlannedRequest {
	return PlannedRequest{stage, ids, prompt.Tokens(), prompt.Messages, prompt.Characters()}
}

// PlanStaged adds what Staged would send, given the cache, if the triage kept the deterministic order.
// Another shortlist would change which jobs are read, but not how many, nor the limit on each prompt.
func (m Model) PlanStaged(ctx context.Context, plan *Plan, request rank.Request, rows []rank.Result, wanted int) error {
	c, err := m.newCascade(ctx, request, rows, wanted)
	if err == nil {
		err = c.recall(ctx)
	}
	if err != nil {
		return err
	}
	c.plan(plan)
	return nil
}

func (c *cascade) plan(plan *Plan) {
	meter := llm.NewMeter(rank.StageTriage)
	pool := c.pool()
	for _, batch := range c.batches(meter, pool) {
		plan.Requests = append(plan.Requests, planned(rank.StageTriage, idsOf(batch), c.triageQuestion(batch).Prompt()))
		for _, p := range batch {
			p.rated = &llm.Answer[rating]{Value: rating{Fit: fitPossible}}
		}
	}
	shortlist := c.shortlist()
	c.planStage(plan, meter.Stage(len(pool), len(shortlist)), ratingTokens)
	meter = llm.NewMeter(rank.StageRead)
	for _, p := range toRead(meter, shortlist) {
		plan.Requests = append(plan.Requests, planned(rank.StageRead, []string{p.row.ID}, c.readQuestion(p).Prompt()))
	}
	c.planStage(plan, meter.Stage(len(shortlist), len(shortlist)), verdictTokens)
}

// planStage adds a stage with the sum of its planned requests.
func (m Model) planStage(plan *Plan, stage job.Stage, answerPerJob int) {
	for _, request := range slices.DeleteFunc(slices.Clone(plan.Requests), func(r PlannedRequest) bool { return r.Stage != stage.Name }) {
		stage.Requests = stage.Requests + 1
		stage.TokenSource = "counted"
		stage.PromptTokens += request.PromptTokens
		stage.CompletionTokens += answerPerJob * len(request.JobIDs)
	}
	stage.DurationMS, stage.Cost = 0, m.Client.Price(stage.PromptTokens, stage.CompletionTokens)
	plan.Stages = append(plan.Stages, stage)
}
