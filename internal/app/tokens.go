package app

import (
	"context"

	"jobsift/internal/llm"
	"jobsift/internal/message"
	"jobsift/internal/rerank"
)

// TokensInput asks what a shortlist of Top jobs would cost.
type TokensInput struct {
	ProfileRef
	Top int `json:"top,omitempty"`
}

// TokensOutput compares ways of asking a model for the same shortlist.
type TokensOutput struct {
	Encoding   string            `json:"encoding"`
	Top        int               `json:"top"`
	Strategies []rerank.Strategy `json:"strategies"`
	Hint       message.Message   `json:"hint,omitzero"`
}

// EvalTokens counts the prompts of three strategies, offline.
var EvalTokens = Define(Spec{
	Name: "evaluate_tokens", Title: "Count the tokens of three strategies",
	Description: "Counts the prompt tokens of sending every description, of sending all metadata first, and of the staged mode. It calls no model.",
}, func(a *App, ctx context.Context, in TokensInput) (out TokensOutput, err error) {
	out.Encoding = llm.Encoding
	if _, out.Top, err = (Page{Limit: in.Top}).Bounds(ctx, 8); err != nil {
		return out, err
	}
	m, err := a.ranker(ctx, 0)
	if err != nil {
		return out, err
	}
	request, rows, err := a.bestRows(ctx, in.ProfileRef, rerank.StagedRows(out.Top))
	if err != nil {
		return out, err
	}
	switch out.Strategies, err = m.Strategies(ctx, request, rows, out.Top); {
	case err != nil:
	case out.Strategies[0].DescribedJobs == 0:
		out.Hint = emptyStoreHint()
	case len(rows) == 0:
		out.Hint = message.New("No job passes the gates, so the staged mode would send nothing.")
	}
	return out, err
})
