package app

import (
	"context"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/rank"
)

// ExplainInput asks about one job, for one person.
type ExplainInput struct {
	JobID string `json:"job_id"`
	ProfileRef
}

// Explanation is the whole judgement of one job.
type Explanation struct {
	job.Summary
	match.Judgement
}

// ExplainMatch gives a job's score by factor, or the gate that drops it.
var ExplainMatch = Define(Spec{
	Name: "explain_match", Title: "Explain a job's score", Toolsets: []Toolset{ToolsetJobs, ToolsetRadar},
	Description: "Explains one job for a profile: its verdict, its score by factor, reasons and tradeoffs, " +
		"and in dropped_by the gate that keeps it out of rankings, if any.",
}, (*App).explain)

func (a *App) explain(ctx context.Context, in ExplainInput) (Explanation, error) {
	j, request, err := a.explainRequest(ctx, in)
	if err != nil {
		return Explanation{}, err
	}
	return a.judge(ctx, request, j)
}

func (a *App) explainRequest(ctx context.Context, in ExplainInput) (*job.Job, rank.Request, error) {
	j, err := a.Store.Job(ctx, in.JobID)
	if err != nil {
		return nil, rank.Request{}, err
	}
	request, _, err := a.shortlistRequest(ctx, RankInput{ProfileRef: in.ProfileRef})
	return j, request, err
}

func (a *App) judge(ctx context.Context, request rank.Request, j *job.Job) (Explanation, error) {
	judgement, err := rank.Explain(ctx, &a.Store.Reader, request, j)
	return Explanation{j.Summary(request.Now), judgement}, err
}
