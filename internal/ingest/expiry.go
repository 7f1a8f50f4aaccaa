package ingest

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store"
)

// closeExpired closes the postings whose stated closing date has passed, and counts them.
func closeExpired(ctx context.Context, tx *store.Tx, now time.Time) (int, error) {
	ids, err := tx.ExpiredPostings(ctx, now)
	if err != nil || len(ids) == 0 {
		return 0, err
	}
	return closePostings(ctx, newRevision(tx, now), ids)
}

// CatchUp is what every import and sync starts with. It reads again what an older release read, and closes the postings
// whose closing date has passed, which it counts.
func CatchUp(ctx context.Context, st *store.Store, now time.Time, report job.Reporter) (closed int, err error) {
	if _, err := Reread(ctx, st, now, report); err != nil {
		return 0, err
	}
	if ids, err := st.ExpiredPostings(ctx, now); err != nil || len(ids) == 0 {
		return 0, err
	}
	err = st.Write(ctx, func(tx *store.Tx) (err error) {
		closed, err = closeExpired(ctx, tx, now)
		return err
	})
	return closed, err
}

func hasExpired(expiresAt, now time.Time) bool { return !expiresAt.IsZero() && !now.Before(expiresAt) }
