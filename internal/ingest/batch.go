package ingest

import (
	"context"
	"time"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/store"
)

// batchWrite applies prepared entries inside one transaction.
type batchWrite struct {
	now    time.Time
	live   bool
	rows   headings
	counts Counts

	*revision
	shelf     *shelf
	stored    map[string]store.Posting
	confirmed []int64
}

func (b *batchWrite) apply(ctx context.Context, tx *store.Tx, entries []*entry) (err error) {
	b.revision = newRevision(tx, b.now)
	// Another process may have written since the batch was prepared, so the lookup is made again under the lock.
	if b.stored, err = tx.PostingsByID(ctx, idsOf(entries)); err != nil {
		return err
	}
	if b.shelf, err = newShelf(ctx, tx, entries); err != nil {
		return err
	}
	for _, e := range entries {
		if err := b.applyOne(ctx, e); err != nil {
			return err
		}
	}
	if err := tx.TouchPostings(ctx, b.confirmed, b.now); err != nil {
		return err
	}
	return b.finish(ctx)
}

func (b *batchWrite) applyOne(ctx context.Context, e *entry) error {
	if e.record.LocalID {
		if repeated, err := b.findRow(ctx, e); err != nil || repeated {
			b.counts.Unchanged++
			return err
		}
	}
	p, known := b.stored[e.id]
	if !known {
		return b.add(ctx, e)
	}
	if p.RecordHash != e.hash && e.record.Description == "" {
		if err := b.keepText(ctx, e, p); err != nil {
			return err
		}
	}
	if p.RecordHash != e.hash || b.live && !p.ClosedAt.IsZero() {
		return b.update(ctx, e, p)
	}
	b.counts.Unchanged++
	if b.live {
		b.confirmed = append(b.confirmed, p.N)
	}
	return nil
}

// keepText keeps a record with no description from wiping the stored one. A board's list
// says less of everything than its details do, so there the whole stored record stands.
func (b *batchWrite) keepText(ctx context.Context, e *entry, p store.Posting) error {
	kept, err := keptRecord(ctx, &b.tx.Reader, p.N)
	if err != nil || kept.Description == "" {
		return err
	}
	if e.record.Description = kept.Description; e.record.Direct && e.record.Title == kept.Title {
		e.record = kept
	}
	return e.encode()
}

// add stores a new posting: in the job of a duplicate, as a repost of a job that has ended, or as a job of its own.
func (b *batchWrite) add(ctx context.Context, e *entry) error {
	if err := e.read(); err != nil {
		return err
	}
	twin, repost, err := b.findTwin(ctx, e)
	if err != nil {
		return err
	}
	n, err := b.tx.NewPostingN(ctx)
	if err != nil {
		return err
	}
	b.counts.New++
	p := store.Posting{N: n, JobN: n, ID: e.id, Source: e.record.Source, ExternalID: e.shownID, FirstSeenAt: b.now, LastSeenAt: b.now}
	if twin != nil && !repost {
		b.counts.Merged++
		if p.JobN = twin.N; !b.live {
			p.ClosedAt = twin.ClosedAt
		}
		b.touch(twin.N)
		if _, err := b.event(ctx, n, job.Event{Kind: job.EventMerged, After: p.Source}); err != nil {
			return err
		}
		return b.put(ctx, e, p)
	}
	if err := b.put(ctx, e, p); err != nil {
		return err
	}
	j := e.job
	j.N, j.ID, j.FirstSeenAt, j.LastSeenAt = n, e.id, b.now, b.now
	if j.Revision, err = b.event(ctx, n, job.Event{Kind: job.EventFirstSeen}); err != nil {
		return err
	}
	if repost {
		j.RepostOf, j.Reposts = twin.ID, twin.Reposts+1
		if _, err := b.event(ctx, n, job.Event{Kind: job.EventReposted, Before: twin.ID, After: j.ID}); err != nil {
			return err
		}
	}
	b.shelf.jobs[n] = j
	return b.tx.AddJob(ctx, j, e.content)
}

func (b *batchWrite) update(ctx context.Context, e *entry, p store.Posting) error {
	if err := e.read(); err != nil {
		return err
	}
	if change := b.touch(p.JobN); p.RecordHash != e.hash {
		change.edited = p.N
	}
	if b.live && !p.ClosedAt.IsZero() {
		p.ClosedAt = time.Time{}
		b.counts.Reopened++
	} else {
		b.counts.Changed++
	}
	if p.ClosedAt.IsZero() {
		p.LastSeenAt = b.now
	}
	if err := b.shelf.remove(ctx, p.N); err != nil {
		return err
	}
	return b.put(ctx, e, p)
}

func (b *batchWrite) put(ctx context.Context, e *entry, p store.Posting) error {
	p.RecordHash = e.hash
	b.stored[p.ID], b.read[p.N] = p, e
	return b.shelf.put(ctx, e, p)
}

// findTwin gives the job that a new posting belongs to, if any, and whether it publishes that job anew.
func (b *batchWrite) findTwin(ctx context.Context, e *entry) (twin *job.Job, repost bool, err error) {
	matches, err := b.shelf.matches(ctx, e)
	if err != nil {
		return nil, false, err
	}
	var likely []*job.Job
	var ended *job.Job
	for _, m := range matches {
		j, err := b.shelf.job(ctx, m.jobN)
		if err != nil {
			return nil, false, err
		}
		switch anew := b.publishesAnew(e, j, m); {
		case anew && ended == nil:
			ended = j
		case anew || m.verdict == duplicate.Revised:
		case m.verdict == duplicate.Same:
			return j, false, nil
		default:
			likely = append(likely, j)
		}
	}
	if len(likely) == 1 {
		return likely[0], false, nil
	}
	return ended, ended != nil, nil
}

// publishesAnew reports whether a posting came after a job had ended. A copy that lingers on another board did not.
func (b *batchWrite) publishesAnew(e *entry, j *job.Job, m found) bool {
	switch j.Status(b.now) {
	case job.Closed:
		return e.posting.PostedAt.After(j.ClosedAt) || b.live && (e.record.Direct || m.oneSource)
	case job.Unconfirmed:
		return e.posting.PostedAt.After(j.LastSeenAt)
	default:
		return false
	}
}

// describe sets what the store keeps beside a posting's record.
func (e *entry) describe(p *store.Posting) {
	p.URL, p.ApplyURL, p.Direct, p.Reader = e.posting.URL, e.posting.ApplyURL, e.record.Direct, normalize.Version
}
