// Package source turns the bytes of a board's reply or a user's file into records. It knows no database.
package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/spreadsheet"
)

// maxDocument is the most bytes of a feed, a page or a board's reply, which are read whole.
const maxDocument = 64 << 20

// FilePrefix opens the source of records that are known only by their file's name.
const FilePrefix = "file:"

// Options says how to read one file.
type Options struct {
	// Name is the file's name, as the source of records that name none.
	Name string
	// Source replaces Name as that source.
	Source string
	// Map gives the field of a column, overruling the aliases.
	Map map[string]string
	// Dates settles dates such as 01/02/2025, where the file does not.
	Dates spreadsheet.DateOrder
}

// Sink receives what a file holds, as it is read.
type Sink struct {
	Record func(job.Record) error
	// Skip is told of a row that cannot be read; the others go on. line is 0 where only the reason says which row it is.
	Skip func(line int, reason string)
}

// Layout says how a file was understood.
type Layout struct {
	// Format is csv, tsv, markdown, xlsx, json, jsonl, xml or html.
	Format string `json:"format"`
	// Producer is the tool or board that wrote the file, where the content tells.
	Producer  string   `json:"producer,omitempty"`
	Encoding  string   `json:"encoding,omitempty"`
	Separator string   `json:"separator,omitempty"`
	Sheets    []string `json:"sheets,omitempty"`
	Columns   []Column `json:"columns,omitempty"`
	// LeftOut names the columns that hold something and fill no field.
	LeftOut []string `json:"left_out,omitempty"`
	// Warnings tell of values that were left out of rows that were read.
	Warnings []message.Message `json:"warnings,omitempty"`
}

// Column is a table's column or a JSON key, and the field that it fills, if any.
type Column struct {
	Name    string `json:"name"`
	Field   string `json:"field,omitempty"`
	Example string `json:"example,omitempty"`
}

// Read recognises a file by its content and streams its records into sink. Its errors do not name the file.
func Read(ctx context.Context, r io.Reader, options Options, sink Sink) (Layout, error) {
	mapping, err := newMapping(options.Map)
	if err != nil {
		return Layout{}, err
	}
	in, err := spreadsheet.Open(r)
	if err != nil {
		return Layout{}, err
	}
	f := &fileReader{ctx: ctx, in: in, sink: sink, options: options, mapping: mapping, claimed: map[uint64]uint64{}, dates: dates{order: options.Dates}}
	f.source = cmp.Or(options.Source, FilePrefix+strings.TrimSuffix(strings.ToLower(filepath.Base(options.Name)), ".gz"))
	// What was read before a failure is still delivered.
	err = cmp.Or(f.read(), f.finish())
	return f.layout, err
}

// fileReader is the state of reading one file.
type fileReader struct {
	ctx     context.Context
	in      *spreadsheet.Input
	sink    Sink
	options Options
	source  string
	mapping *mapping
	layout  Layout
	// claimed holds, by the hash of each id or link so far, the hash of the vacancy that had it first.
	claimed map[uint64]uint64
	dates
}

func (f *fileReader) read() error {
	head, err := f.in.Head()
	if err != nil {
		return err
	}
	start := bytes.TrimSpace(head)
	switch {
	case f.in.Workbook:
	case len(start) == 0 && len(head) < f.in.Size():
		return job.Errorf(job.InvalidArgument, "it is empty").WithHint("Check that the download or export finished.")
	case isJSONLines(afterAsides(start)):
		return f.readJSONLines()
	case opensJSON(afterAsides(start)):
		return f.readJSON()
	case bytes.HasPrefix(start, []byte("<")):
		return f.readMarkup()
	}
	return f.readTables()
}

