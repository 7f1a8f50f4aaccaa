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
	// budget is the most pages of its list to read.
	budget int
	// token is what signing in gave; respelt says that the board answers to its other spelling.
	token   string
	respelt bool

	result    SourceResult
	attempted bool
	refusal   *fetch.Failure
	// listing is set when there is a new one to store.
	listing map[string]uint64
}

// plan prepares a visit, and reports whether it is to be made. ofItsKind counts the stored sources of its kind.
func (s *Sync) plan(src store.Source, ofItsKind int) (*visit, bool) {
	v := &visit{Source: src, sync: s, planned: time.Now(), result: SourceResult{Source: src.Name, Status: Stopped}}
	own, err := fetch.ParseEndpoint(src.Endpoint)
	v.ref = source.Ref{Kind: source.KindNamed(src.Kind), Board: src.Board}
	if v.ref.Kind == nil {
		err = job.Errorf(job.UnsupportedFormat, "this version knows no source of the kind %q", src.Kind).WithHint("Update jobsift, or remove the source.")
	}
	if err != nil {
		v.result.Status = Failed
		v.result.Error = job.AsError(err)
		return v, false
	}
	kind := v.ref.Kind
	v.endpoint = cmp.Or(s.Endpoint, own, s.Fallback)
	v.queries = s.searches(kind, &src)
	v.budget = cmp.Or(v.Pages, kind.Pages, 1)
	if kind.SharedBudget && v.Pages == 0 {
		v.budget = max(1, kind.Pages/max(1, ofItsKind))
	}
	asked := fmt.Sprint(v.endpoint, v.Board, v.queries, v.Pages)
	if kind.Ceiling > 0 {
		for _, p := range s.seekers(&src) {
			asked += fmt.Sprint(p.Locations, radiusKm(&p)) // These narrow a large board.
		}
	}
	v.asked = xxhash.Sum64String(asked)
	switch due := src.SyncedAt.Add(v.ref.Interval()); {
	case s.Force:
	case s.Now.Before(src.PausedUntil):
		v.result.Status = Paused
		v.result.NextAt = job.Stamp(src.PausedUntil)
		v.result.Error = src.Failure
	case s.Now.Before(due) && src.Failure == nil && v.asked == src.Memo.Asked:
		v.result.Status = NotDue
		v.result.NextAt = job.Stamp(due)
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
		v.result.Status = Unchanged
		v.result.Unchanged = len(previous)
		v.result.Note = v.Note
		return v.reconcile(ctx, previous, last.Closes, nil)
	}
	wasNarrowed := v.Memo.Narrowed && v.Memo.Asked == v.asked
	v.result.Status = Synced
	v.result.Cut = w.cut
	v.Memo = store.SourceMemo{Asked: v.asked}
	if len(w.records) == 0 && failure != nil {
		return failure
	}
	// Rows without their supplement would lose the workplace that is stored.
	if err := w.supplement(ctx); err != nil {
		return cmp.Or(failure, err)
	}
	w.keepIDs(previous)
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
	whole := v.mayClose(w, last.Empty)
	v.Memo.Closes = whole && !w.narrowed
	v.Memo.Narrowed = whole && w.narrowed
	// A narrowed list proves only that what the same list held last time is gone.
	var held map[string]uint64
	if v.Memo.Narrowed && wasNarrowed {
		held = previous
	}
	if w.narrowed {
		v.note("the board is too large to read whole, so it was read for your places")
	}
	if err := v.reconcile(ctx, v.listing, v.Memo.Closes, held); err != nil {
		return err
	}
	// A reply can stand for the whole list only if it was the only one, and left nothing to do.
	if w.replies == 1 && !pending && !w.cut && !v.Memo.Empty {
		v.Memo.ETag = w.first.ETag
		v.Memo.LastModified = w.first.LastModified
		v.Memo.BodyHash = w.first.BodyHash
		v.Memo.ReadAt = v.sync.Now
	}
	return nil
}

// mayClose reports whether a list that was fetched without failure proves that the jobs it lacks are gone, and notes why not.
func (v *visit) mayClose(w *listWalk, emptyBefore bool) bool {
	kind := v.ref.Kind
	switch {
	case kind.Class != source.ClassEmployer:
		if w.cut {
			v.note("stopped at its budget of %d pages", w.budget)
		}
	case w.searched:
		v.note("the board was searched, not read whole, so nothing is closed")
	case w.cut:
		v.note("its list was cut at %d of %d or more jobs, so nothing is closed", len(v.listing), max(w.total, len(v.listing)))
	case w.shifted:
		v.note("its pages repeated a row, and may have hidden another, so nothing is closed")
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

// reconcile confirms what a listing holds. Of the rest it closes all if the listing is complete, and else what held has.
func (v *visit) reconcile(ctx context.Context, listing map[string]uint64, complete bool, held map[string]uint64) error {
	closed, err := reconcile(ctx, v.sync.Store, v.sync.Now, v.PostingSource, func(id string) (listed, gone bool) {
		_, listed = listing[id]
		_, wasListed := held[id]
		return listed, !listed && (complete || wasListed)
	})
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

func (v *visit) note(format string, args ...any) {
	v.result.Note = strings.TrimPrefix(v.result.Note+"; "+fmt.Sprintf(format, args...), "; ")
}
