package ingest

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/source"
	"jobsift/internal/store"
)

// rereadAfter bounds how long "nothing changed" is taken on trust, so that a better parser gets its turn.
const rereadAfter = 7 * 24 * time.Hour

// visit is one source's part in a sync. Its Source becomes the new state.
type visit struct {
	store.Source
	sync     *Sync
	ref      source.Ref
	endpoint *url.URL
	queries  []source.Query
	asked    uint64
	planned  time.Time

	result    SourceResult
	attempted bool
	refusal   *fetch.Failure
	// listing is set when there is a new one to store.
	listing map[string]uint64
}

// plan prepares a visit, and reports whether it is to be made.
func (s *Sync) plan(src store.Source) (*visit, bool) {
	v := &visit{Source: src, sync: s, planned: time.Now(), result: SourceResult{Source: src.Name, Status: Stopped}}
	own, err := fetch.ParseEndpoint(src.Endpoint)
	if v.ref = (source.Ref{Kind: source.KindNamed(src.Kind), Board: src.Board}); v.ref.Kind == nil {
		err = job.Errorf(job.UnsupportedFormat, "this version knows no source of the kind %q", src.Kind).WithHint("Update jobsift, or remove the source.")
	}
	if err != nil {
		v.result.Status, v.result.Error = Failed, job.AsError(err)
		return v, false
	}
	v.endpoint, v.queries = cmp.Or(s.Endpoint, own, s.Fallback), s.searches(v.ref.Kind, &src)
	v.asked = xxhash.Sum64String(fmt.Sprint(v.endpoint, v.Board, v.queries, v.Pages))
	switch due := src.SyncedAt.Add(v.ref.Interval()); {
	case s.Force:
	case s.Now.Before(src.PausedUntil):
		v.result.Status, v.result.NextAt, v.result.Error = Paused, job.Stamp(src.PausedUntil), src.Failure
	case s.Now.Before(due) && src.Failure == nil && v.asked == src.Memo.Asked:
		v.result.Status, v.result.NextAt = NotDue, job.Stamp(due)
	}
	return v, v.result.Status == Stopped
}

// read fetches the source's list, stores it, and closes what a whole list lacks. What was fetched before a failure is stored too.
func (v *visit) read(ctx context.Context) error {
	previous, err := v.sync.Store.SourceListing(ctx, v.Name)
	if err != nil {
		return err
	}
	last := v.Memo
	if last.Asked != v.asked || v.sync.Now.Sub(last.ReadAt) > rereadAfter {
		last = store.SourceMemo{Empty: last.Empty}
	}
	w := &listWalk{visit: v, last: last, position: map[string]int{}}
	failure := w.run(ctx)
	if w.unchanged {
		v.result.Status, v.result.Unchanged, v.result.Note = Unchanged, len(previous), v.Note
		return v.reconcile(ctx, previous, last.Closes)
	}
	v.result.Status, v.result.Cut, v.Memo = Synced, w.cut, store.SourceMemo{Asked: v.asked}
	if len(w.records) == 0 && failure != nil {
		return failure
	}
	v.listing = w.listed()
	pending, err := v.keep(ctx, w.records, previous, failure == nil)
	if err = cmp.Or(failure, err); err != nil {
		// The postings that were not reached keep their hashes, so that their details are not fetched again.
		for id, hash := range previous {
			if _, reached := v.listing[id]; !reached {
				v.listing[id] = hash
			}
		}
		return err
	}
	v.Memo.Empty = len(v.listing) == 0
	v.Memo.Closes = v.mayClose(w, last.Empty)
	if err := v.reconcile(ctx, v.listing, v.Memo.Closes); err != nil {
		return err
	}
	// A reply can stand for the whole list only if it was the only one, and left nothing to do.
	if w.replies == 1 && !pending && !w.cut && !v.Memo.Empty {
		v.Memo.ETag, v.Memo.LastModified, v.Memo.BodyHash, v.Memo.ReadAt = w.first.ETag, w.first.LastModified, w.first.BodyHash, v.sync.Now
	}
	return nil
}

// mayClose reports whether a list that was fetched without failure proves that the jobs it lacks are gone, and notes why not.
func (v *visit) mayClose(w *listWalk, emptyBefore bool) bool {
	kind := v.ref.Kind
	switch {
	case kind.Class != source.ClassEmployer:
		if w.cut {
			v.note("stopped at its budget of %d pages", w.budget())
		}
	case w.searched:
		v.note("the board was searched, not read whole, so nothing is closed")
	case w.cut:
		v.note("its list was cut at %d of %d or more jobs, so nothing is closed", len(v.listing), max(w.total, len(v.listing)))
	case w.nameless > 0:
		v.note("a row has no id, so nothing is closed")
	case len(v.listing) > 0:
		return true
	case kind.EmptyIsUnknown:
		v.note("it lists no jobs, as it also does for a wrong name, so nothing is closed")
	case emptyBefore:
		return true
	default:
		v.note("it lists no jobs; any that are stored close if it says so again")
	}
	return false
}

func (v *visit) reconcile(ctx context.Context, listing map[string]uint64, closes bool) error {
	listed := func(id string) bool {
		_, ok := listing[id]
		return ok
	}
	closed, err := Reconcile(ctx, v.sync.Store, v.sync.Now, v.PostingSource, listed, closes)
	if err == nil {
		v.result.Closed += closed
	}
	return err
}

// write stores records as the source lists them now.
func (v *visit) write(ctx context.Context, records []job.Record) error {
	v.Company = v.ref.NameCompany(records, v.Company)
	counts, _, err := Store(ctx, v.sync.Store, v.sync.Now, true, records)
	v.result.Add(counts)
	return err
}

func (v *visit) fetch(ctx context.Context, request fetch.Request) (fetch.Reply, error) {
	v.result.Requests++
	request.Endpoint = v.endpoint
	return v.sync.Fetcher.Do(ctx, request)
}

// follow fetches another address of the source's, at the same pace as its list.
func (v *visit) follow(ctx context.Context, address string) (fetch.Reply, error) {
	request, err := v.ref.Request(source.Call{Keys: v.sync.Keys})
	if err != nil {
		return fetch.Reply{}, err
	}
	request.URL, request.Body = address, ""
	return v.fetch(ctx, request)
}

func (v *visit) note(format string, args ...any) {
	v.result.Note = strings.TrimPrefix(v.result.Note+"; "+fmt.Sprintf(format, args...), "; ")
}
