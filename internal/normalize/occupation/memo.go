package occupation

import (
	"strings"
	"sync"
)

const maxRemembered = 50_000

// memo is a bounded cache that is safe for concurrent use.
type memo[V any] struct {
	mu     sync.RWMutex
	values map[string]V
}

func (m *memo[V]) get(key string, compute func(string) V) V {
	m.mu.RLock()
	value, ok := m.values[key]
	m.mu.RUnlock()
	if ok {
		return value
	}
	key = strings.Clone(key)
	value = compute(key)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil || len(m.values) >= maxRemembered {
		m.values = map[string]V{}
	}
	m.values[key] = value
	return value
}
