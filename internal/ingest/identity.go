package ingest

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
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
		if err := b.index.load(ctx, chain[i].N); err != nil {
			return false, err
		}
		first, taken := b.rows.of(chain[i].ID)
		stored := b.index.postings[chain[i].N].fingerprint
		if (!taken || first == heading) && duplicate.Edited(e.fingerprint, stored, b.oneList) {
			at = i
		}
	}
	e.id = free
	if at >= 0 {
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
		chain = append(chain, p)
		if p.RecordHash == e.hash {
			return chain, "", nil
		}
	}
}

// findVersion gives a file's row the id of the one stored row that it is a fuller or a thinner version of. That is the case
// when one of the two has neither id nor link, and they agree in all that both state: the same list with other columns.
func (b *batchWrite) findVersion(ctx context.Context, e *entry) error {
	if b.live {
		return nil
	}
	if err := e.read(); err != nil {
		return err
	}
	neighbours, _, err := b.index.neighbours(ctx, e)
	if err != nil {
		return err
	}
	var ids []string
	var version job.Record
	for _, n := range neighbours {
		other := b.index.postings[n]
		if b.firstN != 0 && n >= b.firstN || !duplicate.MayBeOneRow(e.fingerprint, other.fingerprint) {
			continue
		}
		kept, _, err := keptRecord(ctx, &b.tx.Reader, n)
		if err != nil {
			return err
		}
		if (e.byContent || kept.ExternalID == "") && agree(&e.record, &kept) {
			ids = append(ids, other.id)
			version = kept
		}
	}
	if len(ids) != 1 {
		return nil
	}
	found, err := b.tx.PostingsByID(ctx, ids)
	maps.Copy(b.stored, found)
	e.id = ids[0]
	e.byContent = version.ExternalID == ""
	e.record.ExternalID = version.ExternalID
	e.record.LocalID = version.LocalID
	return cmp.Or(err, e.encode())
}

// agree reports whether two rows of one title and employer contradict each other in nothing that tells vacancies apart.
func agree(a, b *job.Record) bool {
	same := func(x, y string) bool { return x == "" || y == "" || x == y }
	dated := !a.PostedAt.IsZero() && !b.PostedAt.IsZero()
	return a.Title == b.Title &&
		same(a.URL, b.URL) &&
		same(a.Department, b.Department) &&
		same(a.Workplace, b.Workplace) &&
		same(a.EmploymentType, b.EmploymentType) &&
		same(strings.Join(a.Locations, ";"), strings.Join(b.Locations, ";")) &&
		same(payText(a.Pay)+a.PayText, payText(b.Pay)+b.PayText) &&
		(strings.HasPrefix(a.Description, b.Description) || strings.HasPrefix(b.Description, a.Description)) &&
		(!dated || a.PostedAt.Sub(b.PostedAt).Abs() <= 24*time.Hour)
}
