package ingest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/source"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/store"
)

const (
	// maxSkipsListed is the most skipped rows of one file that are reported one by one.
	maxSkipsListed = 100
	// These bound what is parsed and not yet stored.
	filesAhead    = 3
	parcelsAhead  = 4
	parcelRecords = 500
	parcelBytes   = 2 << 20
)

// Skip is a row that could not be read.
type Skip struct {
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// FileReport says what became of one file. With an Error, Records counts those read before it.
type FileReport struct {
	Name string `json:"name"`
	source.Layout
	Records int `json:"records"`
	Skipped int `json:"skipped"`
	// Skips lists the first of the skipped rows.
	Skips []Skip     `json:"skips"`
	Error *job.Error `json:"error,omitempty"`
	// InFolder marks a file that was not named, but lay in a folder.
	InFolder bool `json:"in_folder,omitempty"`
}

// Importer reads files into a store.
type Importer struct {
	// Store is nil for a dry run, which only reads.
	Store   *store.Store
	Now     time.Time
	Options source.Options
	Report  job.Reporter
}

// Import stores the files in turn. A file that fails is reported and costs no other; the error is the store's, or the context's.
func (im Importer) Import(ctx context.Context, files []File) (counts Counts, reports []FileReport, err error) {
	add := func(job.Record) error { return nil }
	if im.Store != nil {
		if _, err := Reread(ctx, im.Store, im.Now, im.Report); err != nil {
			return counts, nil, err
		}
		w := NewWriter(im.Store, im.Now, false)
		add = func(record job.Record) error { return w.Add(ctx, record) }
		defer func() {
			stored, failed := w.Finish(ctx)
			counts.Add(stored)
			err = cmp.Or(err, failed)
		}()
	}
	reading, stop := context.WithCancel(ctx)
	defer stop()
	var total, done int64
	for _, file := range files {
		total += file.Size
	}
	var started []<-chan parcel
	records := 0
	for i := 0; i < len(files); {
		for len(started) < min(i+filesAhead, len(files)) {
			started = append(started, im.start(reading, files[len(started)]))
		}
		var p parcel
		select {
		case p = <-started[i]:
		case <-ctx.Done():
		}
		records += len(p.records)
		im.Report.Send(job.Progress{
			Kind: "progress", Done: done + p.bytesRead, Total: total,
			Message: fmt.Sprintf("%s postings read  %s", job.Amount(float64(records)), filepath.Base(files[i].Name)),
		})
		for next := 0; err == nil && next < len(p.records); next++ {
			err = add(p.records[next])
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			break
		}
		if p.report != nil {
			reports, counts.Skipped = append(reports, *p.report), counts.Skipped+p.report.Skipped
			done, i = done+files[i].Size, i+1
		}
	}
	return counts, reports, err
}

// parcel is a run of one file's records. The last one carries the report.
type parcel struct {
	records   []job.Record
	bytesRead int64
	report    *FileReport
}

// start reads a file beside the storing of what came before, and at most a few parcels ahead of it.
func (im Importer) start(ctx context.Context, file File) <-chan parcel {
	parcels := make(chan parcel, parcelsAhead)
	go func() {
		report, meter := FileReport{Name: file.Name, InFolder: file.Found}, &spreadsheet.Meter{Reader: file.Body}
		var records []job.Record
		size := 0
		send := func(last *FileReport) error {
			select {
			case parcels <- parcel{records, meter.Bytes, last}:
			case <-ctx.Done():
			}
			records, size = nil, 0
			return ctx.Err()
		}
		err := im.read(ctx, meter, &report, func(record job.Record) error {
			records, size = append(records, record), size+len(record.Description)
			if report.Records++; len(records) < parcelRecords && size < parcelBytes {
				return nil
			}
			return send(nil)
		})
		if err != nil {
			if report.Error = FileError(file.Name, err); report.Records == 0 {
				report.Skipped, report.Skips = 0, nil
			}
		}
		_ = send(&report)
	}()
	return parcels
}

// read parses the meter's stream, or without one the file that the report names.
func (im Importer) read(ctx context.Context, meter *spreadsheet.Meter, report *FileReport, add func(job.Record) error) (err error) {
	// The dispatcher's recovery does not reach this goroutine.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("reading it failed unexpectedly: %v", cause)
		}
	}()
	if meter.Reader == nil {
		opened, err := os.Open(report.Name)
		if err != nil {
			return err
		}
		defer func() { _ = opened.Close() }()
		meter.Reader = opened
	}
	options := im.Options
	options.Name = report.Name
	report.Layout, err = source.Read(ctx, meter, options, source.Sink{Record: add, Skip: func(line int, reason string) {
		if report.Skipped++; len(report.Skips) < maxSkipsListed {
			report.Skips = append(report.Skips, Skip{line, reason})
		}
	}})
	return err
}
