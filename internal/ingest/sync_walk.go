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
	position                 map[string]int
	replies, pages           int
	total, nameless          int
	unchanged, searched, cut bool
}

// cursor is how far one query has come.
type cursor struct {
	source.Call
	total int
	seen  map[string]bool
}

func (w *listWalk) budget() int { return cmp.Or(w.Pages, w.ref.Kind.Pages, 1) }

func (w *listWalk) run(ctx context.Context) error {
	kind := w.ref.Kind
	// A board is read whole if it can be, since only that closes jobs.
	if kind.Class == source.ClassEmployer && len(w.Titles) == 0 || len(w.queries) == 0 {
		if err := w.pursue(ctx, []source.Query{{}}); err != nil || !w.overflows() {
			return err
		}
	}
	w.searched = true
	return w.pursue(ctx, w.queries)
}

// overflows reports a board that is too large to list whole, and can be searched instead.
func (w *listWalk) overflows() bool {
	return !w.searched && len(w.queries) > 0 && w.ref.Kind.Ceiling > 0 && w.total >= w.ref.Kind.Ceiling
}

// pursue takes a page of each query in turn, so that a small budget is shared among them all.
func (w *listWalk) pursue(ctx context.Context, queries []source.Query) error {
	cursors, err := w.served(queries)
	for err == nil && len(cursors) > 0 && !w.overflows() {
		if w.pages >= w.budget() {
			w.cut = true
			break
		}
		var more bool
		if more, err = w.page(ctx, cursors[0]); more {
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
			c := &cursor{Call: source.Call{Query: query, Keys: w.sync.Keys}, seen: map[string]bool{}}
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
		request.ETag, request.LastModified = w.last.ETag, w.last.LastModified
	}
	reply, err := w.fetch(ctx, request)
	if w.pages++; err != nil || w.replies == 0 && w.sameAsLast(reply) {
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
	known := len(c.seen)
	for _, record := range listing.Records {
		c.seen[record.ExternalID] = true
	}
	// Some boards state the total on their first page alone.
	c.Page, c.Offset, c.total = c.Page+1, c.Offset+len(listing.Records), cmp.Or(listing.Total, c.total)
	w.total = max(w.total, c.total)
	// A page that brings nothing new ends the list: the server ignores paging, or has run out early.
	if len(c.seen) > known && w.ref.Kind.Pages > 0 && (listing.More || c.Offset < c.total) {
		return true, nil
	}
	// A board that changes while it is paged repeats some rows and hides others.
	if ceiling := w.ref.Kind.Ceiling; w.ref.Kind.Class == source.ClassEmployer {
		w.cut = w.cut || listing.More || len(c.seen) < c.total || ceiling > 0 && c.total >= ceiling
	}
	return false, nil
}

// sameAsLast notes the first reply, and reports whether the previous sync has read it already.
func (w *listWalk) sameAsLast(reply fetch.Reply) bool {
	w.first = store.SourceMemo{ETag: reply.ETag, LastModified: reply.LastModified, BodyHash: xxhash.Sum64(reply.Body)}
	if w.unchanged = reply.NotModified || w.first.BodyHash == w.last.BodyHash; w.unchanged {
		w.Memo.ETag, w.Memo.LastModified = reply.ETag, reply.LastModified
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
			if w.result.Skipped++; !again {
				w.position[record.ExternalID] = -1
			}
		case !again || i < 0:
			w.position[record.ExternalID], w.records = len(w.records), append(w.records, record)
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
