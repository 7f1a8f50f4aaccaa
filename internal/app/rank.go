package app

import (
	"cmp"
	"context"
	"slices"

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
	Filters
	Page
	New     string     `json:"new,omitempty" jsonschema:"A watch cursor's name: only jobs that it has not been shown, or that changed since"`
	Applied bool       `json:"applied,omitempty" jsonschema:"Also rank the jobs already applied to; needs the toolset track"`
	Dropped bool       `json:"dropped,omitempty" jsonschema:"Also list the near misses and the gate that dropped each"`
	Gate    match.Gate `json:"gate,omitempty" jsonschema:"List the near misses of this gate alone"`
	// MarkNew names a watch cursor that, unlike New, hides no job: it sets Result.New on those that it has not seen.
	MarkNew string `json:"-"`
	// modeAsked is recorded with the run; deterministic unless set.
	modeAsked rank.Mode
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
	Description: "Ranks the stored jobs for a profile with a deterministic score from 0 to 100, at no token cost. Gives each job a verdict " +
		"(strong, stretch or no), reasons and tradeoffs, and a funnel of what each gate dropped. Uses the stored profile; one passed in part narrows it. " +
		"Filters keep only jobs that are known to match. " +
		"At most 25 rows a call. Start here; explain_match tells why one job scored as it did.",
}, func(a *App, ctx context.Context, in RankInput) (RankOutput, error) { return a.rank(ctx, in, 0, nil) })

// refinement reworks a deterministic ranking in place, as the model stages do. wanted is how many rows will be shown.
type refinement func(ctx context.Context, request rank.Request, ranking *rank.Ranking, wanted int) error

// rank is the path of every ranking. refine, if given, sees at least pool rows, where so many pass the gates.
func (a *App) rank(ctx context.Context, in RankInput, pool int, refine refinement) (out RankOutput, err error) {
	offset, limit, err := in.Bounds(ctx, 10)
	if err != nil {
		return out, err
	}
	request, name, err := a.shortlistRequest(ctx, in)
	if err != nil {
		return out, err
	}
	if in.Filters != (Filters{}) {
		filter, note, err := a.resolveFilters(ctx, in.Filters, in.ProfileRef)
		if err != nil {
			return out, err
		}
		request.Keeps = filter.keeps
		out.Hint = note
	}
	// One more row than is shown tells whether there is a next page.
	request.Top = max(offset+limit+1, pool)
	if in.Dropped || request.Gate != "" {
		request.NearMisses = limit
	}
	run := a.StartRun(ctx, "rank")
	defer func() {
		if err == nil && out.FallbackUsed {
			// The answer stands, but the run that was asked for failed.
			run.Finish(job.Errorf(job.ModelUnavailable, "%s", out.FallbackReason))
		} else {
			run.Finish(err)
		}
	}()
	run.Profile = name
	run.ModeAsked = string(cmp.Or(in.modeAsked, rank.ModeDeterministic))
	out.RunID = run.ID
	out.Profile = name

	var ranking *rank.Ranking
	var seen seenJobs
	err = a.Store.Read(ctx, func(st *store.Reader) (err error) {
		if out.Watch, seen, err = openWatch(ctx, st, in.New); err != nil {
			return err
		}
		request.Shown = seen.shown
		if request.Only, err = scope(ctx, st, in.JobIDs, seen.upTo); err != nil {
			return err
		}
		if ranking, err = rank.Deterministic(ctx, st, request); err != nil || in.MarkNew == "" {
			return err
		}
		out.Watch, err = markNew(ctx, st, in.MarkNew, ranking.Results)
		return err
	})
	if err != nil {
		return out, err
	}
	scoring := &ranking.Stages[len(ranking.Stages)-1]
	scoring.Out = min(scoring.Out, max(offset+limit, pool))
	for _, stage := range ranking.Stages {
		CallerOf(ctx).Report.Send(job.Progress{Kind: "stage", Stage: &stage})
	}
	if refine != nil {
		err = refine(ctx, request, ranking, offset+limit)
	}
	run.Mode = string(ranking.ModeUsed)
	run.FallbackReason = ranking.FallbackReason
	run.Stages = ranking.Stages
	if err != nil {
		return out, err
	}
	out.Ranking = *ranking
	out.Results = ranking.Results[min(offset, len(ranking.Results)):]
	if err := a.markApplications(ctx, out.Results[:min(limit, len(out.Results))], out.Dropped); err != nil {
		return out, err
	}
	rows := scoredRows(out.Results[:min(limit, len(out.Results))])
	out.cut(ctx, in, offset, limit)
	run.shortlist = &store.Shortlist{Profile: &request.Profile, Rows: rows[:len(out.Results)]}
	if len(out.Results) == 0 && offset == 0 {
		out.Hint = message.Join(" ", out.emptyHint(in, seen), out.Hint)
	}
	var shown []string
	for _, row := range out.Results {
		shown = append(append(shown, row.ID), row.Also...)
	}
	if in.New != "" && in.MarkNew == "" {
		out.Watch.showing(shown, seen)
	}
	return out, nil
}

