package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store/gen"
)

// Source is a board or feed that sync reads.
type Source struct {
	Name, Kind, Board string
	// PostingSource is the source that its postings bear.
	PostingSource string
	Endpoint      string
	// Titles and Places replace the profiles' in its searches; Pages replaces its kind's budget.
	Titles, Places []string
	Pages          int
	// Company names the employer of a board whose replies do not.
	Company string
	AddedAt time.Time

	AttemptedAt, SyncedAt time.Time
	// Failures counts the syncs that failed since the last that did not; Failure is the latest.
	Failures    int
	Failure     *job.Error
	PausedUntil time.Time
	Note        string
	Memo        SourceMemo
}

// SourceMemo is what one sync leaves for the next.
type SourceMemo struct {
	// Asked is a hash of the endpoint, queries and budget that the rest holds for.
	Asked uint64 `json:"asked,omitempty"`
	// ETag, LastModified and BodyHash know a reply that was read to the end at ReadAt.
	ETag         string    `json:"etag,omitempty"`
	LastModified string    `json:"last_modified,omitempty"`
	BodyHash     uint64    `json:"body_hash,omitempty"`
	ReadAt       time.Time `json:"read_at,omitzero"`
	// Closes says that the last list was fit to close what it lacked; Empty, that it held nothing.
	Closes bool `json:"closes,omitempty"`
	Empty  bool `json:"empty,omitempty"`
	// Narrowed says that the last list was whole, but only for the people's places.
	Narrowed bool `json:"narrowed,omitempty"`
}

// Sources gives every source, by name.
func (r *Reader) Sources(ctx context.Context) ([]Source, error) {
	rows, err := r.q.Sources(ctx)
	sources := make([]Source, len(rows))
	for i, row := range rows {
		s := Source{
			Name: row.Name, Kind: row.Kind, Board: row.Board, PostingSource: row.PostingSource, Endpoint: row.Endpoint, Pages: int(row.Pages),
			Company: row.Company, AddedAt: job.Unstamp(row.AddedAt), AttemptedAt: job.Unstamp(row.AttemptedAt.String), SyncedAt: job.Unstamp(row.SyncedAt.String),
			Failures: int(row.Failures), PausedUntil: job.Unstamp(row.PausedUntil.String), Note: row.Note.String,
		}
		if code := job.Code(row.ErrorCode.String); code != "" {
			s.Failure = &job.Error{Code: code, Message: message.Text(row.ErrorMessage.String), Hint: message.Decode(row.ErrorHint.String), Retryable: code == job.Timeout || code == job.SourceUnavailable}
		}
		if err := errors.Join(json.Unmarshal([]byte(row.Titles), &s.Titles), json.Unmarshal([]byte(row.Places), &s.Places), json.Unmarshal([]byte(row.Memo), &s.Memo)); err != nil {
			return nil, fmt.Errorf("source %s: %w", row.Name, err)
		}
		sources[i] = s
	}
	return sources, err
}

// SourceListing gives a source's last list: a hash of each row, by external id.
func (r *Reader) SourceListing(ctx context.Context, name string) (map[string]uint64, error) {
	listing := map[string]uint64{}
	rows, err := r.q.SourceListing(ctx, name)
	if len(rows) > 0 {
		err = json.Unmarshal([]byte(rows[0]), &listing)
	}
	return listing, err
}

// CountOpenPostings counts the postings that a source is believed to list.
func (r *Reader) CountOpenPostings(ctx context.Context, postingSource string) (int, error) {
	n, err := r.q.CountOpenPostingsOfSource(ctx, postingSource)
	return int(n), err
}

// PostingLinks is where a posting came from and leads to.
type PostingLinks struct {
	N                              int64
	Source, URL, ApplyURL, Company string
	Direct                         bool
}

// PostingLinks gives the latest postings whose row number is below a bound.
func (r *Reader) PostingLinks(ctx context.Context, below int64, most int) ([]PostingLinks, error) {
	rows, err := r.q.PostingLinks(ctx, gen.PostingLinksParams{Below: below, Most: int64(most)})
	links := make([]PostingLinks, len(rows))
	for i, row := range rows {
		links[i] = PostingLinks{N: row.N, Source: row.Source, URL: row.Url.String, ApplyURL: row.ApplyUrl.String, Company: row.Company, Direct: row.Direct != 0}
	}
	return links, err
}

// PutSource adds a source, or changes what is asked of it, and its pause.
func (tx *Tx) PutSource(ctx context.Context, s *Source) error {
	return tx.q.PutSource(ctx, gen.PutSourceParams{
		Name: s.Name, Kind: s.Kind, Board: s.Board, PostingSource: s.PostingSource, Endpoint: s.Endpoint,
		Titles: list(s.Titles), Places: list(s.Places), Pages: int64(s.Pages), Company: s.Company, AddedAt: job.Stamp(s.AddedAt),
		Failures: int64(s.Failures), PausedUntil: stamp(s.PausedUntil),
	})
}

// PutSourceHealth records how a sync went, and its list unless that is nil. A source that was removed meanwhile stays removed.
func (tx *Tx) PutSourceHealth(ctx context.Context, s *Source, listing map[string]uint64) error {
	memo, err := json.Marshal(s.Memo)
	if err != nil {
		return err
	}
	params := gen.PutSourceHealthParams{
		Name: s.Name, Company: s.Company, AttemptedAt: stamp(s.AttemptedAt), SyncedAt: stamp(s.SyncedAt), Failures: int64(s.Failures),
		PausedUntil: stamp(s.PausedUntil), Note: text(s.Note), Memo: string(memo),
	}
	if f := s.Failure; f != nil {
		params.ErrorCode = text(f.Code)
		params.ErrorMessage = text(f.Error())
		params.ErrorHint = text(f.Hint.Encode())
	}
	if err := tx.q.PutSourceHealth(ctx, params); err != nil || listing == nil {
		return err
	}
	encoded, err := json.Marshal(listing)
	if err != nil {
		return err
	}
	return tx.q.PutSourceListing(ctx, gen.PutSourceListingParams{Name: s.Name, Listing: string(encoded)})
}

// DeleteSource removes a source. Its postings and their history stay.
func (tx *Tx) DeleteSource(ctx context.Context, name string) error {
	if err := tx.q.DeleteSourceListing(ctx, name); err != nil {
		return err
	}
	return tx.q.DeleteSource(ctx, name)
}
