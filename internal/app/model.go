package app

import (
	"cmp"
	"context"
	"fmt"

	"jobsift/internal/job"
	"jobsift/internal/rank"
	"jobsift/internal/rerank"
)

// ModelRankInput asks for a shortlist that a model has worked on.
type ModelRankInput struct {
	RankInput
	Mode      rank.Mode `json:"mode,omitempty" jsonschema:"staged unless given; deterministic goes with semantic"`
	Semantic  bool      `json:"semantic,omitempty" jsonschema:"Add a factor from embeddings"`
	MaxTokens int       `json:"max_tokens,omitempty" jsonschema:"The most tokens to spend, sent and received"`
}

// RankWithModel is the one ranking that spends tokens.
var RankWithModel = Define(Spec{
	Name: "rank_with_model", Title: "Rank jobs with a model", Toolsets: []Toolset{ToolsetModel}, Spends: true, Long: true, OpenWorld: true,
	Description: "Ranks like rank_jobs, then has the owner's model score the best few, with reasons and concerns whose quotes are checked. " +
		"It sends the profile and those postings to the owner's endpoint: about 750 tokens for each row asked for, and none for what is cached. " +
		"If the model fails, the deterministic ranking comes back with fallback_used. At most 25 rows a call; later pages, with the same limit, cost nothing. " +
		"plan_model_ranking tells the cost first.",
}, func(a *App, ctx context.Context, in ModelRankInput) (RankOutput, error) {
	m, wanted, err := a.modelRanking(ctx, &in)
	if err != nil {
		return RankOutput{}, err
	}
	return a.rank(ctx, in.RankInput, in.rows(wanted), func(ctx context.Context, request rank.Request, ranking *rank.Ranking, _ int) error {
		if in.Semantic {
			if err := m.Semantic(ctx, request, ranking); err != nil {
				return err
			}
		}
		switch in.Mode {
		case rank.ModeStaged:
			return m.Staged(ctx, request, ranking, wanted)
		case rank.ModeAgent:
			return a.withTools(ctx, func(tools rerank.Tools) error { return m.Agent(ctx, tools, in.binding(), request, ranking, wanted) })
		}
		return nil
	})
})

// ModelPlan is what a ranking with a model would send, and where.
type ModelPlan struct {
	Mode         rank.Mode `json:"mode"`
	Endpoint     string    `json:"endpoint"`
	Model        string    `json:"model"`
	PromptTokens int       `json:"prompt_tokens"`
	Cost         *float64  `json:"cost,omitempty" jsonschema:"Where prices are set; the answers' share is an estimate"`
	rerank.Plan
	Warnings []string `json:"warnings,omitempty"`
}

// PlanModelRanking is the dry run of RankWithModel.
var PlanModelRanking = Define(Spec{
	Name: "plan_model_ranking", Title: "Count what a model ranking would cost", Toolsets: []Toolset{ToolsetModel},
	Description: "Takes the arguments of rank_with_model and counts the requests and tokens that it would spend, given the cache. It calls no model.",
}, func(a *App, ctx context.Context, in ModelRankInput) (out ModelPlan, err error) {
	m, wanted, err := a.modelRanking(ctx, &in)
	if err != nil {
		return out, err
	}
	out = ModelPlan{Mode: in.Mode, Endpoint: m.Client.Address, Model: m.Client.Settings.Name}
	_, err = a.rank(ctx, in.RankInput, in.rows(wanted), func(ctx context.Context, request rank.Request, ranking *rank.Ranking, _ int) error {
		if in.Semantic {
			out.warn(m.Client.ReadyToEmbed())
			if err := m.PlanSemantic(ctx, &out.Plan, request, ranking.Results); err != nil {
				return err
			}
		}
		if in.Mode == rank.ModeDeterministic {
			out.Model = m.Client.Settings.EmbeddingModel
			return nil
		}
		out.warn(m.Client.Ready())
		if in.Mode == rank.ModeStaged {
			return m.PlanStaged(ctx, &out.Plan, request, ranking.Results, wanted)
		}
		return a.withTools(ctx, func(tools rerank.Tools) error {
			return m.PlanAgent(ctx, &out.Plan, tools, in.binding(), request, ranking.Results, wanted)
		})
	})
	total := TotalOf(out.Stages)
	out.PromptTokens, out.Cost = total.PromptTokens, total.Cost
	if limit := m.Client.Limit(); limit > 0 && total.PromptTokens+total.CompletionTokens > limit {
		out.Warnings = append(out.Warnings, fmt.Sprintf("the run would stop early, at its limit of %s tokens", job.Amount(float64(limit))))
	}
	for i := 0; !CallerOf(ctx).Owner && i < len(out.Requests); i++ {
		out.Requests[i].Messages = nil // they would cost the asking agent what the run itself costs
	}
	return out, err
})

