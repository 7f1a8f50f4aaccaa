package store

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// Label is a person's grade of a job, kept on one of its postings.
type Label struct {
	JobN                  int64
	PostingID, ExternalID string
	Grade                 job.Grade
	At                    string
}

// Labels gives a profile's labels, oldest first.
func (r *Reader) Labels(ctx context.Context, profile string) ([]Label, error) {
	rows, err := r.q.Labels(ctx, profile)
	labels := make([]Label, len(rows))
	for i, row := range rows {
		labels[i] = Label{JobN: row.JobN, PostingID: row.PostingID, ExternalID: row.ExternalID, Grade: job.Grade(row.Grade), At: row.At}
	}
	return labels, err
}

// Grades gives a profile's grade of each job. Where a merge joined two labels, the later one stands.
func (r *Reader) Grades(ctx context.Context, profile string) (map[int64]job.Grade, error) {
	labels, err := r.Labels(ctx, profile)
	grades := make(map[int64]job.Grade, len(labels))
	for _, label := range labels {
		grades[label.JobN] = label.Grade
	}
	return grades, err
}

// LabelledProfiles names the profiles that have labels.
func (r *Reader) LabelledProfiles(ctx context.Context) ([]string, error) {
	return r.q.LabelledProfiles(ctx)
}

// Document is a posting that a qrels line names.
type Document struct {
	PostingN, JobN int64
	PostingID      string
}

// Documents resolves qrels document ids, which are job ids or sources' own ids. One may name several postings.
func (r *Reader) Documents(ctx context.Context, ids []string) (map[string][]Document, error) {
	rows, err := r.q.PostingsByDocument(ctx, list(ids))
	found := make(map[string][]Document, len(rows))
	for _, row := range rows {
		found[row.ID] = append(found[row.ID], Document{row.N, row.JobN, row.ID})
		found[row.ExternalID] = append(found[row.ExternalID], Document{row.N, row.JobN, row.ID})
	}
	return found, err
}

// PutLabel grades a posting for a profile.
func (tx *Tx) PutLabel(ctx context.Context, profile string, postingN int64, grade job.Grade, at time.Time) error {
	return tx.q.PutLabel(ctx, gen.PutLabelParams{Profile: profile, PostingN: postingN, Grade: int64(grade), At: job.Stamp(at)})
}

// ClearLabel removes a profile's grade from every posting of a job.
func (tx *Tx) ClearLabel(ctx context.Context, profile string, jobN int64) error {
	_, err := tx.q.ClearLabel(ctx, gen.ClearLabelParams{Profile: profile, JobN: jobN})
	return err
}
