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
	// Replace stores rows as they are, even where they are older or say less than the stored ones.
	Replace bool
	Report  job.Reporter
}

// Import stores the files in turn. A file that fails is reported and costs no other; the error is the store's, or the context's.
func (im Importer) Import(ctx context.Context, files []File) (counts Counts, reports []FileReport, err error) {
	if im.Store == nil {
		reports, err = im.readAll(ctx, files, func(File) {}, func(job.Record) error { return nil })
	} else {
		counts, reports, err = im.storeAll(ctx, files)
	}
	for _, report := range reports {
		counts.Skipped += report.Skipped
	}
	return counts, reports, err
}

func (im Importer) storeAll(ctx context.Context, files []File) (Counts, []FileReport, error) {
	expired, err := CatchUp(ctx, im.Store, im.Now, im.Report)
	if err != nil {
		return Counts{}, nil, err
	}
	w := NewWriter(im.Store, im.Now, false)
	w.replace = im.Replace
	w.oneList = im.Options.Source != ""
	reports, err := im.readAll(ctx, files,
		func(file File) { w.startFile(file.provenance(im.Now)) },
		func(record job.Record) error { return w.Add(ctx, record) })
	counts, failed := w.Finish(ctx)
	counts.Closed += expired
	return counts, reports, cmp.Or(err, failed)
}

// readAll announces each file in turn and passes on its records, while the next few files are parsed.
func (im Importer) readAll(ctx context.Context, files []File, begin func(File), add func(job.Record) error) (reports []FileReport, err error) {
	reading, stop := context.WithCancel(ctx)
	defer stop()
	var total, done int64
	for _, file := range files {
		total += file.Size
	}
	var started []<-chan parcel
	records := 0
	for i, file := range files {
		for len(started) < min(i+filesAhead, len(files)) {
			started = append(started, im.start(reading, files[len(started)]))
		}
		begin(file)
		var p parcel
		for p.report == nil {
			select {
			case p = <-started[i]:
			case <-ctx.Done():
				return reports, ctx.Err()
			}
			records += len(p.records)
			im.Report.Send(job.Progress{
				Kind: "progress", Done: done + p.bytesRead, Total: total,
				Message: fmt.Sprintf("%s postings read  %s", job.Amount(float64(records)), filepath.Base(file.Name)),
			})
			for _, record := range p.records {
				if err := add(record); err != nil {
					return reports, err
				}
			}
		}
		reports = append(reports, *p.report)
		done += file.Size
	}
	return reports, ctx.Err()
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
		report := FileReport{Name: file.Name, InFolder: file.Found}
		meter := &spreadsheet.Meter{Reader: file.Body}
		var records []job.Record
		size := 0
		send := func(last *FileReport) error {
			select {
			case parcels <- parcel{records, meter.Bytes, last}:
			case <-ctx.Done():
			}
			records = nil
			size = 0
			return ctx.Err()
		}
		err := im.read(ctx, meter, &report, func(record job.Record) error {
			records = append(records, record)
			size += len(record.Description)
			report.Records++
			if len(records) < parcelRecords && size < parcelBytes {
				return nil
			}
			return send(nil)
		})
		if err != nil {
			report.Error = FileError(file.Name, err)
			if report.Records == 0 {
				report.Skipped = 0
				report.Skips = nil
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
		report.Skipped++
		if len(report.Skips) < maxSkipsListed {
			report.Skips = append(report.Skips, Skip{line, reason})
		}
	}})
	return err
}
