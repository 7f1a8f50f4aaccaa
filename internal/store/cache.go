package store

import (
	"context"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
)

// CacheEntry is one thing that a model was paid for.
type CacheEntry struct {
	Key, Kind, Subject             string
	Endpoint, Model, PromptVersion string
	PromptTokens, CompletionTokens int
	Value                          []byte
}

// Cached gives the values and token counts of those keys that the cache holds.
func (r *Reader) Cached(ctx context.Context, keys []string) (map[string]CacheEntry, error) {
	rows, err := r.q.CachedEntries(ctx, list(keys))
	entries := make(map[string]CacheEntry, len(rows))
	for _, row := range rows {
		entries[row.Key] = CacheEntry{Key: row.Key, PromptTokens: int(row.PromptTokens), CompletionTokens: int(row.CompletionTokens), Value: row.Value}
	}
	return entries, err
}

// PutCached stores an entry.
func (tx *Tx) PutCached(ctx context.Context, e CacheEntry, now time.Time) error {
	return tx.q.PutCacheEntry(ctx, gen.PutCacheEntryParams{
		Key: e.Key, Kind: e.Kind, Subject: e.Subject, Endpoint: e.Endpoint, Model: e.Model, PromptVersion: e.PromptVersion,
		PromptTokens: int64(e.PromptTokens), CompletionTokens: int64(e.CompletionTokens), CreatedAt: job.Stamp(now), Value: e.Value,
	})
}

// ForgetCached deletes every answer and embedding about a subject, and counts them.
func (tx *Tx) ForgetCached(ctx context.Context, subject string) (int, error) {
	n, err := tx.q.ForgetCacheSubject(ctx, subject)
	return int(n), err
}

// ClearCache deletes the entries of a kind and a model, and counts them. Empty means any.
func (tx *Tx) ClearCache(ctx context.Context, kind, model string) (int, error) {
	n, err := tx.q.ClearCache(ctx, gen.ClearCacheParams{Kind: text(kind), Model: text(model)})
	return int(n), err
}

// CacheGroup counts the entries of one kind from one model.
type CacheGroup struct {
	Kind     string `json:"kind"`
	Endpoint string `json:"endpoint"`
	Model    string `json:"model"`
	Entries  int    `json:"entries"`
	Tokens   int    `json:"tokens"`
	Bytes    int    `json:"bytes"`
	LatestAt string `json:"latest_at"`
}

// CacheStats says what the cache holds, and what it saved the runs that are on record.
type CacheStats struct {
	Entries     int          `json:"entries"`
	Hits        int          `json:"hits"`
	SavedTokens int          `json:"saved_tokens"`
	Groups      []CacheGroup `json:"groups"`
}

// CacheStats describes the cache.
func (r *Reader) CacheStats(ctx context.Context) (CacheStats, error) {
	saved, err := r.q.CacheSavings(ctx)
	if err != nil {
		return CacheStats{}, err
	}
	stats := CacheStats{Hits: int(saved.Hits), SavedTokens: int(saved.Tokens)}
	rows, err := r.q.CacheGroups(ctx)
	for _, row := range rows {
		stats.Entries += int(row.Entries)
		stats.Groups = append(stats.Groups, CacheGroup{row.Kind, row.Endpoint, row.Model, int(row.Entries), int(row.Tokens), int(row.Bytes), row.LatestAt})
	}
	return stats, err
}
