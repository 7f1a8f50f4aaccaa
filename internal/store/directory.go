package store

import (
	"context"
	"encoding/json"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// Directory gives every board of the loaded directory, by its employer's name.
func (r *Reader) Directory(ctx context.Context) ([]job.Employer, error) {
	rows, err := r.q.DirectoryBoards(ctx)
	employers := make([]job.Employer, len(rows))
	for i, row := range rows {
		employers[i] = job.Employer{Name: row.Name, Source: row.Source, Kind: row.Kind, Board: row.Board, SampledAt: job.Unstamp(row.SampledAt.String)}
		if !row.Sample.Valid {
			continue
		}
		if err := json.Unmarshal([]byte(row.Sample.String), &employers[i].Sample); err != nil {
			return nil, err
		}
	}
	return employers, err
}

// PutEmployer adds a board to the directory, or renames it. Its sample stays.
func (tx *Tx) PutEmployer(ctx context.Context, e job.Employer) error {
	return tx.q.PutDirectoryBoard(ctx, gen.PutDirectoryBoardParams{Source: e.Source, Kind: e.Kind, Board: e.Board, Name: e.Name})
}

// PutSample stores what a board of the directory showed.
func (tx *Tx) PutSample(ctx context.Context, e job.Employer) error {
	sample, err := json.Marshal(e.Sample)
	if err != nil {
		return err
	}
	return tx.q.PutDirectorySample(ctx, gen.PutDirectorySampleParams{
		Source: e.Source, Sample: text(string(sample)), SampledAt: text(job.Stamp(e.SampledAt)),
	})
}

// ClearDirectory removes the directory, and gives how many boards it had.
func (tx *Tx) ClearDirectory(ctx context.Context) (int64, error) { return tx.q.ClearDirectory(ctx) }
