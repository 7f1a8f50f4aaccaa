package app

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// OpenRun is a run that is under way; the operation fills in its stages.
type OpenRun struct {
	job.Run
	app       *App
	started   time.Time
	shortlist *store.Shortlist
}

// StartRun opens a run. Its time has milliseconds, so that runs of one second sort in their order.
func (a *App) StartRun(ctx context.Context, kind string) *OpenRun {
	startedAt := a.Now().UTC().Format("2006-01-02T15:04:05.000Z")
	run := job.Run{ID: NewID(), Kind: kind, RequestID: CallerOf(ctx).RequestID, StartedAt: startedAt}
	return &OpenRun{Run: run, app: a, started: time.Now()}
}

// Finish records the run, with the error that ended it, if any.
func (r *OpenRun) Finish(err error) {
	r.Status, r.DurationMS = "ok", rank.Millis(time.Since(r.started))
	if err != nil {
		r.Status = string(job.AsError(err).Code)
	}
	r.app.Store.NoteRun(r.Run, r.shortlist)
}

// RunsInput asks for recorded runs.
type RunsInput struct {
	ID string `json:"id,omitempty" jsonschema:"One run's id"`
	Page
}

// RunsOutput lists runs, latest first.
type RunsOutput struct {
	Runs []job.Run `json:"runs"`
	More
}

// ListRuns gives what each run counted, took and cost.
var ListRuns = Define(Spec{
	Name: "list_runs", Title: "List runs", Toolsets: []Toolset{ToolsetModel},
	Description: "Lists recorded runs, latest first, with the jobs, time, tokens and cache hits of each stage. At most 25 a call.",
}, func(a *App, ctx context.Context, in RunsInput) (out RunsOutput, err error) {
	offset, limit, err := in.Bounds(ctx, 20)
	if err != nil {
		return out, err
	}
	if in.ID != "" {
		recorded, err := a.recordedRun(ctx, in.ID)
		return RunsOutput{Runs: []job.Run{recorded.Run}}, err
	}
	runs, err := a.Store.Runs(ctx, offset, limit+1)
	out.Runs, out.NextCursor = CutPage(ctx, runs, offset, limit)
	if len(runs) == 0 {
		out.Hint = message.New("No runs yet: an import, a sync or a ranking records one.")
	}
	return out, err
})

// RecordedRun is a run as the store keeps it, with its shortlist if it was a ranking.
type RecordedRun struct {
	job.Run
	store.Shortlist
}

func (a *App) recordedRun(ctx context.Context, id string) (RecordedRun, error) {
	runs, err := a.Store.RunByID(ctx, id)
	if err != nil {
		return RecordedRun{}, err
	}
	if len(runs) == 0 {
		return RecordedRun{}, job.Errorf(job.NotFound, "no run has the id %q", words.Clip(id, 60)).
			WithHint("Find its id with %s.", message.Do("list_runs"))
	}
	shortlist, err := a.Store.ShortlistOfRun(ctx, id)
	return RecordedRun{runs[0], shortlist}, err
}
