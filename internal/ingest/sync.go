package ingest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/source"
	"jobsift/internal/store"
)

const (
	// sourcesAtOnce bounds the replies in memory; sourcesPerHost, the requests in flight to one host.
	sourcesAtOnce  = 12
	sourcesPerHost = 3
	// healthEvery spaces the writes of sources' health, so that hundreds of quiet boards cost one transaction.
	healthEvery = 2 * time.Second

	// After breakerAfter failures in a row a source rests for firstPause, doubled with each further one.
	breakerAfter = 3
	firstPause   = time.Hour
	longestPause = 24 * time.Hour
)

// Outcome says what a sync did with a source.
type Outcome string

// The outcomes.
const (
	Synced    Outcome = "synced"
	Unchanged Outcome = "unchanged"
	NotDue    Outcome = "not_due"
	Paused    Outcome = "paused"
	Failed    Outcome = "failed"
	Stopped   Outcome = "stopped"
)

// SourceResult is one source's part in a sync.
type SourceResult struct {
	Source string  `json:"source"`
	Status Outcome `json:"status" jsonschema:"synced, unchanged, not_due, paused, failed or stopped"`
	Counts
	Requests int `json:"requests"`
	// Cut says that the source holds more than was read.
	Cut    bool       `json:"cut,omitempty"`
	Note   string     `json:"note,omitempty"`
	NextAt string     `json:"next_at,omitempty" jsonschema:"When a source that is paused or not due will be read again"`
	Error  *job.Error `json:"error,omitempty"`
}

// Sync reads sources into the store.
type Sync struct {
	Store   *store.Store
	Fetcher *fetch.Fetcher
	Now     time.Time
	Keys    source.Keys
	// Profiles give the searches of a source that has none of its own.
	Profiles []job.Profile
	// Endpoint replaces every source's own; Fallback serves those that have none.
	Endpoint, Fallback *url.URL
	// Force ignores intervals and pauses.
	Force bool
	// MaxDetails bounds the descriptions that are fetched from one board.
	MaxDetails int
	Report     job.Reporter
}

// Run syncs the sources, after the caller's CatchUp, concurrently across hosts, and gives their results in the same order. offline says that
// no host could be reached. A source's failure is in its result: the error is the store's or the context's.
func (s *Sync) Run(ctx context.Context, sources []store.Source) (results []SourceResult, offline bool, err error) {
	stored, err := s.Store.Sources(ctx)
	if err != nil {
		return nil, false, err
	}
	ofKind := map[string]int{}
	for _, src := range stored {
		ofKind[src.Kind]++
	}
	visits := make([]*visit, len(sources))
	finished := make(chan *visit, len(sources))
	slots := semaphore.NewWeighted(sourcesAtOnce)
	hosts := map[string]*semaphore.Weighted{}
	var running sync.WaitGroup
	for i, src := range sources {
		v, due := s.plan(src, ofKind[src.Kind])
		visits[i] = v
		if !due {
			finished <- v
			continue
		}
		if hosts[v.ref.Server()] == nil {
			hosts[v.ref.Server()] = semaphore.NewWeighted(sourcesPerHost)
		}
		host := hosts[v.ref.Server()]
		share := int64(1)
		if v.ref.Kind.Alone {
			share = sourcesPerHost
		}
		running.Go(func() {
			defer func() { finished <- v }()
			if host.Acquire(ctx, share) != nil {
				return
			}
			defer host.Release(share)
			if slots.Acquire(ctx, 1) == nil {
				defer slots.Release(1)
				v.conclude(ctx, v.safely(ctx))
			}
		})
	}
	offline, err = s.collect(ctx, finished, len(sources))
	running.Wait()
	for _, v := range visits {
		results = append(results, v.result)
	}
	return results, offline, errors.Join(ctx.Err(), err)
}

// collect reports each visit as it ends and stores its health, also after the context has ended.
func (s *Sync) collect(ctx context.Context, finished <-chan *visit, total int) (offline bool, err error) {
	var unsaved, unreached []*visit
	save := func() {
		if len(unsaved) > 0 {
			err = errors.Join(err, s.saveHealth(context.WithoutCancel(ctx), unsaved))
			unsaved = nil
		}
	}
	reached := false
	saved := time.Now()
	for done := 1; done <= total; done++ {
		v := <-finished
		s.Report.Send(job.Progress{Kind: "progress", Message: v.Name, Done: int64(done), Total: int64(total)})
		switch {
		case v.refusal != nil && v.refusal.Unreachable && v.result.Requests == 1:
			unreached = append(unreached, v)
		case v.attempted:
			unsaved = append(unsaved, v)
			reached = reached || v.result.Requests > 0
		}
		if time.Since(saved) > healthEvery {
			save()
			saved = time.Now()
		}
	}
	offline = !reached && len(unreached) > 0
	for _, v := range unreached {
		// A day without a network says nothing about the sources, and must not keep them paused once it is back.
		if offline && (len(unreached) > 1 || v.refusal.Unresolved) {
			v.Failures--
			v.PausedUntil = time.Time{}
			v.result.NextAt = ""
		}
		unsaved = append(unsaved, v)
	}
	save()
	return offline, err
}

func (s *Sync) saveHealth(ctx context.Context, visits []*visit) error {
	return s.Store.Write(ctx, func(tx *store.Tx) error {
		for _, v := range visits {
			if err := tx.PutSourceHealth(ctx, &v.Source, v.listing); err != nil {
				return err
			}
			v.listing = nil
		}
		return nil
	})
}

// safely keeps a fault in one adapter from ending the process, and the other sources' work with it.
func (v *visit) safely(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("panic", "source", v.Name, "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("reading %s failed unexpectedly", v.Name)
		}
	}()
	return v.read(ctx)
}

// conclude turns the end of a visit into its result and the source's health.
func (v *visit) conclude(ctx context.Context, err error) {
	now := v.sync.Now
	v.attempted = true
	v.AttemptedAt = now
	v.Note = v.result.Note
	switch {
	case err == nil:
		v.SyncedAt = now
		v.Failures = 0
		v.Failure = nil
		v.PausedUntil = time.Time{}
		return
	case ctx.Err() != nil:
		v.result.Status = Stopped
		return
	}
	v.Failure = job.AsError(err)
	v.result.Status = Failed
	v.result.Error = v.Failure
	if errors.As(err, &v.refusal) && v.Failure.Code == job.NotFound && v.ref.Kind.Class == source.ClassEmployer {
		v.Failure.Hint = message.New("Check the board's name against the employer's careers page; if it moved, add the new address and remove this one.")
	}
	if v.result.Requests == 0 {
		return // a missing key or country is mended at home, and should take effect at once
	}
	var pause time.Duration
	v.Failures++
	if v.Failures >= breakerAfter {
		pause = min(firstPause<<min(v.Failures-breakerAfter, 5), longestPause)
	}
	if v.refusal != nil {
		pause = max(pause, v.refusal.RetryAfter)
	}
	v.PausedUntil = time.Time{}
	if pause > 0 {
		v.PausedUntil = now.Add(time.Since(v.planned) + pause)
		v.result.NextAt = job.Stamp(v.PausedUntil)
	}
}
