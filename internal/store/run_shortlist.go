package store

import (
	"context"
	"encoding/json"
	"errors"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// The profile and the factors are kept for the latest detailedRuns rankings, and for the first detailedRows of each.
const (
	detailedRuns = 200
	detailedRows = 100
)

// Shortlist is what a ranking showed, and for whom.
type Shortlist struct {
	// Profile is without its career. It is nil for a run whose details are no longer kept.
	Profile *job.Profile `json:"-"`
	Rows    []Scored     `json:"rows"`
}

// Scored is one row of a run's shortlist.
type Scored struct {
	JobID      string       `json:"job_id"`
	Score      float64      `json:"score"`
	ModelScore *float64     `json:"model_score,omitempty"`
	Verdict    job.Verdict  `json:"verdict,omitempty"`
	Factors    []job.Factor `json:"-"`
}

// JobIDs lists the rows' jobs, best first.
func (s Shortlist) JobIDs() []string {
	ids := make([]string, len(s.Rows))
	for i, row := range s.Rows {
		ids[i] = row.JobID
	}
	return ids
}

func (tx *Tx) addShortlist(ctx context.Context, run int64, shortlist *Shortlist) error {
	var factors [][]job.Factor
	for i, row := range shortlist.Rows {
		err := tx.q.AddRunResult(ctx, gen.AddRunResultParams{
			RunN: run, Position: int64(i + 1), JobID: row.JobID, Score: row.Score, ModelScore: number(row.ModelScore), Verdict: text(row.Verdict),
		})
		if err != nil {
			return err
		}
		if i < detailedRows {
			factors = append(factors, append([]job.Factor{}, row.Factors...))
		}
	}
	profile, err := json.Marshal(shortlist.Profile)
	if err != nil {
		return err
	}
	if err := tx.q.AddRunDetail(ctx, gen.AddRunDetailParams{RunN: run, Profile: string(profile), Factors: list(factors)}); err != nil {
		return err
	}
	return tx.q.TrimRunDetails(ctx, detailedRuns)
}

// ShortlistOfRun gives what a run listed, best first.
func (r *Reader) ShortlistOfRun(ctx context.Context, id string) (shortlist Shortlist, err error) {
	rows, err := r.q.ShortlistOfRun(ctx, id)
	if err != nil {
		return shortlist, err
	}
	details, err := r.q.DetailOfRun(ctx, id)
	var factors [][]job.Factor
	for _, detail := range details {
		err = errors.Join(json.Unmarshal([]byte(detail.Profile), &shortlist.Profile), json.Unmarshal([]byte(detail.Factors), &factors))
	}
	for i, row := range rows {
		scored := Scored{JobID: row.JobID, Score: row.Score, ModelScore: optional(row.ModelScore), Verdict: job.Verdict(row.Verdict.String)}
		if i < len(factors) {
			scored.Factors = factors[i]
		}
		shortlist.Rows = append(shortlist.Rows, scored)
	}
	return shortlist, err
}
