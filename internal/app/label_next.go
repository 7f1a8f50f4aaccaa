package app

import (
	"context"

	"jobsift/internal/message"
	"jobsift/internal/rank"
)

// ToLabelInput asks for jobs to label.
type ToLabelInput struct {
	ProfileRef
	Limit int `json:"limit,omitempty"`
}

// ToLabel holds unlabelled jobs, the most telling first.
type ToLabel struct {
	Results []rank.Result   `json:"results"`
	Hint    message.Message `json:"hint,omitzero"`
}

// JobsToLabel offers the jobs whose labels would teach a ranking most.
var JobsToLabel = Define(Spec{
	Name: "jobs_to_label", Title: "Offer jobs to label", Description: "Lists the unlabelled jobs whose labels would teach the ranking most.",
}, func(a *App, ctx context.Context, in ToLabelInput) (out ToLabel, err error) {
	_, limit, err := Page{Limit: in.Limit}.Bounds(ctx, 10)
	if err != nil {
		return out, err
	}
	request, _, err := a.shortlistRequest(ctx, RankInput{ProfileRef: in.ProfileRef})
	if err != nil {
		return out, err
	}
	out.Results, err = rank.ToLabel(ctx, &a.Store.Reader, request, limit)
	out.Hint = message.New("Label each with %s.", message.Do("label_job").With("grade", "yes|maybe|no"))
	if len(out.Results) == 0 {
		out.Hint = message.New("Every job that passes the gates has a label. Bring more with %s.", message.Do("add_source"))
	}
	return out, err
})
