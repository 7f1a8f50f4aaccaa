package store

import (
	"context"
	"sync"
	"time"

	"jobsift/internal/job"
)

const (
	maxQueuedNotes = 4096
	// notesGrace is how long Close waits for queued notes.
	notesGrace = 2 * time.Second
)

// notes holds the best-effort writes that wait for the lock.
type notes struct {
	ctx     context.Context
	abandon context.CancelFunc
	waiting sync.WaitGroup
	mu      sync.Mutex
	queue   []func(context.Context, *Tx) error
	// draining says that a goroutine is writing the queue.
	draining bool
}

// note makes a best-effort write that never holds up an answer: at once if the file is free, else in the background.
func (s *Store) note(fn func(context.Context, *Tx) error) {
	n := &s.notes
	n.mu.Lock()
	if len(n.queue) < maxQueuedNotes {
		n.queue = append(n.queue, fn)
	}
	isFirst := !n.draining
	n.draining = true
	n.mu.Unlock()
	if !isFirst || !s.writeNotes() {
		return
	}
	n.waiting.Go(func() {
		for s.writeNotes() {
			time.Sleep(lockPoll)
		}
	})
}

// writeNotes tries once to write the whole queue, and reports whether any is left. It gives way to every other writer.
func (s *Store) writeNotes() (left bool) {
	n := &s.notes
	n.mu.Lock()
	batch := n.queue
	n.mu.Unlock()
	select {
	case s.turn <- struct{}{}:
		err := s.transact(n.ctx, fast, 0, func(tx *Tx) error {
			for _, fn := range batch {
				if err := fn(n.ctx, tx); err != nil {
					return err
				}
			}
			return nil
		})
		<-s.turn
		if job.HasCode(s.Explain(err), job.Busy) {
			batch = nil
		}
	default:
		batch = nil
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.queue = n.queue[len(batch):]
	n.draining = len(n.queue) > 0 && n.ctx.Err() == nil
	return n.draining
}

func (n *notes) finish() {
	timer := time.AfterFunc(notesGrace, n.abandon)
	n.waiting.Wait()
	timer.Stop()
	n.abandon()
}
