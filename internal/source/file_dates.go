package source

import (
	"cmp"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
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

// dated is a record whose dates are not yet set.
type dated struct {
	record         job.Record
	posted, closes dateCell
}

type dateCell struct {
	spreadsheet.Date
	text string
	line int
}

// oddDates counts dates that were left out, and keeps the first.
type oddDates struct {
	count int
	first dateCell
}

// date delivers a record with its dates, in the file's order, once they are certain or waiting has to end.
func (f *fileReader) date(record job.Record, r *row) error {
	f.waiting = append(f.waiting, dated{record, f.readDate(r, postedField), f.readDate(r, closesField)})
	f.waitingBytes += len(record.Description)
	uncertain := f.order == "" && (f.waiting[0].posted.Ambiguous() || f.waiting[0].closes.Ambiguous())
	if uncertain && len(f.waiting) < maxWaiting && f.waitingBytes < maxWaitingBytes {
		return nil
	}
	return f.release()
}

func (d *dates) readDate(r *row, of field) dateCell {
	cell := dateCell{text: r.first(of), line: r.line}
	if cell.text != "" {
		cell.Date = spreadsheet.ParseDate(cell.text, d.epoch1904)
	}
	d.order = cmp.Or(d.order, cell.Proves())
	return cell
}

func (f *fileReader) release() error {
	waiting := f.waiting
	f.waiting = f.waiting[:0]
	f.waitingBytes = 0
	for _, d := range waiting {
		d.record.PostedAt = f.settle(d.posted)
		d.record.ClosesAt = f.settle(d.closes)
		if err := f.deliver(d.record); err != nil {
			return err
		}
	}
	return nil
}

// settle gives a cell's date, and counts one that has to be left out.
func (d *dates) settle(cell dateCell) time.Time {
	date := cell.In(d.order)
	if !date.IsZero() || cell.text == "" {
		return date
	}
	odd := &d.unreadable
	if cell.Valid() {
		odd = &d.ambiguous
	}
	if odd.count == 0 {
		odd.first = cell
		odd.first.text = words.Clip(cell.text, 40)
	}
	odd.count++
	return date
}

func (d *dates) dateWarnings() (warnings []message.Message) {
	if odd := d.ambiguous; odd.count > 0 {
		warnings = append(warnings, message.New("line %d: the date %q is ambiguous, so it was left out (%d in all); import again with %s or %s",
			odd.first.line, odd.first.text, odd.count, message.Argument("dates", "dmy"), message.Argument("dates", "mdy")))
	}
	if odd := d.unreadable; odd.count > 0 {
		warnings = append(warnings, message.New("line %d: %q is no calendar date, so it was left out (%d in all)",
			odd.first.line, odd.first.text, odd.count))
	}
	return warnings
}
