package store

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// Prunable gives the jobs that closed before a time and have no label or linked application, the latest to close first.
// Only their ids, titles, companies and closing times are set.
func (r *Reader) Prunable(ctx context.Context, before time.Time) ([]*job.Job, error) {
	rows, err := r.q.PrunableJobs(ctx, stamp(before))
	jobs := make([]*job.Job, len(rows))
	for i, row := range rows {
		jobs[i] = &job.Job{N: row.N, ID: row.ID, Title: row.Title, Company: row.Company, ClosedAt: job.Unstamp(row.ClosedAt.String)}
	}
	return jobs, err
}

// StillPrunable reports whether Prunable would give that job.
func (r *Reader) StillPrunable(ctx context.Context, n int64, before time.Time) (bool, error) {
	count, err := r.q.StillPrunable(ctx, gen.StillPrunableParams{N: n, ClosedBefore: stamp(before)})
	return count > 0, err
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
	if err := tx.relinkReposts(ctx, j); err != nil {
		return err
	}
	if err := each(ctx, n, tx.DeleteJob, tx.q.DeleteEventsOfJob, tx.q.DeleteRecordsOfJob, tx.q.DeletePostingsOfJob); err != nil {
		return err
	}
	_, err = tx.ForgetCached(ctx, j.ID)
	return err
}

// relinkReposts points the reposts of a job that is going at the job that it reposted itself.
func (tx *Tx) relinkReposts(ctx context.Context, j *job.Job) error {
	return tx.q.SkipRepost(ctx, gen.SkipRepostParams{Earlier: text(j.RepostOf), RoleKey: j.RoleKey, Gone: text(j.ID)})
}

// Compact gives the file's free pages back to the disk. It needs as much free space as the file's content takes.
func (s *Store) Compact(ctx context.Context) error {
	_, err := s.handle.ExecContext(ctx, `VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`)
	return s.Explain(err)
}
