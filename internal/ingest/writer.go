// Package ingest takes records from files and sources into the store: it normalises them, joins
// duplicates, keeps their history and closes what a board no longer lists.
package ingest

import (
	"context"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/errgroup"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
	"jobsift/internal/source"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// Counts says what became of the records.
type Counts struct {
	New       int `json:"new"`
	Changed   int `json:"changed"`
	Unchanged int `json:"unchanged"`
	Skipped   int `json:"skipped"`
	// Merged counts the new postings that joined a job already known.
	Merged   int `json:"merged"`
	Reopened int `json:"reopened"`
	Closed   int `json:"closed"`
	// Older counts the rows that were older than the stored posting, and so only filled its gaps.
	Older int `json:"older,omitempty"`
}

// Add adds other to c.
func (c *Counts) Add(other Counts) {
	c.New += other.New
	c.Changed += other.Changed
	c.Unchanged += other.Unchanged
	c.Skipped += other.Skipped
	c.Merged += other.Merged
	c.Reopened += other.Reopened
	c.Closed += other.Closed
	c.Older += other.Older
}

// A batch is one transaction: large enough to amortise the index, small enough to leave others a turn and bound the memory.
const (
	batchRecords = 1000
	batchBytes   = 12 << 20
)

// stream is what the batches of one Writer share.
type stream struct {
	at time.Time
	// live says that a source lists the records at this moment, which confirms and reopens them. A file proves neither.
	live bool
	// replace stores a file's rows as they are, even where they are older or say less than the stored ones.
	replace bool
	// oneList says that the user named the source, so its row numbers are not those of an unrelated file.
	oneList bool

	// The rest belongs to the goroutine that writes. rows is Writer.seen for the records that only a row number identifies.
	rows headings
	// firstN is the row number of the stream's first new posting; 0 until there is one.
	firstN int64
}

// Writer stores a stream of records in batches, reading the next batch while the last is written.
// Of two records with one identity, the first stands.
type Writer struct {
	stream
	store *store.Store
	// write is the store's WriteBulk, or for what cannot be fetched again its Write, which waits for the disk.
	write func(context.Context, func(*store.Tx) error) error
	// from is where the next records come from.
	from  provenance
	batch []*entry
	bytes int
	// seen holds the stream's ids, each with the hash of its heading if a link stood in for it.
	seen headings
	// neighbours counts the places of the file that is being read.
	neighbours *place.Neighbours
	cores      cores
	writing    errgroup.Group
	counts     Counts
}

// NewWriter starts a stream. Finish must be called, whatever Add returned.
func NewWriter(st *store.Store, now time.Time, live bool) *Writer {
	w := &Writer{
		stream: stream{at: now, live: live, rows: headings{}},
		store:  st, write: st.WriteBulk, cores: allCores(), seen: headings{},
	}
	if live {
		w.startFile(provenance{AsOf: now})
	} else {
		w.startFile(provenance{})
	}
	return w
}

// startFile says where the records that follow come from.
func (w *Writer) startFile(from provenance) {
	w.from = from
	w.neighbours = new(place.Neighbours)
}

// newEntry also counts the record's places, which help to settle an ambiguous place in another row.
func (w *Writer) newEntry(record job.Record) *entry {
	e := &entry{record: record, from: w.from, neighbours: w.neighbours}
	e.neighbours.Add(&e.record)
	return e
}

// Add queues a record.
func (w *Writer) Add(ctx context.Context, record job.Record) error {
	w.batch = append(w.batch, w.newEntry(record))
	w.bytes += len(record.Description)
	if len(w.batch) < batchRecords && w.bytes < batchBytes {
		return nil
	}
	return w.flush(ctx)
}

// Finish writes what is queued. The counts cover what was stored, also after an error.
func (w *Writer) Finish(ctx context.Context) (Counts, error) {
	err := w.flush(ctx)
	if failed := w.writing.Wait(); failed != nil {
		err = failed
	}
	return w.counts, err
}

// Store is a Writer for records that are already in memory. It also gives each record's posting id, which finds its job.
func Store(ctx context.Context, st *store.Store, now time.Time, live bool, records []job.Record) (Counts, []string, error) {
	w := NewWriter(st, now, live)
	entries := make([]*entry, len(records))
	for i, record := range records {
		entries[i] = w.newEntry(record)
	}
	w.batch = entries
	if len(records) == 1 && records[0].Source == source.PastedSource {
		w.write = st.Write
	}
	counts, err := w.Finish(ctx)
	ids := make([]string, len(entries))
	for i, e := range entries {
		ids[i] = e.id
	}
	return counts, ids, err
}

func (w *Writer) flush(ctx context.Context) error {
	batch := w.batch
	w.batch = nil
	w.bytes = 0
	work, err := w.prepare(ctx, batch)
	if err != nil {
		return err
	}
	if err := w.writing.Wait(); err != nil {
		return err
	}
	w.counts.Unchanged += len(batch) - len(work)
	if len(work) == 0 {
		return nil
	}
	w.cores.take()
	w.writing.Go(func() error {
		defer w.cores.give()
		b := &batchWrite{stream: &w.stream}
		if err := w.write(ctx, func(tx *store.Tx) error { return b.apply(ctx, tx, work) }); err != nil {
			return err
		}
		w.counts.Add(b.counts)
		time.Sleep(store.Gap)
		return nil
	})
	return nil
}

// prepare gives the entries that need a write, read and ready.
func (w *Writer) prepare(ctx context.Context, batch []*entry) ([]*entry, error) {
	if err := w.cores.each(ctx, batch, (*entry).identify); err != nil {
		return nil, err
	}
	batch = slices.DeleteFunc(slices.Clone(batch), w.repeats)
	stored, err := w.store.PostingsByID(ctx, idsOf(batch))
	if err != nil {
		return nil, err
	}
	var work, unread []*entry
	for _, e := range batch {
		switch p, known := stored[e.id]; {
		case !known || p.RecordHash != e.hash:
			e.record.Nearby = e.neighbours.Of(&e.record)
			work = append(work, e)
			unread = append(unread, e)
		case e.record.LocalID || p.Source != e.sourceName || w.live && needsConfirming(&p, w.at):
			work = append(work, e)
		}
	}
	return work, w.cores.each(ctx, unread, (*entry).read)
}

// repeats reports whether the stream already held this posting. Two titles under one link are two postings.
func (w *Writer) repeats(e *entry) bool {
	if e.record.LocalID {
		return false
	}
	var heading uint32
	if e.byLink {
		heading = uint32(xxhash.Sum64String(words.Key(e.record.Title)))
	}
	if first, again := w.seen.of(e.id); again && e.byLink && first != heading {
		e.shareLink()
	}
	return w.seen.note(e.id, heading)
}

// headings holds a hash for each of some postings. It is the one thing that grows with an import, so an id is kept as its own hash.
type headings map[uint64]uint32

func (h headings) of(id string) (heading uint32, known bool) {
	heading, known = h[xxhash.Sum64String(id)]
	return heading, known
}

// note keeps the first heading of an id, and reports whether it had one.
func (h headings) note(id string, heading uint32) (again bool) {
	_, again = h.of(id)
	if !again {
		h[xxhash.Sum64String(id)] = heading
	}
	return again
}

func idsOf(entries []*entry) []string {
	ids := make([]string, len(entries))
	for i, e := range entries {
		ids[i] = e.id
	}
	return ids
}
