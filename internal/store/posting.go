package store

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// Posting is the stored identity and state of one posting.
type Posting struct {
	N, JobN            int64
	ID                 string
	Source, ExternalID string
	URL, ApplyURL      string
	Direct             bool
	RecordHash         int64
	// Reader is the version of the normaliser that last read the record.
	Reader                            int64
	FirstSeenAt, LastSeenAt, ClosedAt time.Time
	// ExpiresAt is when its stated closing date has passed; zero if it states none.
	ExpiresAt time.Time
}

// Link is the posting as a job's page shows it.
func (p *Posting) Link() job.Link {
	return job.Link{Source: p.Source, ExternalID: p.ExternalID, URL: p.URL, ApplyURL: p.ApplyURL, Direct: p.Direct, ClosedAt: job.Stamp(p.ClosedAt)}
}

func postings(rows []gen.Posting, err error) ([]Posting, error) {
	found := make([]Posting, len(rows))
	for i, row := range rows {
		found[i] = Posting{
			N: row.N, JobN: row.JobN, ID: row.ID, Source: row.Source, ExternalID: row.ExternalID,
			URL: row.Url.String, ApplyURL: row.ApplyUrl.String, Direct: row.Direct != 0, RecordHash: row.RecordHash, Reader: row.Reader,
			FirstSeenAt: job.Unstamp(row.FirstSeenAt), LastSeenAt: job.Unstamp(row.LastSeenAt), ClosedAt: job.Unstamp(row.ClosedAt.String),
			ExpiresAt: job.Unstamp(row.ExpiresAt.String),
		}
	}
	return found, err
}

// PostingsByID gives the stored postings among ids.
func (r *Reader) PostingsByID(ctx context.Context, ids []string) (map[string]Posting, error) {
	found, err := postings(r.q.PostingsByID(ctx, list(ids)))
	byID := make(map[string]Posting, len(found))
	for _, p := range found {
		byID[p.ID] = p
	}
	return byID, err
}

// PostingsOfJob gives a job's postings: the employer's own first, then open before closed.
func (r *Reader) PostingsOfJob(ctx context.Context, jobN int64) ([]Posting, error) {
	return postings(r.q.PostingsOfJob(ctx, jobN))
}

// OpenPostingsOfSource gives the postings that a source is believed to list.
func (r *Reader) OpenPostingsOfSource(ctx context.Context, source string) ([]Posting, error) {
	return postings(r.q.OpenPostingsOfSource(ctx, source))
}

// ExpiredPostings gives the ids of the open postings whose closing date has passed.
func (r *Reader) ExpiredPostings(ctx context.Context, now time.Time) ([]string, error) {
	return r.q.ExpiredPostings(ctx, stamp(now))
}

// PostingsReadBefore gives at most so many of the postings that an older normaliser read.
func (r *Reader) PostingsReadBefore(ctx context.Context, version int64, most int) ([]Posting, error) {
	return postings(r.q.PostingsReadBefore(ctx, gen.PostingsReadBeforeParams{Reader: version, Most: int64(most)}))
}

// CountPostingsReadBefore counts the postings that an older normaliser read.
func (r *Reader) CountPostingsReadBefore(ctx context.Context, version int64) (int64, error) {
	return r.q.CountPostingsReadBefore(ctx, version)
}

// HasLabelOrApplication reports whether the owner has graded or tracked one of a job's postings.
func (r *Reader) HasLabelOrApplication(ctx context.Context, jobN int64) (bool, error) {
	count, err := r.q.CountLabelledOrTrackedPostings(ctx, jobN)
	return count > 0, err
}

// RepostsOf gives the jobs that publish this one anew.
func (r *Reader) RepostsOf(ctx context.Context, jobID string) ([]int64, error) {
	return r.q.RepostsOf(ctx, text(jobID))
}

// PackedRecord gives a posting's kept record, as PutRecord received it.
func (r *Reader) PackedRecord(ctx context.Context, postingN int64) ([]byte, error) {
	return r.q.Record(ctx, postingN)
}

// Events gives a job's history, oldest first.
func (r *Reader) Events(ctx context.Context, jobN int64) ([]job.Event, error) {
	rows, err := r.q.EventsOfJob(ctx, jobN)
	events := make([]job.Event, len(rows))
	for i, row := range rows {
		events[i] = job.Event{At: row.At, Kind: job.EventKind(row.Kind), Field: row.Field.String, Before: row.OldValue.String, After: row.NewValue.String}
	}
	return events, err
}

// NewPostingN reserves the row number of a new posting.
func (tx *Tx) NewPostingN(ctx context.Context) (int64, error) {
	if tx.lastN > 0 {
		tx.lastN++
		return tx.lastN, nil
	}
	var err error
	tx.lastN, err = tx.q.NextPostingN(ctx)
	return tx.lastN, err
}

// PutPosting inserts a posting or updates its state.
func (tx *Tx) PutPosting(ctx context.Context, p *Posting) error {
	return tx.q.PutPosting(ctx, gen.PutPostingParams{
		N: p.N, ID: p.ID, JobN: p.JobN, Source: p.Source, ExternalID: p.ExternalID, Url: text(p.URL), ApplyUrl: text(p.ApplyURL),
		Direct: flag(p.Direct), RecordHash: p.RecordHash, Reader: p.Reader,
		FirstSeenAt: job.Stamp(p.FirstSeenAt), LastSeenAt: job.Stamp(p.LastSeenAt), ClosedAt: stamp(p.ClosedAt), ExpiresAt: stamp(p.ExpiresAt),
	})
}

// PutRecord keeps a posting's record and its fingerprint.
func (tx *Tx) PutRecord(ctx context.Context, postingN int64, packed, fingerprint []byte) error {
	return tx.q.PutRecord(ctx, gen.PutRecordParams{N: postingN, Record: packed, Print: fingerprint})
}

// TouchPostings notes that their source still listed these postings at that time.
func (tx *Tx) TouchPostings(ctx context.Context, ns []int64, at time.Time) error {
	if len(ns) == 0 {
		return nil
	}
	return tx.q.TouchPostings(ctx, gen.TouchPostingsParams{At: job.Stamp(at), Ns: list(ns)})
}

// AddEvent appends to a posting's history and gives the event's number, which only ever grows.
func (tx *Tx) AddEvent(ctx context.Context, postingN int64, e job.Event) (int64, error) {
	return tx.q.AddEvent(ctx, gen.AddEventParams{
		PostingN: postingN, At: e.At, Kind: string(e.Kind), Field: text(e.Field), OldValue: text(e.Before), NewValue: text(e.After),
	})
}
