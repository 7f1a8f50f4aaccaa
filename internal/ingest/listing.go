package ingest

import (
	"context"
	"time"

	"jobsift/internal/store"
)

// confirmEvery spaces the writes that only say "still listed", so that a quiet sync writes nothing.
const confirmEvery = 24 * time.Hour

func needsConfirming(p *store.Posting, now time.Time) bool {
	if hasExpired(p.ExpiresAt, now) {
		return false
	}
	return !p.ClosedAt.IsZero() || now.Sub(p.LastSeenAt) >= confirmEvery
}

// Reconcile brings a source's open postings in line with what it lists now, for postings that were
// not fetched again. Those listed are confirmed. The others are closed if the list is complete.
func Reconcile(ctx context.Context, st *store.Store, now time.Time, source string, listed func(externalID string) bool, complete bool) (closed int, err error) {
	return reconcile(ctx, st, now, source, func(id string) (there, gone bool) {
		there = listed(id)
		return there, !there && complete
	})
}

func reconcile(ctx context.Context, st *store.Store, now time.Time, source string, status func(externalID string) (listed, gone bool)) (closed int, err error) {
	open, err := st.OpenPostingsOfSource(ctx, source)
	if err != nil {
		return 0, err
	}
	var confirmed []int64
	var gone []string
	for _, p := range open {
		if PostingID(p.Source, p.ExternalID) != p.ID {
			// The id that is shown is not the source's own, which only the record holds.
			record, _, err := keptRecord(ctx, &st.Reader, p.N)
			if err != nil {
				return 0, err
			}
			p.ExternalID = record.ExternalID
		}
		switch there, isGone := status(p.ExternalID); {
		case there && needsConfirming(&p, now):
			confirmed = append(confirmed, p.N)
		case isGone:
			gone = append(gone, p.ID)
		}
	}
	if len(confirmed)+len(gone) == 0 {
		return 0, nil
	}
	err = st.WriteBulk(ctx, func(tx *store.Tx) error {
		if err := tx.TouchPostings(ctx, confirmed, now); err != nil {
			return err
		}
		closed, err = closePostings(ctx, newRevision(tx, now), gone)
		return err
	})
	if err != nil {
		return 0, err
	}
	return closed, nil
}

func closePostings(ctx context.Context, r *revision, ids []string) (closed int, err error) {
	postings, err := r.tx.PostingsByID(ctx, ids)
	if err != nil {
		return 0, err
	}
	for _, p := range postings {
		if !p.ClosedAt.IsZero() {
			continue
		}
		p.ClosedAt = r.now
		if err := r.tx.PutPosting(ctx, &p); err != nil {
			return 0, err
		}
		change := r.touch(p.JobN)
		change.closed = append(change.closed, p)
		closed++
	}
	return closed, r.finish(ctx)
}
