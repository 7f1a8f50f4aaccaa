package app

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"jobsift/internal/job"
)

// readersAtOnce is as many connections as the store keeps open. Each further reader would open one
// of its own, with a cold cache, and so cost memory and slow the others.
const readersAtOnce = 8

// readQueue lines up clients' calls that only read jobs. None of them calls another, so none waits while it holds a place.
type readQueue struct {
	once   sync.Once
	places *semaphore.Weighted
}

// queue waits for the operation's place, if it needs one, and gives the function that frees it.
func (a *App) queue(ctx context.Context, o *Op) (leave func(), err error) {
	if !slices.Contains(o.Toolsets, ToolsetJobs) && !slices.Contains(o.Toolsets, ToolsetRadar) {
		return func() {}, nil
	}
	q := &a.readQueue
	q.once.Do(func() { q.places = semaphore.NewWeighted(readersAtOnce) })
	if err := q.places.Acquire(ctx, 1); err != nil {
		return nil, job.AsError(err)
	}
	return func() { q.places.Release(1) }, nil
}