func (p *ModelPlan) warn(missing error) {
	if missing != nil {
		coded := job.AsError(missing)
		p.Warnings = append(p.Warnings, coded.WithItsHint().String())
	}
}

// TotalOf adds up what stages cost.
func TotalOf(stages []job.Stage) (total job.Stage) {
	for _, s := range stages {
		total.Requests += s.Requests
		total.PromptTokens += s.PromptTokens
		total.CompletionTokens += s.CompletionTokens
		total.CacheHits += s.CacheHits
		total.SavedTokens += s.SavedTokens
		if s.Cost != nil {
			total.Cost = new(*s.Cost + *cmp.Or(total.Cost, new(0.0)))
		}
	}
	return total
}

// modelRanking checks the input, and gives the run's model and how many rows it is to choose. That is the page's size
// and not its end, so that a later page continues the same ranking, from the cache.
func (a *App) modelRanking(ctx context.Context, in *ModelRankInput) (m rerank.Model, wanted int, err error) {
	if in.Mode, err = OneOf("mode", cmp.Or(in.Mode, rank.ModeStaged), rank.Modes); err != nil {
		return m, 0, err
	}
	in.modeAsked = in.Mode
	if _, wanted, err = in.Bounds(ctx, 10); err != nil {
		return m, 0, err
	}
	m, err = a.ranker(ctx, in.MaxTokens)
	return m, wanted, err
}

// rows is how many deterministic rows the model's stages want to see.
func (in ModelRankInput) rows(wanted int) int {
	if in.Semantic {
		return max(rerank.StagedRows(wanted), rerank.SemanticRows)
	}
	return rerank.StagedRows(wanted)
}

func (a *App) ranker(ctx context.Context, maxTokens int) (rerank.Model, error) {
	client, err := a.ModelClient(maxTokens)
	return rerank.Model{Client: client, Store: &a.Store.Reader, Report: CallerOf(ctx).Report}, err
}

// staged gives the refinement of one staged run, and the rows that it wants. Unlike a ranking, it fails when no model is set.
func (a *App) staged(maxTokens, wanted int) (refine refinement, pool int, err error) {
	client, err := a.ModelClient(maxTokens)
	if err != nil {
		return nil, 0, err
	}
	return func(ctx context.Context, request rank.Request, ranking *rank.Ranking, wanted int) error {
		return rerank.Model{Client: client, Store: &a.Store.Reader, Report: CallerOf(ctx).Report}.Staged(ctx, request, ranking, wanted)
	}, rerank.StagedRows(wanted), client.Ready()
}

// SemanticExplanation is an Explanation with the factor from embeddings, or with the reason why it has none.
type SemanticExplanation struct {
	Explanation
	Warning string `json:"warning,omitempty"`
}

// ExplainSemantic explains a job's score as a ranking with embeddings gives it.
var ExplainSemantic = Define(Spec{
	Name: "explain_semantic", Title: "Explain a job's score, with embeddings", Spends: true, OpenWorld: true,
	Description: "Explains one job like explain_match, with the factor that a semantic ranking adds.",
}, func(a *App, ctx context.Context, in ExplainInput) (out SemanticExplanation, err error) {
	j, request, err := a.explainRequest(ctx, in)
	if err != nil {
		return out, err
	}
	m, err := a.ranker(ctx, 0)
	if err != nil {
		return out, err
	}
	_, best, err := a.bestRows(ctx, in.ProfileRef, rerank.SemanticRows)
	if err != nil {
		return out, err
	}
	if out.Warning, err = m.WithSimilarity(ctx, &request, best, j); err != nil {
		return out, err
	}
	out.Explanation, err = a.judge(ctx, request, j)
	return out, err
})

// bestRows ranks the whole store, and records no run.
func (a *App) bestRows(ctx context.Context, ref ProfileRef, top int) (rank.Request, []rank.Result, error) {
	request, _, err := a.shortlistRequest(ctx, RankInput{ProfileRef: ref})
	if err != nil {
		return request, nil, err
	}
	request.Top = top
	ranking, err := rank.Deterministic(ctx, &a.Store.Reader, request)
	if err != nil {
		return request, nil, err
	}
	return request, ranking.Results, nil
}
