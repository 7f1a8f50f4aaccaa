package app

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/normalize"
)

// upgrade is the one reading again, in the life of an App, of the postings that an older release read.
type upgrade struct {
	start sync.Once
	done  chan struct{}
	// report is that of the latest caller who waits.
	report atomic.Pointer[job.Reporter]
}

// catchUp makes sure that an operation sees the postings as this release reads them, so that an old store needs no step by its user.
// The owner waits for as long as it takes. A client is told to come back, while the work goes on.
func (a *App) catchUp(ctx context.Context, caller Caller, operation string) error {
	if operation == "reread_postings" || operation == "backup" {
		return nil
	}
	u := &a.upgrade
	u.start.Do(func() { a.startUpgrade(ctx) })
	select {
	case <-u.done:
		return nil
	default:
	}
	u.report.Store(&caller.Report)
	defer u.report.CompareAndSwap(&caller.Report, nil)
	var impatient <-chan time.Time
	if !caller.Owner {
		impatient = time.After(answerWithin / 2)
	}
	select {
	case <-u.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-impatient:
		return job.Errorf(job.Busy, "the stored postings are being read again, once, for this release").WithHint("Try again in a minute.").WithRetry()
	}
}

func (a *App) startUpgrade(ctx context.Context) {
	u := &a.upgrade
	u.done = make(chan struct{})
	if stale, err := a.Store.CountPostingsReadBefore(context.WithoutCancel(ctx), normalize.Version); err != nil || stale == 0 {
		close(u.done)
		return
	}
	a.Go(func(ctx context.Context) {
		defer close(u.done)
		_, err := ingest.Reread(ctx, a.Store, a.Now(), func(p job.Progress) {
			if report := u.report.Load(); report != nil {
				report.Send(p)
			}
		})
		// A store that cannot be written is still of use as it stands.
		if err != nil && ctx.Err() == nil {
			slog.Warn("the stored postings could not be read again, and lack their requirements", "cause", a.Store.Explain(err))
		}
	})
}
