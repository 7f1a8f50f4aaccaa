package ingest

import (
	"context"
	"reflect"
	"slices"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store"
)

const (
	// maxEarlier is how many replaced versions of a posting are remembered.
	maxEarlier = 16
	// sameAge is how far apart two files' times may be and say nothing, since copying and unpacking set them in any order.
	sameAge = time.Minute
)

// combine settles the record to store for a posting that is known. What a row does not state is kept, and a row from an
// older file only fills gaps. It reports whether the row was older and said something else.
func (b *batchWrite) combine(ctx context.Context, e *entry, p store.Posting) (older bool, err error) {
	if b.live && e.record.Description != "" {
		return false, nil
	}
	kept, from, err := keptRecord(ctx, &b.tx.Reader, p.N)
	if err != nil {
		return false, err
	}
	given := e.record
	givenHash := e.hash
	if !b.replace {
		e.record = completed(given, kept, b.live)
	}
	if err := e.encode(); err != nil || e.hash == p.RecordHash {
		return false, err
	}
	e.from.Earlier = append(from.Earlier[max(0, len(from.Earlier)-maxEarlier+1):], p.RecordHash)
	seenBefore := slices.Contains(from.Earlier, givenHash) || slices.Contains(from.Earlier, e.hash)
	if b.live || b.replace || !e.isOlder(&kept, from, seenBefore) {
		return false, nil
	}
	e.record = completed(kept, given, false)
	e.from = from
	return true, e.encode()
}

// isOlder weighs, in this order: the posting's own date, a later save of the very same file, whether the store has
// held this version before, and the files' times.
func (e *entry) isOlder(kept *job.Record, from provenance, seenBefore bool) bool {
	posted := e.record.PostedAt
	switch {
	case !posted.IsZero() && posted.Before(kept.PostedAt.Add(-24*time.Hour)) && !e.onlyRedates(kept):
		return true
	case e.from.Path != 0 && e.from.Path == from.Path && e.from.AsOf.After(from.AsOf):
		return false
	case !kept.PostedAt.IsZero() && posted.After(kept.PostedAt.Add(24*time.Hour)):
		return false
	}
	return seenBefore || !e.from.AsOf.IsZero() && e.from.AsOf.Before(from.AsOf.Add(-sameAge))
}

// onlyRedates reports whether the row differs from the kept one in its date alone, as when day and month were swapped.
func (e *entry) onlyRedates(kept *job.Record) bool {
	redated := entry{record: e.record, byContent: e.byContent}
	redated.record.PostedAt = kept.PostedAt
	stored := entry{record: *kept}
	return redated.encode() == nil && stored.encode() == nil && redated.hash == stored.hash
}

// completed gives a record with what it leaves out taken from another version of it.
func completed(record, other job.Record, live bool) job.Record {
	switch {
	case record.Direct && record.Description == "" && other.Description != "" && record.Title == other.Title:
		return other // A board's list says less of everything than its details do.
	case record.Direct || live:
		// A source's own record is whole: what it leaves out was taken away.
		if record.Description == "" {
			record.Description = other.Description
		}
		return record
	}
	// These fields are read together, so half of an old pair must not join half of a new one.
	if record.Pay != nil || record.PayText != "" {
		other.Pay = nil
		other.PayText = ""
	}
	if len(record.Locations) > 0 && !slices.Equal(record.Locations, other.Locations) {
		other.Addresses = nil
		other.Nearby = nil
	}
	if record.Remote != nil || record.Workplace != "" {
		other.Remote = nil
		other.Workplace = ""
	}
	other.Direct = record.Direct
	other.LocalID = record.LocalID
	fillUnknown(reflect.ValueOf(&record).Elem(), reflect.ValueOf(&other).Elem())
	return record
}