func (f *fileReader) readMarkup() error {
	body, whole, err := f.document()
	if err != nil {
		return err
	}
	if !whole {
		return job.Errorf(job.TooLarge, "it is XML or HTML of more than %d MB", maxDocument>>20).WithHint("Split it, or convert it to CSV or JSON Lines.")
	}
	body = bytes.TrimSpace(body)
	f.layout.Format = "xml"
	if start := bytes.ToLower(body[:min(len(body), 1024)]); bytes.Contains(start, []byte("html")) && !bytes.HasPrefix(start, []byte("<?xml")) {
		f.layout.Format = "html"
	}
	if known, err := f.offer(body); known {
		return err
	}
	return job.Errorf(job.UnsupportedFormat, "it is %s, but no whole RSS or Atom feed and no page with JobPosting data", strings.ToUpper(f.layout.Format)).
		WithHint("Copy the posting's text and paste it with %s.", message.Do("add_posting"))
}

// document reads the file to its end, or to just past maxDocument.
func (f *fileReader) document() (body []byte, whole bool, err error) {
	body, err = io.ReadAll(io.LimitReader(f.in, maxDocument+1))
	return body, len(body) <= maxDocument, err
}

// offer lets the boards' own parsers read a document, and reports whether one did.
func (f *fileReader) offer(body []byte) (bool, error) {
	if err := Refusal(body); err != nil {
		return true, err
	}
	records, known := Reply(body, cmp.Or(f.options.Source, f.options.Name))
	for i, record := range records {
		f.layout.Producer, _, _ = strings.Cut(record.Source, ":")
		if record.Title == "" {
			f.sink.Skip(0, fmt.Sprintf("entry %d has no title or cannot be read", i+1))
			continue
		}
		if len(record.Description) > spreadsheet.MaxRow {
			f.sink.Skip(0, fmt.Sprintf("entry %d: %s", i+1, rowTooLong))
			continue
		}
		if err := f.deliver(record); err != nil {
			return known, err
		}
	}
	return known, nil
}

func (f *fileReader) deliver(record job.Record) error {
	return cmp.Or(f.ctx.Err(), f.sink.Record(record))
}

func (f *fileReader) readTables() error {
	err := f.in.Tables(f.mapping.judge, func(t *spreadsheet.Table) error {
		f.layout.Format = t.Format
		f.layout.Separator = t.Separator
		f.epoch1904 = t.Epoch1904
		if t.Sheet != "" {
			f.layout.Sheets = append(f.layout.Sheets, t.Sheet)
		}
		if t.LinksUnread {
			f.warn(message.New("the hyperlinks of sheet %q were not read, because the workbook unpacks to more than %d MB",
				t.Sheet, spreadsheet.MaxLinkedWorkbook>>20))
		}
		columns := f.mapping.header(t.Header)
		f.recognise(t.Header)
		return t.Each(func(cells spreadsheet.Row) error {
			if cells.Fault != "" {
				return f.skip(cells.Line, cells.Fault)
			}
			r := row{line: cells.Line}
			for i, c := range columns {
				r.set(c, cells.Cells[i])
				if link := cells.Links[i]; link != "" {
					r.link(c, link)
				}
			}
			return f.add(&r)
		})
	})
	if missing, ok := errors.AsType[*spreadsheet.NoHeader](err); ok {
		return f.mapping.noTitle(missing.Columns)
	}
	return err
}

func (f *fileReader) warn(warning message.Message) {
	f.layout.Warnings = append(f.layout.Warnings, warning)
}

func (f *fileReader) skip(line int, reason string) error {
	if sheets := f.layout.Sheets; len(sheets) > 1 {
		reason += " (sheet " + sheets[len(sheets)-1] + ")"
	}
	f.sink.Skip(line, reason)
	return f.ctx.Err()
}

func (f *fileReader) finish() error {
	err := f.release()
	f.layout.Encoding = f.in.Encoding()
	f.layout.Columns = f.mapping.columns()
	f.layout.LeftOut = f.mapping.leftOut()
	f.layout.Warnings = append(f.layout.Warnings, f.dateWarnings()...)
	f.layout.Warnings = append(f.layout.Warnings, f.mapping.warnings()...)
	return err
}
