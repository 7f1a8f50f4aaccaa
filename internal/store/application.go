package store

import (
	"cmp"
	"context"
	"database/sql"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// Applications gives every application with its history and notes, the latest to change stage first.
func (r *Reader) Applications(ctx context.Context) ([]*job.Application, error) {
	rows, err := r.q.Applications(ctx)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	all, byID := make([]*job.Application, len(rows)), make(map[string]*job.Application, len(rows))
	for i, row := range rows {
		all[i] = &job.Application{
			ID: row.ID, JobID: row.JobID.String, Title: row.Title, Company: row.Company, URL: row.Url.String,
			Stage: job.ApplicationStage(row.Stage), Since: row.Since.String, FollowUp: row.FollowUpOn.String,
			JobClosed: row.JobClosedAt.Valid, PostingN: row.PostingN.Int64, JobN: row.JobN.Int64,
		}
		byID[row.ID] = all[i]
	}
	stages, err := r.q.ApplicationHistories(ctx)
	if err != nil {
		return nil, err
	}
	for _, row := range stages {
		if a := byID[row.ApplicationID]; a != nil {
			a.History = append(a.History, job.StageChange{Stage: job.ApplicationStage(row.Stage), On: row.ReachedOn.String})
		}
	}
	notes, err := r.q.ApplicationNotes(ctx)
	for _, row := range notes {
		if a := byID[row.ApplicationID]; a != nil {
			a.Notes = append(a.Notes, job.Note{On: row.WrittenOn.String, Text: row.Note})
		}
	}
	return all, err
}

// PostingsByLink gives the postings that have each of these links.
func (r *Reader) PostingsByLink(ctx context.Context, urls []string) (map[string][]Document, error) {
	rows, err := r.q.PostingsByLink(ctx, list(urls))
	found := make(map[string][]Document, len(rows))
	for _, row := range rows {
		found[row.Url.String] = append(found[row.Url.String], Document{PostingN: row.N, JobN: row.JobN})
	}
	return found, err
}

// PutApplication stores an application. Its history and its notes only ever grow.
func (tx *Tx) PutApplication(ctx context.Context, a *job.Application) error {
	err := tx.q.PutApplication(ctx, gen.PutApplicationParams{
		ID: a.ID, PostingN: sql.NullInt64{Int64: a.PostingN, Valid: a.PostingN != 0}, Title: a.Title, Company: a.Company, Url: text(a.URL),
		Stage: string(a.Stage), Since: text(a.Since), FollowUpOn: text(a.FollowUp),
	})
	for i, change := range a.History {
		err = cmp.Or(err, tx.q.PutApplicationStage(ctx, gen.PutApplicationStageParams{
			ApplicationID: a.ID, Position: int64(i + 1), Stage: string(change.Stage), ReachedOn: text(change.On),
		}))
	}
	for i, note := range a.Notes {
		err = cmp.Or(err, tx.q.PutApplicationNote(ctx, gen.PutApplicationNoteParams{
			ApplicationID: a.ID, Position: int64(i + 1), WrittenOn: text(note.On), Note: note.Text,
		}))
	}
	return err
}

// DeleteApplication removes an application with its history and notes.
func (tx *Tx) DeleteApplication(ctx context.Context, id string) error {
	return cmp.Or(tx.q.DeleteApplicationNotes(ctx, id), tx.q.DeleteApplicationStages(ctx, id), tx.q.DeleteApplication(ctx, id))
}
