package store

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// WatchPosition is the revision up to which a cursor has seen the jobs; 0 for a cursor that never moved.
func (r *Reader) WatchPosition(ctx context.Context, name string) (int64, error) {
	return r.q.WatchPosition(ctx, name)
}

// MoveWatchCursor moves a cursor forward, never back, and gives where it stands.
func (tx *Tx) MoveWatchCursor(ctx context.Context, name string, position int64, at time.Time) (int64, error) {
	return tx.q.MoveWatchCursor(ctx, gen.MoveWatchCursorParams{Name: name, Position: position, MovedAt: job.Stamp(at)})
}
