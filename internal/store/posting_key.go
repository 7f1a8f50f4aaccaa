package store

import (
	"context"

	"jobsift/internal/store/gen"
)

// Fingerprint is a posting's encoded fingerprint.
type Fingerprint struct {
	N, JobN int64
	ID      string
	Encoded []byte
}

// Fingerprints gives the fingerprints of the stored postings among ns.
func (r *Reader) Fingerprints(ctx context.Context, ns []int64) ([]Fingerprint, error) {
	rows, err := r.q.Fingerprints(ctx, list(ns))
	fingerprints := make([]Fingerprint, len(rows))
	for i, row := range rows {
		fingerprints[i] = Fingerprint{N: row.N, JobN: row.JobN, ID: row.ID, Encoded: row.Print}
	}
	return fingerprints, err
}

// UsedKeyRanges gives those of lows from which, up to span further, some posting is filed.
func (r *Reader) UsedKeyRanges(ctx context.Context, lows []int64, span int64) ([]int64, error) {
	return r.q.UsedKeyRanges(ctx, gen.UsedKeyRangesParams{Lows: list(lows), Span: span})
}

// PostingsInKeyRange gives at most so many of the postings filed from low to high; of those under one key, the latest.
func (r *Reader) PostingsInKeyRange(ctx context.Context, low, high int64, most int) ([]int64, error) {
	return r.q.PostingsInKeyRange(ctx, gen.PostingsInKeyRangeParams{Low: low, High: high, Most: int64(most)})
}

// AddPostingKey files a posting under a key.
func (tx *Tx) AddPostingKey(ctx context.Context, key, postingN int64) error {
	return tx.q.AddPostingKey(ctx, gen.AddPostingKeyParams{Near: key, PostingN: postingN})
}

// DeletePostingKey reverses AddPostingKey.
func (tx *Tx) DeletePostingKey(ctx context.Context, key, postingN int64) error {
	return tx.q.DeletePostingKey(ctx, gen.DeletePostingKeyParams{Near: key, PostingN: postingN})
}

// DeleteStrayPostingKeys drops the keys of postings that were deleted.
func (tx *Tx) DeleteStrayPostingKeys(ctx context.Context) error {
	return tx.q.DeleteStrayPostingKeys(ctx)
}
