package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/source"
	"jobsift/internal/store"
	"jobsift/internal/table"
)

// maxSkipsListed is the most skipped rows of one file that are reported one by one.
const maxSkipsListed = 100

// File is something to import: a file on disk, or a stream with a name.
type File struct {
	Name string
	// Body, if set, is read instead of the file at Name.
	Body io.Reader
	// Size is 0 where it is unknown.
	Size int64
	// Found marks a file that was not named, but lay in a folder.
	Found    bool
	modified time.Time
}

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

// Find gives the files at paths. A folder's come newest first, because the first of two records with one identity stands.
func Find(paths []string) ([]File, error) {
	var files []File
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, FileError(path, err)
		}
		if !info.IsDir() {
			files = append(files, File{Name: path, Size: info.Size()})
			continue
		}
		found := walk(path)
		if len(found) == 0 {
			return nil, job.Errorf(job.NotFound, "%s: the folder holds no files", path).WithHint("Give a folder of exports, or a file.")
		}
		slices.SortStableFunc(found, func(a, b File) int { return b.modified.Compare(a.modified) })
		files = append(files, found...)
	}
	return files, nil
}

// walk lists a folder's files by name, without hidden ones, Office's lock files and links to folders.
// What cannot be listed is given as a file, so that reading it reports why.
func walk(folder string) (files []File) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return []File{{Name: folder, Found: true}}
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		switch info, err := os.Stat(path); {
		case strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$") || entry.Name() == "__MACOSX":
		case entry.IsDir():
			files = append(files, walk(path)...)
		case err != nil:
			files = append(files, File{Name: path, Found: true})
		case info.Mode().IsRegular():
			files = append(files, File{Name: path, Found: true, Size: info.Size(), modified: info.ModTime()})
		}
	}
	return files
}

// FileError gives a failure to read a file its name and a code.
func FileError(name string, err error) *job.Error {
	switch failure, isPath := errors.AsType[*fs.PathError](err); {
	case errors.Is(err, fs.ErrNotExist):
		return job.Errorf(job.NotFound, "%s: there is no such file or folder", name).WithHint("Check the path; - reads standard input.")
	case errors.Is(err, fs.ErrPermission):
		return job.Errorf(job.PermissionDenied, "%s: it may not be read", name).WithHint("Check its permissions.")
	case isPath:
		return job.Errorf(job.InvalidArgument, "%s: %w", name, failure.Err).WithHint("Check that it is a file that can be read.")
	}
	coded := *job.AsError(err)
	coded.Message = name + ": " + coded.Message
	return &coded
}

// Import reads the files in turn. A file that fails is reported and costs no other; the error is the store's, or the context's.
func (im Importer) Import(ctx context.Context, files []File) (Counts, []FileReport, error) {
	var w *Writer
	if im.Store != nil {
		w = NewWriter(im.Store, im.Now, false)
	}
	progress := job.Progress{Kind: "progress"}
	for _, file := range files {
		progress.Total += file.Size
	}
	var reports []FileReport
	var stopped error
	records, skipped := 0, 0
	for i := 0; i < len(files) && stopped == nil; i++ {
		before := progress.Done
		report := im.read(ctx, files[i], func(record job.Record, bytesRead int64) error {
			if records++; records%200 == 1 {
				progress.Done, progress.Message = before+bytesRead, fmt.Sprintf("%s postings read  %s", job.Amount(float64(records)), filepath.Base(files[i].Name))
				im.Report.Send(progress)
			}
			if w != nil && stopped == nil {
				stopped = w.Add(ctx, record)
			}
			return stopped
		})
		progress.Done, skipped = before+files[i].Size, skipped+report.Skipped
		reports, stopped = append(reports, report), cmp.Or(stopped, ctx.Err())
	}
	var counts Counts
	if w != nil {
		var err error
		counts, err = w.Finish(ctx)
		stopped = cmp.Or(stopped, err)
	}
	counts.Skipped += skipped
	return counts, reports, stopped
}

func (im Importer) read(ctx context.Context, file File, add func(record job.Record, bytesRead int64) error) FileReport {
	report := FileReport{Name: file.Name, InFolder: file.Found}
	meter := &table.Meter{Reader: file.Body}
	if file.Body == nil {
		opened, err := os.Open(file.Name)
		if err != nil {
			report.Error = FileError(file.Name, err)
			return report
		}
		defer func() { _ = opened.Close() }()
		meter.Reader = opened
	}
	options := im.Options
	options.Name = file.Name
	var err error
	report.Layout, err = source.Read(ctx, meter, options, source.Sink{
		Record: func(record job.Record) error {
			report.Records++
			return add(record, meter.Bytes)
		},
		Skip: func(line int, reason string) {
			if report.Skipped++; len(report.Skips) < maxSkipsListed {
				report.Skips = append(report.Skips, Skip{line, reason})
			}
		},
	})
	if err != nil {
		report.Error = FileError(file.Name, err)
		if report.Records == 0 {
			report.Skipped, report.Skips = 0, nil
		}
	}
	return report
}
