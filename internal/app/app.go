// Package app defines every operation once, and the one dispatcher through which the command line,
// MCP, REST and the web app call them.
package app

import (
	"context"
	"crypto/rand"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"jobsift/internal/config"
	"jobsift/internal/screen"
	"jobsift/internal/store"
)

// App is what operations work on. It is safe for concurrent use.
type App struct {
	Store  *store.Store
	Config config.Config
	// Now is the clock; tests replace it.
	Now func() time.Time

	// What follows is kept from one call to the next. Each guards its own fields.
	background     background
	upgrade        upgrade
	readQueue      readQueue
	syncer         syncer
	savedSettings  savedSettings
	openTaxonomies openTaxonomies
	lastKnowledge  atomic.Pointer[keptKnowledge]
	endpoints      endpoints
	modelRuns      modelRuns
	connectAgent   Connector
}

// Open opens the store that the settings name.
func Open(ctx context.Context, settings config.Config) (*App, error) {
	st, err := store.Open(ctx, settings.DB)
	if err != nil {
		return nil, err
	}
	if err := screen.MoveUploadsIn(ctx, st); err != nil {
		slog.Warn("uploaded resumes stay beside the store for now", "cause", err)
	}
	return &App{Store: st, Config: settings, Now: time.Now}, nil
}

// Close stops work that is still running and releases the store.
func (a *App) Close() error {
	a.background.stop()
	return a.Store.Close()
}

// NewID makes an id for a request or a run.
func NewID() string { return strings.ToLower(rand.Text()[:12]) }
