package source

import (
	"cmp"
	"fmt"

	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/words"
)

// Records wait for a later date to prove the order of day and month, up to this many or this much text.
const (
	maxWaiting      = 20_000
	maxWaitingBytes = 64 << 20
)

// dates is what a file's dates have shown so far.
type dates struct {
	order                 spreadsheet.DateOrder
	epoch1904             bool
	waiting               []dated
	waitingBytes          int
	ambiguous, unreadable oddDates
}

type dated struct {
	record job.Record
	date   spreadsheet.Date
	line   int
	cell   string
}

// oddDates counts dates that were left out, and keeps the first.
type oddDates struct {
	count, line int
	cell        string
}

func (o *oddDates) note(d *dated) {
	if o.count++; o.count == 1 {
		o.line, o.cell = d.line, words.Clip(d.cell, 40)
	}
}

// date delivers a record with its date, in the file's order, once the date is certain or waiting has to end.
func (f *fileReader) date(record job.Record, line int, cell string) error {
	d := dated{record: record, line: line, cell: cell}
	if cell != "" {
		d.date = spreadsheet.ParseDate(cell, f.epoch1904)
	}
	f.order = cmp.Or(f.order, d.date.Proves())
	f.waiting, f.waitingBytes = append(f.waiting, d), f.waitingBytes+len(record.Description)
	if f.order == "" && f.waiting[0].date.Ambiguous() && len(f.waiting) < maxWaiting && f.waitingBytes < maxWaitingBytes {
		return nil
	}
	return f.release()
}

func (f *fileReader) release() error {
	waiting := f.waiting
	f.waiting, f.waitingBytes = f.waiting[:0], 0
	for i := range waiting {
		d := &waiting[i]
		switch d.record.PostedAt = d.date.In(f.order); {
		case !d.record.PostedAt.IsZero() || d.cell == "":
		case d.date.Valid():
			f.ambiguous.note(d)
		default:
			f.unreadable.note(d)
		}
		if err := f.deliver(d.record); err != nil {
			return err
		}
	}
	return nil
}

func (d *dates) dateWarnings() (warnings []string) {
	if odd := d.ambiguous; odd.count > 0 {
		warnings = append(warnings, fmt.Sprintf("line %d: the date %q is ambiguous, so it was left out (%d in all); import again with --dates dmy or --dates mdy", odd.line, odd.cell, odd.count))
	}
	if odd := d.unreadable; odd.count > 0 {
		warnings = append(warnings, fmt.Sprintf("line %d: %q is no calendar date, so it was left out (%d in all)", odd.line, odd.cell, odd.count))
	}
	return warnings
}
