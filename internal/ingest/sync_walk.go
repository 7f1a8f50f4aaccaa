package ingest

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/cespare/xxhash/v2"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/source"
	"jobsift/internal/store"
)

// listWalk gathers a source's list, over its pages and queries.
type listWalk struct {
	*visit
	// last knows the reply that the previous sync read; first, the first reply of this one.
	last, first store.SourceMemo

	records []job.Record
	// position finds a record by its id; a row that has an id but could not be read is there as -1.
	position        map[string]int
	replies, pages  int
	total, nameless int
	// filters are the places by which the board offers to narrow its list.
	filters []source.PlaceFilter
	// narrowed says that the list is that of the people's places; shifted, that a row came again on a later page.
	unchanged, searched, narrowed, cut, shifted bool
}

// cursor is how far one query has come.
type cursor struct {
	source.Call
	total, stubs int
	seen         map[string]bool
}

func (w *listWalk) run(ctx context.Context) error {
	if err := w.signIn(ctx); err != nil {
		return err
	}
	queries := slices.Clone(w.queries)
	// A board is read whole if it can be, since only that closes jobs; else whole within the people's places.
	if w.ref.Kind.Class == source.ClassEmployer && len(w.Titles) == 0 || len(queries) == 0 {
		if err := w.pursue(ctx, []source.Query{{}}); err != nil || !w.overflows() {
			return err
		}
		if nearby := w.sync.narrowing(&w.Source, w.filters); nearby.Filter != "" {
			w.restart()
			if err := w.pursue(ctx, []source.Query{nearby}); err != nil || !w.overflows() {
				w.narrowed = true
				return err
			}
			for i := range queries {
				queries[i].Filter = nearby.Filter
				queries[i].Options = nearby.Options
			}
		}
	}
	w.searched = true
	return w.pursue(ctx, queries)
}

// restart drops the rows so far, which are not those of the list that follows.
func (w *listWalk) restart() {
	w.records = nil
	w.total = 0
	w.cut = false
	clear(w.position)
}

// overflows reports a board that is too large to list whole, and can be narrowed or searched instead.
func (w *listWalk) overflows() bool {
	return !w.searched && len(w.queries) > 0 && w.ref.Kind.Ceiling > 0 && w.total >= w.ref.Kind.Ceiling
}

// pursue takes a page of each query in turn, so that a small budget is shared among them all.
func (w *listWalk) pursue(ctx context.Context, queries []source.Query) error {
	cursors, err := w.served(queries)
	for err == nil && len(cursors) > 0 && !w.overflows() {
		if w.pages >= w.budget {
			w.cut = true
			break
		}
		var more bool
		more, err = w.page(ctx, cursors[0])
		if more {
			cursors = append(cursors, cursors[0])
		}
		cursors = cursors[1:]
	}
	return err
}

// served keeps the queries about countries that the source covers. With none, it tries their titles alone.
func (w *listWalk) served(queries []source.Query) ([]*cursor, error) {
	var cursors []*cursor
	for _, anywhere := range []bool{false, true} {
		for _, query := range queries {
			if anywhere {
				query = source.Query{What: query.What}
			}
			c := &cursor{Call: w.call(query), seen: map[string]bool{}}
			_, err := w.ref.Request(c.Call)
			if !errors.Is(err, source.ErrNotServed) && !slices.ContainsFunc(cursors, func(other *cursor) bool { return other.Query == query }) {
				cursors = append(cursors, c)
			}
		}
		if len(cursors) > 0 {
			return cursors, nil
		}
	}
	return nil, job.Errorf(job.InvalidArgument, "no profile names a place in a country that it covers").
		WithHint("Add it with a country instead, like %s.", w.ref.Kind.Example)
}

// page reads a query's next page, and reports whether another follows.
func (w *listWalk) page(ctx context.Context, c *cursor) (more bool, err error) {
	request, err := w.ref.Request(c.Call)
	if err != nil {
		return false, err
	}
	if w.replies == 0 && request.Body == "" {
		request.ETag = w.last.ETag
		request.LastModified = w.last.LastModified
	}
	reply, err := w.fetch(ctx, request)
	w.pages++
	if err != nil || w.replies == 0 && w.sameAsLast(reply) {
		return false, err
	}
	listing, err := w.take(reply)
	if err == nil && listing.Follow != "" {
		if reply, err = w.follow(ctx, listing.Follow); err == nil {
			_, err = w.take(reply)
		}
	}
	if err != nil {
		return false, err
	}
	return w.advance(c, &listing), nil
}

// advance moves a cursor past a page, and reports whether another follows.
func (w *listWalk) advance(c *cursor, listing *source.Listing) (more bool) {
	kind := w.ref.Kind
	// A board that changes while it is paged repeats some rows, and hides as many others.
	w.shifted = w.shifted || slices.ContainsFunc(listing.Records, func(r job.Record) bool { return c.seen[r.ExternalID] })
	known := len(c.seen)
	for _, record := range listing.Records {
		c.seen[record.ExternalID] = true
	}
	c.Page++
	c.Offset += len(listing.Records) + listing.Stubs
	c.stubs += listing.Stubs
	c.Cursor = listing.Cursor
	c.total = cmp.Or(listing.Total, c.total) // Some boards state it on their first page alone.
	w.total = max(w.total, c.total)
	if len(listing.Filters) > 0 {
		w.filters = listing.Filters
	}
	// A page that brings nothing new ends the list: the server ignores paging, or has run out early.
	if (len(c.seen) > known || listing.Stubs > 0) && kind.Pages > 0 && (listing.More || c.Offset < c.total) {
		return true
	}
	if kind.Class == source.ClassEmployer {
		w.cut = w.cut || listing.More || len(c.seen)+c.stubs < c.total || kind.Ceiling > 0 && c.total >= kind.Ceiling
	}
	return false
}

// sameAsLast notes the first reply, and reports whether the previous sync has read it already.
func (w *listWalk) sameAsLast(reply fetch.Reply) bool {
	w.first = store.SourceMemo{ETag: reply.ETag, LastModified: reply.LastModified, BodyHash: xxhash.Sum64(reply.Body)}
	w.unchanged = reply.NotModified || w.first.BodyHash == w.last.BodyHash
	if w.unchanged {
		w.Memo.ETag = reply.ETag
		w.Memo.LastModified = reply.LastModified
	}
	return w.unchanged
}

// take adds a reply's rows. Of two with one id the first stands, unless only the second has a text.
func (w *listWalk) take(reply fetch.Reply) (source.Listing, error) {
	w.replies++
	listing, err := w.ref.Parse(reply.Body)
	for _, record := range listing.Records {
		switch i, again := w.position[record.ExternalID]; {
		case record.ExternalID == "":
			w.nameless++
			w.result.Skipped++
		case !source.Readable(record):
			w.result.Skipped++
			if !again {
				w.position[record.ExternalID] = -1
			}
		case !again || i < 0:
			w.position[record.ExternalID] = len(w.records)
			w.records = append(w.records, record)
		case w.records[i].Description == "":
			w.records[i] = record
		}
	}
	return listing, err
}

// listed gives every id that the source lists, as yet without a hash.
func (w *listWalk) listed() map[string]uint64 {
	listing := make(map[string]uint64, len(w.position))
	for id := range w.position {
		listing[id] = 0
	}
	return listing
}
