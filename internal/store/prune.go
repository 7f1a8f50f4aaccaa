package store

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// Prunable gives up to limit jobs that closed before a time and have no label or application; a limit of -1 gives all.
func (r *Reader) Prunable(ctx context.Context, before time.Time, limit int) ([]int64, error) {
	return r.q.PrunableJobs(ctx, gen.PrunableJobsParams{ClosedBefore: stamp(before), RowLimit: int64(limit)})
}

// ClosedBefore counts the jobs that closed before a time.
func (r *Reader) ClosedBefore(ctx context.Context, before time.Time) (int, error) {
	count, err := r.q.CountClosedBefore(ctx, stamp(before))
	return int(count), err
}

// Prune removes a job with its postings, their records and history, and what a model said of it.
func (tx *Tx) Prune(ctx context.Context, n int64) error {
	j, err := tx.JobByN(ctx, n)
	if err != nil {
		return err
	}
	if err := tx.closeChain(ctx, j); err != nil {
		return err
	}
	for _, remove := range []func(context.Context, int64) error{tx.DeleteJob, tx.q.DeleteEventsOfJob, tx.q.DeleteRecordsOfJob, tx.q.DeletePostingsOfJob} {
		if err := remove(ctx, n); err != nil {
			return err
		}
	}
	_, err = tx.ForgetCached(ctx, j.ID)
	return err
}

// closeChain points the reposts of a job that is going at the job that it reposted itself.
func (tx *Tx) closeChain(ctx context.Context, j *job.Job) error {
	return tx.q.SkipRepost(ctx, gen.SkipRepostParams{Earlier: text(j.RepostOf), RoleKey: j.RoleKey, Gone: text(j.ID)})
}

// Compact gives the file's free pages back to the disk. It needs as much free space as the file's content takes.
func (s *Store) Compact(ctx context.Context) error {
	_, err := s.handle.ExecContext(ctx, `VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`)
	return s.Explain(err)
}
