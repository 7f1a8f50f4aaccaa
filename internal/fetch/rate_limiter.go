package fetch

import (
	"context"
	"net/http"
	"sync"
	"time"
)

// rateLimiter paces the requests to one host.
type rateLimiter struct {
	mu sync.Mutex
	// next is when the next request may start; held, when the host's Retry-After ends.
	next, held time.Time
}

// wait waits for the request's turn. It fails at once while the host has asked for a long pause.
func (l *rateLimiter) wait(ctx context.Context, gap time.Duration, host string) error {
	for {
		l.mu.Lock()
		held := time.Until(l.held)
		wait := max(held, time.Until(l.next))
		if wait <= 0 {
			l.next = time.Now().Add(gap)
		}
		l.mu.Unlock()
		switch {
		case wait <= 0:
			return nil
		case held > longestWait:
			return tooMany(host, http.StatusTooManyRequests, held)
		}
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// hold keeps every request to the host back for a while.
func (l *rateLimiter) hold(pause time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if until := time.Now().Add(pause); until.After(l.held) {
		l.held = until
	}
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
