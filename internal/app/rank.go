package app

import (
	"context"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/rank"
	"jobsift/internal/store"
)

// RankInput asks for a shortlist.
type RankInput struct {
	ProfileRef
	JobIDs []string `json:"job_ids,omitempty" jsonschema:"Rank only these jobs, at most 25"`
	Page
	New     string     `json:"new,omitempty" jsonschema:"A watch cursor's name: only jobs that arrived or changed since it last moved"`
	Dropped bool       `json:"dropped,omitempty" jsonschema:"Also list the near misses and the gate that dropped each"`
	Gate    match.Gate `json:"gate,omitempty" jsonschema:"With dropped: only those of this gate"`
}

// RankOutput is a shortlist.
type RankOutput struct {
	RunID   string `json:"run_id"`
	Profile string `json:"profile,omitempty"`
	rank.Ranking
	Watch *Watch `json:"watch,omitempty"`
	More
}

// Watch says where a cursor would stand once this reply is delivered.
type Watch struct {
	Name     string `json:"name"`
	Position int64  `json:"position" jsonschema:"Pass it to move_cursor once the person has seen every page"`
}

// RankJobs gates and scores the store for a profile.
var RankJobs = define(Spec{
	Name: "rank_jobs", Title: "Rank jobs for a person", Toolsets: []Toolset{ToolsetJobs, ToolsetRadar},
	Description: "Ranks the stored jobs for a profile with a deterministic score from 0 to 100, at no token cost. Gives reasons and tradeoffs " +
		"for each job, and a funnel of what each gate dropped. Uses the stored profile unless one is passed. At most 25 rows a call. " +
		"Start here; explain_match tells why one job scored as it did.",
}, func(a *App, ctx context.Context, in RankInput) (RankOutput, error) { return a.rank(ctx, in, 0, nil) })

// refinement reworks a deterministic ranking in place, as the model stages do. wanted is how many rows will be shown.
type refinement func(ctx context.Context, request rank.Request, ranking *rank.Ranking, wanted int) error

// rank is the path of every ranking. refine, if given, sees at least pool rows, where so many pass the gates.
func (a *App) rank(ctx context.Context, in RankInput, pool int, refine refinement) (out RankOutput, err error) {
	offset, limit, err := in.bounds(ctx, 10)
	if err != nil {
		return out, err
	}
	request, name, err := a.rankRequest(ctx, in.ProfileRef)
	if err != nil {
		return out, err
	}
	request.Top = max(offset+limit+1, pool)
	run := a.startRun(ctx, "rank")
	defer func() { run.finish(err) }()
	ranking, err := rank.Deterministic(ctx, &a.Store.Reader, request)
	if err != nil {
		return out, err
	}
	for _, stage := range ranking.Stages {
		callerOf(ctx).Report.Send(job.Progress{Kind: "stage", Stage: &stage})
	}
	if refine != nil {
		err = refine(ctx, request, ranking, offset+limit)
	}
	run.Profile, run.Mode, run.Stages = name, string(ranking.ModeUsed), ranking.Stages
	out = RankOutput{RunID: run.ID, Profile: name, Ranking: *ranking}
	out.Results, out.NextCursor = page(ctx, ranking.Results[min(offset, len(ranking.Results)):], offset, limit)
	for _, row := range out.Results {
		run.shortlist = append(run.shortlist, store.Scored{JobID: row.ID, Score: row.Score})
	}
	return out, err
}

// rankRequest gathers what a ranking needs to know of a person, and gives their profile's name.
func (a *App) rankRequest(ctx context.Context, ref ProfileRef) (rank.Request, string, error) {
	named, err := a.profile(ctx, ref)
	if err != nil {
		return rank.Request{}, "", err
	}
	request := rank.Request{Profile: named.Profile, Now: a.Now()}
	if request.Grades, err = a.Store.Grades(ctx, named.Name); err != nil {
		return request, "", err
	}
	request.Knowledge, err = a.knowledge(ctx, named.Profile.TargetTitles)
	return request, named.Name, err
}

// ExplainInput asks why a job scores as it does.
type ExplainInput struct {
	JobID string `json:"job_id"`
	ProfileRef
}

// Explanation is the whole judgement of one job.
type Explanation struct {
	job.Summary
	match.Verdict
}

// ExplainMatch gives a job's score by factor, or the gate that drops it.
var ExplainMatch = define(Spec{
	Name: "explain_match", Title: "Explain a job's score", Toolsets: []Toolset{ToolsetJobs, ToolsetRadar},
	Description: "Explains one job for a profile: its score by factor, reasons and tradeoffs, and in dropped_by the gate that keeps it out of rankings, if any.",
}, (*App).explain)

func (a *App) explain(ctx context.Context, in ExplainInput) (Explanation, error) {
	j, err := a.Store.Job(ctx, in.JobID)
	if err != nil {
		return Explanation{}, err
	}
	request, _, err := a.rankRequest(ctx, in.ProfileRef)
	if err != nil {
		return Explanation{}, err
	}
	verdict, err := rank.Explain(ctx, &a.Store.Reader, request, j)
	return Explanation{j.Summary(request.Now), verdict}, err
}
