package ingest

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/store"
)

// batchWrite applies prepared entries inside one transaction.
type batchWrite struct {
	tx     *store.Tx
	now    time.Time
	live   bool
	counts Counts
}

func (b *batchWrite) apply(ctx context.Context, tx *store.Tx, entries []*entry) error {
	b.tx = tx
	// Another process may have written since the batch was prepared, so the lookup is made again under the lock.
	stored, err := tx.PostingsByID(ctx, idsOf(entries))
	if err != nil {
		return err
	}
	var confirmed []int64
	for _, e := range entries {
		switch p, known := stored[e.id]; {
		case !known:
			err = b.add(ctx, e)
		case p.RecordHash != e.hash || b.live && !p.ClosedAt.IsZero():
			err = b.update(ctx, e, p)
		default:
			b.counts.Unchanged++
			if b.live {
				confirmed = append(confirmed, p.N)
			}
		}
		if err != nil {
			return err
		}
	}
	return tx.TouchPostings(ctx, confirmed, b.now)
}

func (b *batchWrite) add(ctx context.Context, e *entry) error {
	if err := e.read(); err != nil {
		return err
	}
	n, err := b.tx.NewPostingN(ctx)
	if err != nil {
		return err
	}
	p := store.Posting{N: n, JobN: n, ID: e.id, Source: e.record.Source, ExternalID: e.record.ExternalID, FirstSeenAt: b.now}
	if err := b.put(ctx, e, &p); err != nil {
		return err
	}
	j := e.job
	j.N, j.ID, j.FirstSeenAt = n, e.id, b.now
	if j.Revision, err = b.tx.AddEvent(ctx, n, job.Event{At: job.Stamp(b.now), Kind: job.EventFirstSeen}); err != nil {
		return err
	}
	b.counts.New++
	return b.tx.AddJob(ctx, j, e.content)
}

func (b *batchWrite) update(ctx context.Context, e *entry, p store.Posting) error {
	if err := e.read(); err != nil {
		return err
	}
	event := job.Event{At: job.Stamp(b.now), Kind: job.EventChanged}
	if b.live && !p.ClosedAt.IsZero() {
		p.ClosedAt, event.Kind = time.Time{}, job.EventReopened
		b.counts.Reopened++
	} else {
		b.counts.Changed++
	}
	revision, err := b.tx.AddEvent(ctx, p.N, event)
	if err != nil {
		return err
	}
	if err := b.put(ctx, e, &p); err != nil {
		return err
	}
	return recompose(ctx, b.tx, p.JobN, revision)
}

func (b *batchWrite) put(ctx context.Context, e *entry, p *store.Posting) error {
	p.URL, p.ApplyURL, p.Direct = e.posting.URL, e.posting.ApplyURL, e.record.Direct
	p.RecordHash, p.Reader, p.LastSeenAt = e.hash, normalize.Version, b.now
	if err := b.tx.PutPosting(ctx, p); err != nil {
		return err
	}
	return b.tx.PutRecord(ctx, p.N, e.packed)
}
