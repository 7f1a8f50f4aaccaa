package store

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// AddSignIn records a browser's sign-in, and drops those that have ended.
func (tx *Tx) AddSignIn(ctx context.Context, hash string, now, until time.Time) error {
	if err := tx.q.DeleteExpiredSignIns(ctx, job.Stamp(now)); err != nil {
		return err
	}
	return tx.q.AddSignIn(ctx, gen.AddSignInParams{Hash: hash, ExpiresAt: job.Stamp(until)})
}

// DeleteSignIn ends a sign-in.
func (tx *Tx) DeleteSignIn(ctx context.Context, hash string) error {
	return tx.q.DeleteSignIn(ctx, hash)
}

// SignedIn reports whether a sign-in is recorded and has not ended.
func (r *Reader) SignedIn(ctx context.Context, hash string, now time.Time) (bool, error) {
	n, err := r.q.CountSignIns(ctx, gen.CountSignInsParams{Hash: hash, Now: job.Stamp(now)})
	return n > 0, err
}
