package ingest

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/store"
)

// rereadBatch is smaller than an import's batch, since each job also leaves the indexes first.
const rereadBatch = 500

// Reread normalises again, from their kept records, the postings that an older release read, and counts them.
// No id changes, and no job counts as changed. Each batch is kept, so a run that is cut short resumes.
func Reread(ctx context.Context, st *store.Store, now time.Time, report job.Reporter) (done int, err error) {
	total, err := st.CountPostingsReadBefore(ctx, normalize.Version)
	for err == nil && total > 0 {
		var stale []store.Posting
		if stale, err = st.PostingsReadBefore(ctx, normalize.Version, rereadBatch); err != nil || len(stale) == 0 {
			break
		}
		report.Send(job.Progress{Kind: "progress", Done: int64(done), Total: total, Message: "reading stored postings again"})
		if err = rereadPostings(ctx, st, now, stale); err == nil {
			done += len(stale)
			time.Sleep(store.Gap)
		}
	}
	return done, err
}

func rereadPostings(ctx context.Context, st *store.Store, now time.Time, stale []store.Posting) (err error) {
	entries := make([]*entry, len(stale))
	for i, p := range stale {
		entries[i] = &entry{id: p.ID, hash: p.RecordHash}
		if entries[i].packed, err = st.PackedRecord(ctx, p.N); err != nil {
			return err
		}
	}
	err = allCores().each(ctx, entries, func(e *entry) (err error) {
		if e.record, e.from, err = unpack(e.packed); err != nil {
			return job.Errorf(job.StoreUnavailable, "the kept record of posting %s is damaged: %w", e.id, err).
				WithHint("Restore a backup, or import into a new store.")
		}
		return e.read()
	})
	if err != nil {
		return err
	}
	return st.WriteBulk(ctx, func(tx *store.Tx) error {
		current, err := tx.PostingsByID(ctx, idsOf(entries))
		if err != nil {
			return err
		}
		index, err := newDuplicateIndex(ctx, tx, nil)
		if err != nil {
			return err
		}
		r := newRevision(tx, now)
		for _, e := range entries {
			p, ok := current[e.id]
			if !ok || p.RecordHash != e.hash {
				continue // Another process has replaced the record meanwhile.
			}
			r.touch(p.JobN)
			r.read[p.N] = e
			if err := index.remove(ctx, p.N); err != nil {
				return err
			}
			if err := index.put(ctx, e, p); err != nil {
				return err
			}
		}
		return r.finish(ctx)
	})
}
