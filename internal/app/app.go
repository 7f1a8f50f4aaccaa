// Package app defines every operation once, and the one dispatcher through which the command line,
// MCP, REST and the web app call them.
package app

import (
	"context"
	"crypto/rand"
	"strings"
	"sync"
	"time"

	"jobsift/internal/config"
	"jobsift/internal/store"
)

// App is what operations work on. It is safe for concurrent use.
type App struct {
	Store  *store.Store
	Config config.Config
	// Now is the clock; tests replace it.
	Now func() time.Time

	background background
	mu         sync.Mutex
	parts      map[any]any
	closers    []func()
}

// Open opens the store that the settings name.
func Open(ctx context.Context, settings config.Config) (*App, error) {
	st, err := store.Open(ctx, settings.DB)
	if err != nil {
		return nil, err
	}
	return &App{Store: st, Config: settings, Now: time.Now, parts: map[any]any{}}, nil
}

// Close stops work that is still running and releases the store.
func (a *App) Close() error {
	a.background.stop()
	for _, closer := range a.closers {
		closer()
	}
	return a.Store.Close()
}

// part gives the App's one value of type T, zero at first use. It is how a subject keeps state, such as
// a client or a cache, in its own file. T guards its own fields; its close method, if any, runs at Close.
func part[T any](a *App) *T {
	a.mu.Lock()
	defer a.mu.Unlock()
	key := (*T)(nil)
	if value, ok := a.parts[key].(*T); ok {
		return value
	}
	value := new(T)
	a.parts[key] = value
	if closer, ok := any(value).(interface{ close() }); ok {
		a.closers = append(a.closers, closer.close)
	}
	return value
}

// NewID makes an id for a request or a run.
func NewID() string { return strings.ToLower(rand.Text()[:12]) }