// scoredRows gives rows as a run keeps them.
func scoredRows(results []rank.Result) []store.Scored {
	rows := make([]store.Scored, len(results))
	for i, row := range results {
		rows[i] = store.Scored{JobID: row.ID, Score: row.Score, Verdict: row.Verdict, Factors: slices.Clone(row.Factors)}
		if row.Model != nil {
			rows[i].ModelScore = &row.Model.Score
		}
	}
	return rows
}

// scope gives the jobs that a ranking is limited to, nil for all: those named, and those that arrived or changed after a revision.
func scope(ctx context.Context, st *store.Reader, ids []string, after int64) ([]int64, error) {
	switch {
	case ids == nil && after == 0:
		return nil, nil
	case ids == nil:
		return st.RevisedAfter(ctx, after)
	}
	jobs, err := jobsByID(ctx, st, ids)
	only := []int64{}
	for _, j := range jobs {
		if j.Revision > after {
			only = append(only, j.N)
		}
	}
	return only, err
}

func markNew(ctx context.Context, st *store.Reader, cursor string, rows []rank.Result) (*Watch, error) {
	watch, seen, err := openWatch(ctx, st, cursor)
	for i := range rows {
		rows[i].New = !seen.has(rows[i].Job)
	}
	return watch, err
}

// cut fits a ranking to its page and its reader.
func (out *RankOutput) cut(ctx context.Context, in RankInput, offset, limit int) {
	if in.whole {
		return
	}
	share := ReplyBytes
	if len(out.Results) > 0 && len(out.Dropped) > 0 {
		share /= 2
	}
	if in.New != "" {
		// The watch repeats the rows' ids.
		share -= share / 10
	}
	out.Dropped = CutToBytes(ctx, out.Dropped, share)
	limit = len(CutToBytes(ctx, out.Results[:min(limit, len(out.Results))], share))
	out.Results, out.NextCursor = CutPage(ctx, out.Results, offset, limit)
}

// emptyHint says what to do about a shortlist with no rows.
func (out *RankOutput) emptyHint(in RankInput, seen seenJobs) message.Message {
	allShown := slices.ContainsFunc(out.Funnel.Gates, func(g rank.GateCount) bool { return g.Gate == match.GateShown && g.Dropped > 0 })
	switch {
	case out.Funnel.Total == 0 && seen.upTo == 0:
		return emptyStoreHint()
	case out.Funnel.Total == 0 || allShown:
		return nothingNewHint()
	case in.Dropped:
		return message.Message{}
	}
	return message.New("No job passed the gates. See the near misses with %s, or bring more jobs with %s.",
		message.Do("rank_jobs").With("dropped", ""), message.Do("add_source"))
}
