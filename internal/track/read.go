package track

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/spreadsheet"
)

// maxRows bounds a list of applications, which is read whole.
const maxRows = 50_000

// ReadOptions say what a file leaves open.
type ReadOptions struct {
	Dates spreadsheet.DateOrder
	// Map gives a column its field, or a status its stage.
	Map map[string]string
	// Now is in the person's zone.
	Now time.Time
}

// List is what a file of applications holds. Each application has the entries that its row tells, still without numbers.
type List struct {
	Applications []*job.Application
	// Skipped are the rows that were left out, and Partial those that were read without one of their cells.
	Skipped, Partial []Problem
	// UnusedColumns are the headers of the columns that were not read.
	UnusedColumns []string
}

// Problem is what is wrong with a row.
type Problem struct {
	Line   int             `json:"line"`
	Reason message.Message `json:"reason"`
}

// Read reads a list of applications: LinkedIn's export, a career-ops tracker, our own export, or any table with such headers.
func Read(r io.Reader, options ReadOptions) (List, error) {
	m, err := parseMapping(options.Map)
	if err != nil {
		return List{}, err
	}
	file := listReader{mapping: m}
	if err := file.readRows(r); err != nil {
		return List{}, err
	}
	order := cmp.Or(options.Dates, file.dateOrder())
	for _, row := range file.rows {
		if err := row.readDays(order, options.Now.Location()); err != nil {
			return List{}, err
		}
		a, reason := row.application(m, options.Now)
		if a == nil {
			file.Skipped = append(file.Skipped, Problem{row.line, reason})
			continue
		}
		file.Applications = append(file.Applications, a)
		for _, reason := range row.unread {
			file.Partial = append(file.Partial, Problem{row.line, reason})
		}
	}
	slices.SortFunc(file.Skipped, func(a, b Problem) int { return a.Line - b.Line })
	return file.List, nil
}

type listReader struct {
	List
	mapping  mapping
	rows     []*listRow
	linkedIn bool
}

func (l *listReader) readRows(r io.Reader) error {
	in, err := spreadsheet.Open(r)
	if err != nil {
		return err
	}
	err = in.Tables(func(cells []string) int { return len(l.mapping.columns(cells)) }, l.readTable)
	if missing, ok := errors.AsType[*spreadsheet.NoHeader](err); ok {
		return job.Errorf(job.UnsupportedFormat, "it is not a list of applications; its columns are: %s", columnList(missing.Columns)).
			WithHint("A list needs a title, a company, and a stage or a day of applying. Name such a column with %s.",
				message.Argument("map", "COLUMN=title"))
	}
	return err
}

func (l *listReader) readTable(t *spreadsheet.Table) error {
	if err := l.mapping.check(t.Header); err != nil {
		return err
	}
	columns := l.mapping.columns(t.Header)
	used := slices.Collect(maps.Values(columns))
	for i, name := range t.Header {
		if name != "" && !slices.Contains(used, i) && !slices.Contains(l.UnusedColumns, name) {
			l.UnusedColumns = append(l.UnusedColumns, name)
		}
	}
	l.linkedIn = slices.Contains(t.Header, "Job Url") && slices.Contains(t.Header, "Company Name")
	ours := hasHeaders(t.Header, "history", "follow_up_on", "job_id")
	return t.Each(func(cells spreadsheet.Row) error {
		if cells.Fault != "" {
			l.Skipped = append(l.Skipped, Problem{cells.Line, message.Text(cells.Fault)})
			return nil
		}
		if len(l.rows) == maxRows {
			return job.Errorf(job.TooLarge, "it has more than %s rows", job.Amount(maxRows)).
				WithHint("Read a file of postings with %s.", message.Do("import"))
		}
		l.rows = append(l.rows, newListRow(cells, columns, ours, t.Epoch1904))
		return nil
	})
}

func hasHeaders(cells []string, names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		return !slices.ContainsFunc(cells, func(cell string) bool { return headerKey(cell) == headerKey(name) })
	})
}

// dateOrder is the order that the first unambiguous date proves; "" if nothing does.
func (l *listReader) dateOrder() spreadsheet.DateOrder {
	for _, row := range l.rows {
		for _, field := range dateFields {
			if order := row.date(field).Proves(); order != "" {
				return order
			}
		}
	}
	if l.linkedIn {
		return spreadsheet.MonthFirst
	}
	return ""
}
