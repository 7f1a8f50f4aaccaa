package app

import (
	"context"

	"jobsift/internal/store"
)

// CacheStats describes the cache of model answers and embeddings.
var CacheStats = Define(Spec{
	Name: "get_cache_stats", Title: "Describe the model cache",
	Description: "Counts the cached answers and embeddings by kind and model, with the tokens that they cost and have saved.",
}, func(a *App, ctx context.Context, _ struct{}) (store.CacheStats, error) {
	return a.Store.CacheStats(ctx)
})

// ClearCacheInput narrows what is deleted; empty, it means everything.
type ClearCacheInput struct {
	Kind  string `json:"kind,omitempty"`
	Model string `json:"model,omitempty"`
}

// ClearCacheOutput counts the deleted entries.
type ClearCacheOutput struct {
	Cleared int `json:"cleared"`
}

// ClearCache deletes cached answers and embeddings.
var ClearCache = Define(Spec{
	Name: "clear_cache", Title: "Clear the model cache", Writes: true, Destructive: true,
	Description: "Deletes cached answers and embeddings, so that the next run pays for them again.",
}, func(a *App, ctx context.Context, in ClearCacheInput) (out ClearCacheOutput, err error) {
	err = a.Store.Write(ctx, func(tx *store.Tx) (err error) {
		out.Cleared, err = tx.ClearCache(ctx, in.Kind, in.Model)
		return err
	})
	return out, err
})
