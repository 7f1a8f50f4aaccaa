package ingest

import (
	"cmp"
	"context"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/normalize"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// part is one posting's share of a job.
type part struct {
	job.Posting
	via string
}

// compose makes one job of its postings: the first speaks, and the others fill in what it leaves out.
func compose(parts []part, open bool) (*job.Job, *store.Content, error) {
	p := parts[0]
	for _, other := range parts[1:] {
		p.Text, p.URL = cmp.Or(p.Text, other.Text), cmp.Or(p.URL, other.URL)
	}
	j := &job.Job{
		Title: p.Title, Company: p.Company, Location: p.Location, URL: cmp.Or(p.URL, p.ApplyURL), Via: p.via,
		RoleKey: words.Key(p.Company) + "|" + words.Key(p.Title), Facts: p.Facts, Findings: p.Findings, PostedAt: p.PostedAt,
	}
	content, err := store.Encode(j, p.Text, p.Evidence, match.Tokens(j, open))
	return j, content, err
}

// recompose rebuilds a stored job from the kept records of its postings. A revision above 0 marks a material change.
func recompose(ctx context.Context, tx *store.Tx, jobN, revision int64) error {
	stored, err := tx.JobByN(ctx, jobN)
	if err != nil {
		return err
	}
	postings, err := tx.PostingsOfJob(ctx, jobN)
	if err != nil {
		return err
	}
	parts := make([]part, len(postings))
	stored.ClosedAt, stored.Revision = postings[0].ClosedAt, max(stored.Revision, revision)
	for i, p := range postings {
		packed, err := tx.PackedRecord(ctx, p.N)
		if err != nil {
			return err
		}
		record, err := unpack(packed)
		if err != nil {
			return err
		}
		parts[i] = part{normalize.Posting(&record), record.Via}
	}
	_, content, err := compose(parts, stored.ClosedAt.IsZero())
	if err != nil {
		return err
	}
	return tx.ReplaceJob(ctx, stored, content)
}
