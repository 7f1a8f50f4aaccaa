package ingest

import (
	"cmp"
	"context"
	"time"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/store"
)

// batchWrite applies prepared entries inside one transaction.
type batchWrite struct {
	*stream
	counts Counts

	*revision
	index     *duplicateIndex
	stored    map[string]store.Posting
	confirmed []int64
}

func (b *batchWrite) apply(ctx context.Context, tx *store.Tx, entries []*entry) (err error) {
	b.revision = newRevision(tx, b.at)
	// Another process may have written since the batch was prepared, so the lookup is made again under the lock.
	if b.stored, err = tx.PostingsByID(ctx, idsOf(entries)); err != nil {
		return err
	}
	if b.index, err = newDuplicateIndex(ctx, tx, entries); err != nil {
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
	if err := b.finish(ctx); err != nil {
		return err
	}
	b.counts.Closed, err = closeExpired(ctx, tx, b.now)
	return err
}

func (b *batchWrite) applyOne(ctx context.Context, e *entry) error {
	if e.record.LocalID {
		if repeated, err := b.findRow(ctx, e); err != nil || repeated {
			b.counts.Unchanged++
			return err
		}
	}
	if _, known := b.stored[e.id]; !known {
		if err := b.findVersion(ctx, e); err != nil {
			return err
		}
	}
	p, known := b.stored[e.id]
	if !known {
		return b.add(ctx, e)
	}
	if b.live && e.byContent && p.ClosedAt.IsZero() {
		e.hash = p.RecordHash // The same text has been pasted again, and must not undo a correction.
	}
	if p.RecordHash != e.hash {
		older, err := b.combine(ctx, e, p)
		if err != nil {
			return err
		}
		if older {
			b.counts.Older++
		}
	}
	if p.RecordHash != e.hash || b.reopens(e, &p) {
		return b.update(ctx, e, p)
	}
	b.counts.Unchanged++
	if b.live {
		b.confirmed = append(b.confirmed, p.N)
	}
	if p.Source == e.sourceName {
		return nil
	}
	p.Source = e.sourceName
	return b.tx.PutPosting(ctx, &p)
}

// reopens reports whether a closed posting is open again: its source lists it, or its closing date was put off.
func (b *batchWrite) reopens(e *entry, p *store.Posting) bool {
	if p.ClosedAt.IsZero() || hasExpired(job.Expiry(e.record.ClosesAt), b.now) {
		return false
	}
	return b.live || hasExpired(p.ExpiresAt, p.ClosedAt)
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
	b.firstN = cmp.Or(b.firstN, n)
	p := store.Posting{N: n, JobN: n, ID: e.id, Source: e.sourceName, ExternalID: e.shownID, FirstSeenAt: b.now, LastSeenAt: b.now}
	if twin != nil && !repost {
		b.counts.Merged++
		p.JobN = twin.N
		if !b.live {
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
	j.N = n
	j.ID = e.id
	j.FirstSeenAt = b.now
	j.LastSeenAt = b.now
	if j.Revision, err = b.event(ctx, n, job.Event{Kind: job.EventFirstSeen}); err != nil {
		return err
	}
	if repost {
		j.RepostOf = twin.ID
		j.Reposts = twin.Reposts + 1
		if _, err := b.event(ctx, n, job.Event{Kind: job.EventReposted, Before: twin.ID, After: j.ID}); err != nil {
			return err
		}
	}
	b.index.jobs[n] = j
	return b.tx.AddJob(ctx, j, e.content)
}

func (b *batchWrite) update(ctx context.Context, e *entry, p store.Posting) error {
	if err := e.read(); err != nil {
		return err
	}
	change := b.touch(p.JobN)
	if p.RecordHash != e.hash {
		change.edited = p.N
	}
	if b.reopens(e, &p) {
		p.ClosedAt = time.Time{}
		b.counts.Reopened++
	} else {
		b.counts.Changed++
	}
	if p.ClosedAt.IsZero() {
		p.LastSeenAt = b.now
	}
	if err := b.index.remove(ctx, p.N); err != nil {
		return err
	}
	return b.put(ctx, e, p)
}

func (b *batchWrite) put(ctx context.Context, e *entry, p store.Posting) error {
	p.RecordHash = e.hash
	p.Source = e.sourceName
	b.stored[p.ID] = p
	b.read[p.N] = e
	return b.index.put(ctx, e, p)
}

// findTwin gives the job that a new posting belongs to, if any, and whether it publishes that job anew.
func (b *batchWrite) findTwin(ctx context.Context, e *entry) (twin *job.Job, repost bool, err error) {
	matches, err := b.index.matches(ctx, e)
	if err != nil {
		return nil, false, err
	}
	var likely []*job.Job
	var ended *job.Job
	for _, m := range matches {
		j, err := b.index.job(ctx, m.jobN)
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
func (b *batchWrite) publishesAnew(e *entry, j *job.Job, m candidate) bool {
	switch j.Status(b.now) {
	case job.Closed:
		if j.ClosedAt.IsZero() || hasExpired(job.Expiry(e.record.ClosesAt), b.now) {
			return false // Its closing date has only just been read, or the copy has expired too.
		}
		if j.Expired(b.now) && !e.record.ClosesAt.IsZero() {
			return true
		}
		return e.posting.PostedAt.After(j.ClosedAt) || b.live && (e.record.Direct || m.oneSource)
	case job.Unconfirmed:
		return e.posting.PostedAt.After(j.LastSeenAt)
	default:
		return false
	}
}

// describe sets what the store keeps beside a posting's record.
func (e *entry) describe(p *store.Posting) {
	p.URL = e.posting.URL
	p.ApplyURL = e.posting.ApplyURL
	p.Direct = e.record.Direct
	p.Reader = normalize.Version
	p.ExpiresAt = job.Expiry(e.record.ClosesAt)
}
