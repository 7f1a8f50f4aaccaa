package ingest

import (
	"context"
	"slices"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/source"
	"jobsift/internal/store"
)

// pastedPosting gives the job that ref names, its postings, and the index of the latest pasted one among them.
func pastedPosting(ctx context.Context, tx *store.Tx, ref string) (*job.Job, []store.Posting, int, error) {
	j, err := tx.Job(ctx, ref)
	if err != nil {
		return nil, nil, 0, err
	}
	postings, err := tx.PostingsOfJob(ctx, j.N)
	if err != nil {
		return nil, nil, 0, err
	}
	for at, p := range slices.Backward(postings) {
		if p.Source == source.PastedSource {
			return j, postings, at, nil
		}
	}
	return nil, nil, 0, job.Errorf(job.InvalidArgument, "job %s was not pasted: it comes from %s", j.ID, postings[0].Source).
		WithHint("Correct a file and import it again. To keep a job out of your shortlist, grade it with %s.", message.Do("label_job"))
}

// Correct edits the record of a job's pasted posting, and reads it again. The job keeps its id, labels and application.
func Correct(ctx context.Context, st *store.Store, now time.Time, ref string, edit func(*job.Record)) (jobID string, err error) {
	err = st.Write(ctx, func(tx *store.Tx) error {
		j, postings, at, err := pastedPosting(ctx, tx, ref)
		if err != nil {
			return err
		}
		jobID = j.ID
		p := postings[at]
		e := &entry{id: p.ID, sourceName: p.Source}
		if e.record, e.from, err = keptRecord(ctx, &tx.Reader, p.N); err != nil {
			return err
		}
		edit(&e.record)
		if err := e.encode(); err != nil || e.hash == p.RecordHash {
			return err
		}
		b := &batchWrite{stream: &stream{at: now}, revision: newRevision(tx, now), stored: map[string]store.Posting{}}
		if b.index, err = newDuplicateIndex(ctx, tx, nil); err != nil {
			return err
		}
		if err := b.update(ctx, e, p); err != nil {
			return err
		}
		return b.finish(ctx)
	})
	return jobID, err
}

// Remove deletes a job that was only pasted, and gives it as it was. One with a label or an application is refused.
func Remove(ctx context.Context, st *store.Store, ref string) (removed *job.Job, err error) {
	err = st.Write(ctx, func(tx *store.Tx) error {
		j, postings, _, err := pastedPosting(ctx, tx, ref)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(postings, func(p store.Posting) bool { return p.Source != source.PastedSource }) {
			return job.Errorf(job.InvalidArgument, "job %s is also listed by another source", j.ID).
				WithHint("Split the pasted posting off first, with %s.", message.Do("unmerge_job").With("job_id", j.ID).With("posting", source.PastedSource))
		}
		if used, err := tx.HasLabelOrApplication(ctx, j.N); err != nil {
			return err
		} else if used {
			return job.Errorf(job.InvalidArgument, "job %s has a label or an application, which would be lost", j.ID).
				WithHint("Remove those first, or correct the posting with %s.", message.Do("correct_posting").With("job_id", j.ID))
		}
		index, err := newDuplicateIndex(ctx, tx, nil)
		if err != nil {
			return err
		}
		for _, p := range postings {
			if err := index.remove(ctx, p.N); err != nil {
				return err
			}
		}
		removed = j
		return tx.Prune(ctx, j.N)
	})
	return removed, err
}
