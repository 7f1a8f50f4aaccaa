package store

import (
	"context"
	"slices"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// Fate is what becomes of a job under a profile: a score and a verdict, or else the gate that drops it and why.
type Fate struct {
	JobN      int64
	Score     *float64
	Verdict   job.Verdict
	Gate, Why string
}

// LatestJobs gives the row numbers of the jobs that arrived last, descending.
func (r *Reader) LatestJobs(ctx context.Context, most int) ([]int64, error) {
	return r.q.LatestJobs(ctx, int64(most))
}

// HasFates reports whether a profile's fates were stored with this state.
func (r *Reader) HasFates(ctx context.Context, profile, state string) (bool, error) {
	states, err := r.q.FateState(ctx, profile)
	return slices.Contains(states, state), err
}

// PutFates replaces a profile's fates.
func (tx *Tx) PutFates(ctx context.Context, profile, state string, at time.Time, fates []Fate) error {
	if err := tx.q.DeleteFates(ctx, profile); err != nil {
		return err
	}
	for _, f := range fates {
		row := gen.AddFateParams{Profile: profile, N: f.JobN, Score: number(f.Score), Verdict: text(f.Verdict), Gate: text(f.Gate), Why: text(f.Why)}
		if err := tx.q.AddFate(ctx, row); err != nil {
			return err
		}
	}
	return tx.q.PutFateSet(ctx, gen.PutFateSetParams{Profile: profile, State: state, JudgedAt: job.Stamp(at)})
}

// forgetJudgements removes the reasons that were recorded for a profile, which can tell of its career.
func (tx *Tx) forgetJudgements(ctx context.Context, profile string) error {
	if err := tx.q.DeleteRunDetailsOfProfile(ctx, text(profile)); err != nil {
		return err
	}
	return each(ctx, profile, tx.q.DeleteFates, tx.q.DeleteFateSet)
}
