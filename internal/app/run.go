package app

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/store"
)

// OpenRun is a run that is under way; the operation fills in its stages.
type OpenRun struct {
	job.Run
	app       *App
	started   time.Time
	shortlist []store.Scored
}

func (a *App) StartRun(ctx context.Context, kind string) *OpenRun {
	return &OpenRun{Run: job.Run{ID: NewID(), Kind: kind, RequestID: CallerOf(ctx).RequestID, StartedAt: job.Stamp(a.Now())}, app: a, started: time.Now()}
}

// finish records the run, with the error that ended it, if any.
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
		if out.Runs, err = a.Store.RunByID(ctx, in.ID); err == nil && len(out.Runs) == 0 {
			err = job.Errorf(job.NotFound, "no run has that id").WithHint("List the runs without an id.")
		}
		return out, err
	}
	runs, err := a.Store.Runs(ctx, offset, limit+1)
	if out.Runs, out.NextCursor = CutPage(ctx, runs, offset, limit); len(runs) == 0 {
		out.Hint = message.New("No runs yet: an import, a sync or a ranking records one.")
	}
	return out, err
})
