package llm

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"jobsift/internal/store"
)

// Key names an answer in the cache, together with the endpoint and the model.
type Key struct {
	// Kind says which question it is; Version, which wording of it.
	Kind, Version string
	// Subject is the job's id or the resume's hash, by which the answer can be forgotten.
	Subject string
	// Content is all else that the answer depends on. Only its hash is stored.
	Content []string
}

// Answer is a value with its place in the cache and what it cost.
type Answer[T any] struct {
	Key   Key
	Value T
	Usage Usage
}

func (e *Endpoint) hash(model string, key Key) string {
	sum := sha256.New()
	for _, part := range append([]string{e.Address, model, key.Kind, key.Version, key.Subject}, key.Content...) {
		_, _ = fmt.Fprintf(sum, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(sum.Sum(nil)[:20])
}

// Recall gives the cached answer for each key, or nil.
func Recall[T any](ctx context.Context, c *Client, keys []Key) ([]*Answer[T], error) {
	hashes := make([]string, len(keys))
	for i, key := range keys {
		hashes[i] = c.hash(c.Settings.Name, key)
	}
	entries, err := c.store.Cached(ctx, hashes)
	answers := make([]*Answer[T], len(keys))
	for i, hash := range hashes {
		entry := entries[hash]
		answer := Answer[T]{Key: keys[i], Usage: Usage{entry.PromptTokens, entry.CompletionTokens}}
		if json.Unmarshal(entry.Value, &answer.Value) == nil {
			answers[i] = &answer
		}
	}
	return answers, err
}

// Remember caches answers at once, so that a run that is killed loses only the request under way.
func Remember[T any](ctx context.Context, c *Client, answers ...Answer[T]) {
	entries := make([]store.CacheEntry, len(answers))
	for i, a := range answers {
		value, _ := json.Marshal(a.Value) // it was decoded from JSON
		entries[i] = store.CacheEntry{
			Key: c.hash(c.Settings.Name, a.Key), Kind: a.Key.Kind, Subject: a.Key.Subject, Endpoint: c.Address, Model: c.Settings.Name,
			PromptVersion: a.Key.Version, PromptTokens: a.Usage.Prompt, CompletionTokens: a.Usage.Completion, Value: value,
		}
	}
	c.put(ctx, entries)
}

// put keeps what is paid for even when the run is being cancelled. A store that cannot be written costs a warning, not the answer.
func (c *Client) put(ctx context.Context, entries []store.CacheEntry) {
	ctx = context.WithoutCancel(ctx)
	err := c.store.Write(ctx, func(tx *store.Tx) (err error) {
		for i := 0; err == nil && i < len(entries); i++ {
			err = tx.PutCached(ctx, entries[i], c.now())
		}
		return err
	})
	if err != nil {
		c.warn("the model's answers could not be cached, and will cost tokens again: " + err.Error())
	}
}
