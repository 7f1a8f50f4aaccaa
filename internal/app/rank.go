package app

import (
	"context"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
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
	Gate    match.Gate `json:"gate,omitempty" jsonschema:"List the near misses of this gate alone"`
	// MarkNew names a watch cursor that, unlike New, hides no job: it sets Result.New on those that it has not seen.
	MarkNew string `json:"-"`
	// whole leaves it to the caller to cut the rows to the size of a reply.
	whole bool
}

// RankOutput is a shortlist.
type RankOutput struct {
	RunID   string `json:"run_id"`
	Profile string `json:"profile,omitempty"`
	rank.Ranking
	Watch *Watch `json:"watch,omitempty"`
	More
}

// RankJobs gates and scores the store for a profile.
var RankJobs = Define(Spec{
	Name: "rank_jobs", Title: "Rank jobs for a person", Toolsets: []Toolset{ToolsetJobs, ToolsetRadar},
	Description: "Ranks the stored jobs for a profile with a deterministic score from 0 to 100, at no token cost. Gives reasons and tradeoffs " +
		"for each job, and a funnel of what each gate dropped. Uses the stored profile unless one is passed. At most 25 rows a call. " +
		"Start here; explain_match tells why one job scored as it did.",
}, func(a *App, ctx context.Context, in RankInput) (RankOutput, error) { return a.rank(ctx, in, 0, nil) })

// refinement reworks a deterministic ranking in place, as the model stages do. wanted is how many rows will be shown.
type refinement func(ctx context.Context, request rank.Request, ranking *rank.Ranking, wanted int) error

// rank is the path of every ranking. refine, if given, sees at least pool rows, where so many pass the gates.
func (a *App) rank(ctx context.Context, in RankInput, pool int, refine refinement) (out RankOutput, err error) {
	offset, limit, err := in.Bounds(ctx, 10)
	if err != nil {
		return out, err
	}
	request, name, err := a.rankRequest(ctx, in.ProfileRef)
	if err != nil {
		return out, err
	}
	if request.Gate, err = OneOf("gate", in.Gate, match.Gates); err != nil {
		return out, err
	}
	if request.Top = max(offset+limit+1, pool); in.Dropped || request.Gate != "" {
		request.NearMisses = limit
	}
	run := a.StartRun(ctx, "rank")
	run.Profile, out.RunID, out.Profile = name, run.ID, name
	defer func() { run.Finish(err) }()

	var ranking *rank.Ranking
	err = a.Store.Read(ctx, func(st *store.Reader) (err error) {
		if request.Only, out.Watch, err = scope(ctx, st, in); err == nil {
			ranking, err = rank.Deterministic(ctx, st, request)
		}
		if err == nil && in.MarkNew != "" {
			out.Watch, err = markNew(ctx, st, in.MarkNew, ranking.Results)
		}
		return err
	})
	if err != nil {
		return out, err
	}
	for _, stage := range ranking.Stages {
		CallerOf(ctx).Report.Send(job.Progress{Kind: "stage", Stage: &stage})
	}
	if refine != nil {
		err = refine(ctx, request, ranking, offset+limit)
	}
	if run.Mode, run.Stages = string(ranking.ModeUsed), ranking.Stages; err != nil {
		return out, err
	}
	out.Ranking = *ranking
	out.Results = ranking.Results[min(offset, len(ranking.Results)):]
	if err := a.mark(ctx, out.Results[:min(limit, len(out.Results))]); err != nil {
		return out, err
	}
	out.present(ctx, in, offset, limit)
	for _, row := range out.Results {
		scored := store.Scored{JobID: row.ID, Score: row.Score}
		if row.Model != nil {
			scored.ModelScore = &row.Model.Score
		}
		run.shortlist = append(run.shortlist, scored)
	}
	return out, nil
}

// scope gives the jobs that a ranking is limited to, nil for all, and where its watch cursor would move.
func scope(ctx context.Context, st *store.Reader, in RankInput) (only []int64, watch *Watch, err error) {
	watch, after, err := openWatch(ctx, st, in.New)
	if err != nil {
		return nil, nil, err
	}
	if in.JobIDs == nil {
		if after > 0 {
			only, err = st.RevisedAfter(ctx, after)
		}
		return only, watch, err
	}
	jobs, err := jobsByID(ctx, st, in.JobIDs)
	only = []int64{}
	for _, j := range jobs {
		if j.Revision > after {
			only = append(only, j.N)
		}
	}
	return only, watch, err
}

func markNew(ctx context.Context, st *store.Reader, cursor string, rows []rank.Result) (*Watch, error) {
	watch, after, err := openWatch(ctx, st, cursor)
	for i := range rows {
		rows[i].New = rows[i].Job.Revision > after
	}
	return watch, err
}

// mark notes on each row the person's application, if any.
func (a *App) mark(ctx context.Context, rows []rank.Result) error {
	jobs := make([]*job.Job, len(rows))
	for i, row := range rows {
		jobs[i] = row.Job
	}
	stages, err := a.applicationsOf(ctx, jobs)
	for i := range rows {
		rows[i].Application = stages[jobs[i].N]
	}
	return err
}

// present cuts a ranking to its page and its reader, and says what to do about a thin one.
func (out *RankOutput) present(ctx context.Context, in RankInput, offset, limit int) {
	if CallerOf(ctx).Brief {
		// explain_match gives the factors of the few jobs that a model cares to ask about.
		for _, rows := range [][]rank.Result{out.Results, out.Dropped} {
			for i := range rows {
				rows[i].Factors, rows[i].Also = nil, rows[i].Also[:min(len(rows[i].Also), MaxRows)]
			}
		}
	}
	if !in.whole {
		share := ReplyBytes
		if len(out.Results) > 0 && len(out.Dropped) > 0 {
			share /= 2
		}
		out.Dropped, limit = CutToBytes(ctx, out.Dropped, share), len(CutToBytes(ctx, out.Results[:min(limit, len(out.Results))], share))
		out.Results, out.NextCursor = CutPage(ctx, out.Results, offset, limit)
	}
	switch {
	case len(out.Results) > 0 || offset > 0:
	case out.Funnel.Total == 0 && (out.Watch == nil || out.Watch.Position == 0):
		out.Hint = emptyStoreHint()
	case out.Funnel.Total == 0:
		out.Hint = nothingNewHint()
	case !in.Dropped:
		out.Hint = message.New("No job passed the gates. See the near misses with %s, or bring more jobs with %s.",
			message.Do("rank_jobs").With("dropped", ""), message.Do("add_source"))
	}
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
	request.Knowledge, err = a.Knowledge(ctx, named.Profile.TargetTitles)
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
var ExplainMatch = Define(Spec{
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
