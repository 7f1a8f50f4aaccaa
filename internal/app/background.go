package app

import (
	"context"
	"encoding/json"
	"sync"
	"sync/atomic"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store"
)

const (
	longestRun = time.Hour
	// keptRuns bounds the finished results that wait to be asked for.
	keptRuns = 64
)

// background holds the long operations that outlived their call.
type background struct {
	// patience replaces answerWithin in tests.
	patience time.Duration
	mu       sync.Mutex
	runs     []*longRun
	running  sync.WaitGroup
}

type longRun struct {
	id     string
	cancel context.CancelFunc
	done   chan struct{}
	result any
	err    error
}

// runLong starts run apart from its call. A caller who leaves early cancels it; one whose time is up gets the run's id.
func runLong(ctx context.Context, b *background, caller Caller, run func(context.Context, Caller) (any, error)) (any, error) {
	detached, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestRun)
	r := &longRun{id: caller.RequestID, cancel: cancel, done: make(chan struct{})}
	var answered atomic.Bool
	defer answered.Store(true)
	report := caller.Report
	caller.Report = func(p job.Progress) {
		if !answered.Load() {
			report.Send(p)
		}
	}
	b.add(r)
	b.running.Go(func() {
		defer close(r.done)
		defer cancel()
		r.result, r.err = run(detached, caller)
	})
	if err := b.wait(ctx, r); err != nil {
		if ctx.Err() != nil {
			cancel()
		}
		return nil, err
	}
	return r.result, r.err
}

// Go runs work apart from any request, until it ends, stop is called or the App closes.
func (a *App) Go(work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithTimeout(context.Background(), longestRun)
	r := &longRun{id: NewID(), cancel: cancel, done: make(chan struct{})}
	a.background.add(r)
	a.background.running.Go(func() {
		defer close(r.done)
		defer cancel()
		work(ctx)
	})
	return cancel
}

func (b *background) add(r *longRun) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for i := 0; len(b.runs) >= keptRuns && i < len(b.runs); i++ {
		select {
		case <-b.runs[i].done:
			b.runs = append(b.runs[:i], b.runs[i+1:]...)
		default:
		}
	}
	b.runs = append(b.runs, r)
}

func (b *background) wait(ctx context.Context, r *longRun) error {
	patience := b.patience
	if patience == 0 {
		patience = answerWithin
	}
	select {
	case <-r.done:
		return nil
	case <-ctx.Done():
		return job.AsError(ctx.Err())
	case <-time.After(patience):
		return job.Errorf(job.StillRunning, "the work goes on as run %s", r.id).WithHint("Get its result with %s.", message.Do("get_run").With("run_id", r.id)).WithRetry()
	}
}

func (b *background) find(id string) *longRun {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, r := range b.runs {
		if r.id == id {
			return r
		}
	}
	return nil
}

func (b *background) stop() {
	b.mu.Lock()
	for _, r := range b.runs {
		r.cancel()
	}
	b.mu.Unlock()
	b.running.Wait()
}

// RunRef names a run that outlived its call.
type RunRef struct {
	RunID string `json:"run_id" jsonschema:"From a still_running error, or from list_runs"`
}

// RunOutcome is such a run's state.
type RunOutcome struct {
	RunID  string `json:"run_id"`
	Status string `json:"status" jsonschema:"running or done"`
	Result string `json:"result,omitempty" jsonschema:"The JSON that the first call would have returned"`
}

// GetRun waits for work that outlived its call.
var GetRun = Define(Spec{
	Name: "get_run", Title: "Get a long run's result", Toolsets: []Toolset{ToolsetSetup, ToolsetScreen, ToolsetModel},
	Description: "Waits up to 30 seconds for work that answered still_running, and returns its result. Call it again while status is running. " +
		"For an id from list_runs it gives the run as recorded.",
}, func(a *App, ctx context.Context, in RunRef) (RunOutcome, error) {
	r := a.background.find(in.RunID)
	if r == nil {
		return a.outcomeOfRecord(ctx, in.RunID)
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	if running := a.background.wait(ctx, r) != nil; running {
		return RunOutcome{RunID: r.id, Status: "running"}, nil
	}
	if r.err != nil {
		return RunOutcome{}, r.err
	}
	result, err := json.Marshal(r.result)
	return RunOutcome{RunID: r.id, Status: "done", Result: string(result)}, err
})

func (a *App) outcomeOfRecord(ctx context.Context, id string) (RunOutcome, error) {
	run, err := a.recordedRun(ctx, id)
	if job.HasCode(err, job.NotFound) {
		err = job.Errorf(job.NotFound, "this server knows no such run").
			WithHint("Work that is under way ends with its server. Make the first call again: what was stored or paid for is kept.")
	}
	if err != nil {
		return RunOutcome{}, err
	}
	run.Rows = append([]store.Scored{}, run.Rows[:min(len(run.Rows), RowLimit(ctx))]...)
	result, err := json.Marshal(run)
	return RunOutcome{RunID: id, Status: "done", Result: string(result)}, err
}
