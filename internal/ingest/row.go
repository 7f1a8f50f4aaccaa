package ingest

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"jobsift/internal/duplicate"
	"jobsift/internal/store"
)

// findRow settles the id of a record that only a row number identifies. Files of one name share
// their numbers, so a number has a chain of ids: the record takes that of the row which it is, or was
// before an edit, and else the first free one. It reports whether the stream already held the row.
func (b *batchWrite) findRow(ctx context.Context, e *entry) (repeated bool, err error) {
	chain, free, err := b.rowsNumbered(ctx, e)
	if err != nil {
		return false, err
	}
	heading := uint32(xxhash.Sum64String(e.heading()))
	at := slices.IndexFunc(chain, func(p store.Posting) bool { return p.RecordHash == e.hash })
	for i := len(chain) - 1; at < 0 && i >= 0; i-- {
		if err := e.read(); err != nil {
			return false, err
		}
		if err := b.shelf.load(ctx, chain[i].N); err != nil {
			return false, err
		}
		if first, taken := b.rows.of(chain[i].ID); (!taken || first == heading) && duplicate.Edited(e.print, b.shelf.filed[chain[i].N].print) {
			at = i
		}
	}
	if e.id = free; at >= 0 {
		e.id = chain[at].ID
	}
	return b.rows.note(e.id, heading), nil
}

// rowsNumbered gives the stored postings with the entry's source and row number, and the id for one more.
func (b *batchWrite) rowsNumbered(ctx context.Context, e *entry) (chain []store.Posting, free string, err error) {
	const stride = 16
	idAt := func(place int) string {
		return PostingID(e.record.Source, e.record.ExternalID+"\x00"+strconv.Itoa(place))
	}
	for id := e.id; ; id = idAt(len(chain)) {
		p, known := b.stored[id]
		if !known && len(chain) > 0 {
			ids := make([]string, stride)
			for i := range ids {
				ids[i] = idAt(len(chain) + i)
			}
			more, err := b.tx.PostingsByID(ctx, ids)
			if err != nil {
				return nil, "", err
			}
			maps.Copy(b.stored, more)
			p, known = more[id]
		}
		if !known {
			return chain, id, nil
		}
		if chain = append(chain, p); p.RecordHash == e.hash {
			return chain, "", nil
		}
	}
}
