package app

import (
	"context"
	"sync/atomic"

	"jobsift/internal/job"
)

// MaxModelRuns is how many calls may use a model at once, over all the surfaces of one process.
const MaxModelRuns = 4

// modelRuns counts the calls that hold a turn.
type modelRuns struct{ atomic.Int32 }

// modelTurn is one call's place among them. The dispatcher takes it for an operation that Spends;
// one that spends only for some input takes it itself.
type modelTurn struct {
	runs *modelRuns
	held bool
}

type modelTurnKey struct{}

// withModelTurn lets a call take a turn, and gives the function that ends it.
func (a *App) withModelTurn(ctx context.Context) (context.Context, func()) {
	turn := &modelTurn{runs: &a.modelRuns}
	return context.WithValue(ctx, modelTurnKey{}, turn), func() {
		if turn.held {
			turn.runs.Add(-1)
		}
	}
}

// TakeModelTurn refuses rather than queues: a queue would let a loop in a client run up a bill long after it was stopped.
func TakeModelTurn(ctx context.Context) error {
	turn, _ := ctx.Value(modelTurnKey{}).(*modelTurn)
	for turn != nil && !turn.held {
		running := turn.runs.Load()
		if running >= MaxModelRuns {
			return job.Errorf(job.Busy, "%d model runs are under way, which is the most at once", MaxModelRuns).WithHint("Try again when one has ended.")
		}
		turn.held = turn.runs.CompareAndSwap(running, running+1)
	}
	return nil
}
