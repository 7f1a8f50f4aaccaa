package store

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"jobsift/internal/job"
)

const (
	maxQueuedNotes = 4096
	// notesGrace is how long Close waits for queued notes.
	notesGrace = 2 * time.Second
)

// notes tracks the best-effort writes that wait for the lock.
type notes struct {
	ctx     context.Context
	abandon context.CancelFunc
	waiting sync.WaitGroup
	queued  atomic.Int64
}

// note makes a best-effort write that never holds up an answer: at once if the file is free, else in the background.
func (s *Store) note(fn func(context.Context, *Tx) error) {
	ctx := s.notes.ctx
	write := func(tx *Tx) error { return fn(ctx, tx) }
	select {
	case s.turn <- struct{}{}:
		err := s.transact(ctx, fast, 0, write)
		<-s.turn
		if !job.HasCode(s.Explain(err), job.Busy) {
			return
		}
	default:
	}
	if s.notes.queued.Add(1) > maxQueuedNotes {
		s.notes.queued.Add(-1)
		return
	}
	s.notes.waiting.Go(func() {
		defer s.notes.queued.Add(-1)
		_ = s.WriteBulk(ctx, write)
	})
}

func (n *notes) finish() {
	timer := time.AfterFunc(notesGrace, n.abandon)
	n.waiting.Wait()
	timer.Stop()
	n.abandon()
}
