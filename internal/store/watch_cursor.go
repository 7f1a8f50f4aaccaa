package store

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// WatchPosition is the revision up to which a cursor has seen all jobs; 0 for a cursor that never moved.
func (r *Reader) WatchPosition(ctx context.Context, name string) (int64, error) {
	return r.q.WatchPosition(ctx, name)
}

// WatchShown gives the row numbers of the later jobs that a cursor was shown, and that have not changed since.
func (r *Reader) WatchShown(ctx context.Context, name string) (map[int64]bool, error) {
	ns, err := r.q.WatchShown(ctx, name)
	shown := make(map[int64]bool, len(ns))
	for _, n := range ns {
		shown[n] = true
	}
	return shown, err
}

// MoveWatchCursor moves a cursor forward, never back, and gives where it stands.
func (tx *Tx) MoveWatchCursor(ctx context.Context, name string, position int64, at time.Time) (int64, error) {
	if err := tx.q.TrimWatchShown(ctx, gen.TrimWatchShownParams{Cursor: name, Position: position}); err != nil {
		return 0, err
	}
	return tx.q.MoveWatchCursor(ctx, gen.MoveWatchCursorParams{Name: name, Position: position, MovedAt: job.Stamp(at)})
}

// MarkShown notes that a cursor was shown some jobs, as they were at a revision. All others stay new to it.
// It gives the latest revision that the cursor has been shown anything of.
func (tx *Tx) MarkShown(ctx context.Context, name string, ids []string, position int64, at time.Time) (int64, error) {
	upTo, err := tx.MoveWatchCursor(ctx, name, 0, at)
	if err != nil {
		return 0, err
	}
	if err := tx.q.PutWatchShown(ctx, gen.PutWatchShownParams{Cursor: name, Position: position, Ids: list(ids)}); err != nil {
		return 0, err
	}
	latest, err := tx.q.LatestWatchShown(ctx, name)
	return max(upTo, latest), err
}
