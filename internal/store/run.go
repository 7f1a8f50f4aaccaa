package store

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// NoteRun records a run and, for a ranking, its shortlist, at best effort.
func (s *Store) NoteRun(run job.Run, shortlist *Shortlist) {
	s.note(func(ctx context.Context, tx *Tx) error {
		n, err := tx.q.AddRun(ctx, gen.AddRunParams{
			ID: run.ID, Kind: run.Kind, RequestID: run.RequestID, Profile: text(run.Profile), Mode: text(run.Mode),
			Status: run.Status, StartedAt: run.StartedAt, DurationMs: run.DurationMS,
			ModeAsked: text(run.ModeAsked), FallbackReason: text(run.FallbackReason),
		})
		for i := 0; err == nil && i < len(run.Stages); i++ {
			stage := run.Stages[i]
			err = tx.q.AddRunStage(ctx, gen.AddRunStageParams{
				RunN: n, Position: int64(i + 1), Name: stage.Name, JobsIn: int64(stage.In), JobsOut: int64(stage.Out), DurationMs: stage.DurationMS,
				Requests: int64(stage.Requests), PromptTokens: int64(stage.PromptTokens), CompletionTokens: int64(stage.CompletionTokens),
				TokenSource: text(stage.TokenSource), CacheHits: int64(stage.CacheHits), SavedTokens: int64(stage.SavedTokens), Cost: number(stage.Cost),
				Endpoint: text(stage.Endpoint), Model: text(stage.Model),
			})
		}
		if err != nil || shortlist == nil {
			return err
		}
		return tx.addShortlist(ctx, n, shortlist)
	})
}

// RunsBefore counts the runs that began before a time.
func (r *Reader) RunsBefore(ctx context.Context, before time.Time) (int, error) {
	count, err := r.q.CountRunsBefore(ctx, job.Stamp(before))
	return int(count), err
}

// PruneRuns removes the runs that began before a time.
func (tx *Tx) PruneRuns(ctx context.Context, before time.Time) error {
	return each(ctx, job.Stamp(before), tx.q.DeleteStagesBefore, tx.q.DeleteResultsBefore, tx.q.DeleteRunDetailsBefore, tx.q.DeleteRunsBefore)
}

// Runs gives recorded runs, latest first.
func (r *Reader) Runs(ctx context.Context, offset, limit int) ([]job.Run, error) {
	rows, err := r.q.Runs(ctx, gen.RunsParams{RowLimit: int64(limit), RowOffset: int64(offset)})
	if err != nil {
		return nil, err
	}
	return r.withStages(ctx, rows)
}

// RunByID gives the run with that id, or none.
func (r *Reader) RunByID(ctx context.Context, id string) ([]job.Run, error) {
	rows, err := r.q.RunByID(ctx, id)
	if err != nil {
		return nil, err
	}
	return r.withStages(ctx, rows)
}

func (r *Reader) withStages(ctx context.Context, rows []gen.Run) ([]job.Run, error) {
	runs := make([]job.Run, len(rows))
	for i, row := range rows {
		stages, err := r.q.StagesOfRun(ctx, row.N)
		if err != nil {
			return nil, err
		}
		runs[i] = job.Run{
			ID: row.ID, Kind: row.Kind, RequestID: row.RequestID, Profile: row.Profile.String, Mode: row.Mode.String,
			Status: row.Status, StartedAt: row.StartedAt, DurationMS: row.DurationMs,
			ModeAsked: row.ModeAsked.String, FallbackReason: row.FallbackReason.String,
		}
		for _, s := range stages {
			runs[i].Stages = append(runs[i].Stages, job.Stage{
				Name: s.Name, In: int(s.JobsIn), Out: int(s.JobsOut), DurationMS: s.DurationMs, Requests: int(s.Requests),
				PromptTokens: int(s.PromptTokens), CompletionTokens: int(s.CompletionTokens), TokenSource: s.TokenSource.String,
				CacheHits: int(s.CacheHits), SavedTokens: int(s.SavedTokens), Cost: optional(s.Cost),
				Endpoint: s.Endpoint.String, Model: s.Model.String,
			})
		}
	}
	return runs, nil
}

// Audit is one call of a tool. It has no place for arguments or results.
type Audit struct {
	At                       time.Time
	RequestID, Surface, Tool string
	DurationMS               float64
	// Code is empty when the call succeeded.
	Code job.Code
}

// NoteAudit records a call, at best effort.
func (s *Store) NoteAudit(a Audit) {
	s.note(func(ctx context.Context, tx *Tx) error {
		return tx.q.AddAudit(ctx, gen.AddAuditParams{
			At: job.Stamp(a.At), RequestID: a.RequestID, Surface: a.Surface, Tool: a.Tool, DurationMs: a.DurationMS, ErrorCode: text(a.Code),
		})
	})
}
