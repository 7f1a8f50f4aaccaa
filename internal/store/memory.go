package store

import (
	"cmp"
	"context"
	"sync"

	"jobsift/internal/job"
)

// mostRemembered bounds each kind of thing that a memory holds.
const mostRemembered = 30_000

// memory keeps what rankings read, for as long as no job is written. Its zero value is ready.
type memory struct {
	stamp        int64
	cards        remembered[int64, string]
	requirements remembered[int64, []job.Requirement]
	gated        remembered[string, []int64]
}

// recall gives the store's memory if the reader's snapshot has the same jobs, and else starts a new one.
func (s *Store) recall(ctx context.Context, r *Reader) (*memory, error) {
	stamp, err := r.q.JobStamp(ctx)
	if known := s.lastMemory.Load(); err != nil || known != nil && known.stamp == stamp {
		return known, err
	}
	fresh := &memory{stamp: stamp}
	s.lastMemory.Store(fresh)
	return fresh, nil
}

// remembered is a bounded map that is safe for concurrent use.
type remembered[K comparable, V any] struct {
	mu     sync.RWMutex
	values map[K]V
	size   int
}

// get gives the values of some keys, in their order. fetch reads those that are not known; one that it leaves out is the zero V.
// sizeOf says how much of the bound a value takes.
func (r *remembered[K, V]) get(keys []K, fetch func([]K) (map[K]V, error), sizeOf func(V) int) ([]V, error) {
	values := make([]V, len(keys))
	var missing []K
	var places []int
	r.mu.RLock()
	for i, key := range keys {
		value, known := r.values[key]
		values[i] = value
		if !known {
			missing = append(missing, key)
			places = append(places, i)
		}
	}
	r.mu.RUnlock()
	if len(missing) == 0 {
		return values, nil
	}
	fetched, err := fetch(missing)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.values == nil || r.size > mostRemembered {
		r.values = map[K]V{}
		r.size = 0
	}
	for i, key := range missing {
		values[places[i]] = fetched[key]
		r.values[key] = fetched[key]
		r.size += sizeOf(fetched[key])
	}
	return values, nil
}

// remembering gives the reader's memory. One outside a snapshot has none, and gets an empty one.
func (r *Reader) remembering() *memory { return cmp.Or(r.memory, new(memory)) }

// Stamp is the same for two snapshots that have the same jobs.
func (r *Reader) Stamp() int64 { return r.remembering().stamp }
