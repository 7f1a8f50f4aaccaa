package ingest

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store"
)

// confirmEvery spaces the writes that only say "still listed", so that a quiet sync writes nothing.
const confirmEvery = 24 * time.Hour

func needsConfirming(p *store.Posting, now time.Time) bool {
	return !p.ClosedAt.IsZero() || now.Sub(p.LastSeenAt) >= confirmEvery
}

// Reconcile brings a source's open postings in line with what it lists now, for postings that were
// not fetched again. Those listed are confirmed. The others are closed if the list is complete.
func Reconcile(ctx context.Context, st *store.Store, now time.Time, source string, listed func(externalID string) bool, complete bool) (closed int, err error) {
	open, err := st.OpenPostingsOfSource(ctx, source)
	if err != nil {
		return 0, err
	}
	var confirmed []int64
	var gone []string
	for _, p := range open {
		switch there := listed(p.ExternalID); {
		case there && needsConfirming(&p, now):
			confirmed = append(confirmed, p.N)
		case !there && complete:
			gone = append(gone, p.ID)
		}
	}
	if len(confirmed)+len(gone) == 0 {
		return 0, nil
	}
	return len(gone), st.Write(ctx, func(tx *store.Tx) error {
		if err := tx.TouchPostings(ctx, confirmed, now); err != nil {
			return err
		}
		postings, err := tx.PostingsByID(ctx, gone)
		for i := 0; err == nil && i < len(gone); i++ {
			if p, ok := postings[gone[i]]; ok && p.ClosedAt.IsZero() {
				err = closePosting(ctx, tx, p, now)
			}
		}
		return err
	})
}

func closePosting(ctx context.Context, tx *store.Tx, p store.Posting, now time.Time) error {
	p.ClosedAt = now
	if err := tx.PutPosting(ctx, &p); err != nil {
		return err
	}
	if _, err := tx.AddEvent(ctx, p.N, job.Event{At: job.Stamp(now), Kind: job.EventClosed}); err != nil {
		return err
	}
	return recompose(ctx, tx, p.JobN, 0)
}
