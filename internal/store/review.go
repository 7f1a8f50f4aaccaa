package store

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// PutReview stores a review's state.
func (tx *Tx) PutReview(ctx context.Context, id, body string, at time.Time) error {
	return tx.q.PutReview(ctx, gen.PutReviewParams{ID: id, UpdatedAt: job.Stamp(at), Body: body})
}

// Reviews gives the states of the reviews whose ids start with prefix, latest first; all of them when most is negative.
func (r *Reader) Reviews(ctx context.Context, prefix string, most int) ([]string, error) {
	return r.q.Reviews(ctx, gen.ReviewsParams{Low: prefix, High: prefix + "~", Most: int64(most)})
}

// DeleteReview removes a review.
func (tx *Tx) DeleteReview(ctx context.Context, id string) error { return tx.q.DeleteReview(ctx, id) }

// Scrub leaves no trace of deleted rows in the file or its log. Deleting alone leaves them in free pages, and even
// secure_delete misses the stale copies that earlier page splits left, so the file is rebuilt.
func (s *Store) Scrub(ctx context.Context) error {
	if _, err := s.handle.ExecContext(ctx, `VACUUM`); err != nil {
		return s.Explain(err)
	}
	var busy, logged, moved int
	if err := s.handle.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &logged, &moved); err != nil {
		return s.Explain(err)
	}
	if busy != 0 {
		return job.Errorf(job.Busy, "another program is reading %s, so its log could not be emptied", s.path)
	}
	return nil
}
