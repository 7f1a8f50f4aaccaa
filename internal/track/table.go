package track

import (
	"cmp"

	"jobsift/internal/message"

	_ "embed"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/words"
)

const (
	// maxName is the most bytes of a title or a company.
	maxName = 300
	// MaxNote is the most bytes of a note.
	MaxNote = 4000
	// maxRows bounds a list of applications, which is read whole.
	maxRows = 50_000
)

var (
	//go:embed columns.txt
	columnsFile string
	//go:embed stages.txt
	stagesFile string

	columnNames = sync.OnceValue(func() spreadsheet.Names { return spreadsheet.ParseNames(columnsFile) })
	stageNames  = sync.OnceValue(func() spreadsheet.Names { return spreadsheet.ParseNames(stagesFile) })
)

// entry is one row of a list, by field.
type entry struct {
	line      int
	values    map[string]string
	epoch1904 bool
}

func (e entry) date(field string) spreadsheet.Date {
	return spreadsheet.ParseDate(e.values[field], e.epoch1904)
}

var dateFields = []string{"applied_on", "saved_on", "since", "follow_up_on"}

// Read reads a list of applications: LinkedIn's export, a career-ops tracker, our own export, or any table with such headers.
// Each has the History and Notes that its row tells. skip is told of the rows that cannot be read.
func Read(r io.Reader, order spreadsheet.DateOrder, skip func(line int, reason string)) ([]*job.Application, error) {
	entries, linkedIn, err := readEntries(r, skip)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		for _, field := range dateFields {
			order = cmp.Or(order, e.date(field).Proves())
		}
	}
	if order == "" && linkedIn {
		order = spreadsheet.MonthFirst
	}
	var read []*job.Application
	for _, e := range entries {
		days := map[string]string{}
		for _, field := range dateFields {
			date := e.date(field)
			if day := date.In(order); !day.IsZero() {
				days[field] = Day(day)
			} else if date.Valid() {
				return nil, job.Errorf(job.InvalidArgument, "line %d: the date %q is ambiguous", e.line, e.values[field]).WithHint("Say which comes first with %s or %s.", message.Argument("dates", "dmy"), message.Argument("dates", "mdy"))
			}
		}
		if a, problem := e.application(days); problem == "" {
			read = append(read, a)
		} else {
			skip(e.line, problem)
		}
	}
	return read, nil
}

func readEntries(r io.Reader, skip func(line int, reason string)) (entries []entry, linkedIn bool, err error) {
	in, err := spreadsheet.Open(r)
	if err != nil {
		return nil, false, err
	}
	err = in.Tables(func(cells []string) int { return len(columnsOf(cells)) }, func(t *spreadsheet.Table) error {
		columns := columnsOf(t.Header)
		linkedIn = slices.Contains(t.Header, "Job Url") && slices.Contains(t.Header, "Company Name")
		return t.Each(func(row spreadsheet.Row) error {
			if row.Fault != "" {
				skip(row.Line, row.Fault)
				return nil
			}
			e := entry{line: row.Line, values: map[string]string{}, epoch1904: t.Epoch1904}
			for field, at := range columns {
				if !spreadsheet.Missing(row.Cells[at]) {
					e.values[field] = row.Cells[at]
				}
				if link := row.Links[at]; link != "" && (field == "url" || field == "title") {
					e.values["link"] = link
				}
			}
			if entries = append(entries, e); len(entries) > maxRows {
				return job.Errorf(job.TooLarge, "it has more than %s rows", job.Amount(maxRows)).WithHint("Read a file of postings with %s.", message.Do("import"))
			}
			return nil
		})
	})
	if missing, ok := errors.AsType[*spreadsheet.NoHeader](err); ok {
		err = job.Errorf(job.UnsupportedFormat, "it is no list of applications; its columns are: %s", cmp.Or(words.Clip(strings.Join(missing.Columns, ", "), 300), "none")).
			WithHint("A list needs the columns title and company, and one of status, application date and saved date.")
	}
	return entries, linkedIn, err
}

// columnsOf gives the position of each field in a header; nil if it is not the header of a list of applications.
func columnsOf(header []string) map[string]int {
	columns, ranks := map[string]int{}, map[string]int{}
	for i, cell := range header {
		meaning, _ := columnNames().Find(cell)
		if best, taken := ranks[meaning.Name]; meaning.Name != "" && (!taken || meaning.Rank < best) {
			columns[meaning.Name], ranks[meaning.Name] = i, meaning.Rank
		}
	}
	has := func(field string) bool { _, ok := columns[field]; return ok }
	if !has("title") || !has("company") || !has("stage") && !has("applied_on") && !has("saved_on") {
		return nil
	}
	return columns
}

func (e entry) application(days map[string]string) (a *job.Application, problem string) {
	a = &job.Application{URL: Link(cmp.Or(e.values["link"], e.values["url"])), FollowUp: days["follow_up_on"]}
	a.Title, a.Company = Name("title", e.values["title"]), Name("company", e.values["company"])
	status := e.values["stage"]
	// career-ops may write a date after the status.
	meaning, _ := stageNames().Find(strings.TrimRight(status, "0123456789-/ "))
	switch a.Stage = job.ApplicationStage(meaning.Name); {
	case a.Title == "":
		return nil, "the title is empty"
	case a.Stage == "ignored":
		return nil, fmt.Sprintf("its status is %q, so it is no application", status)
	case a.Stage == "" && status != "":
		return nil, fmt.Sprintf("the status %q is unknown; the nearest is %s", words.Clip(status, 40), words.Nearest(words.Clip(status, 40), job.ApplicationStages))
	case a.Stage == "" && e.values["applied_on"] != "":
		a.Stage = job.StageApplied
	case a.Stage == "":
		a.Stage = job.StageSaved
	}
	a.History = e.history(a.Stage, days)
	for text := range strings.SplitSeq(sanitize.Printable(e.values["notes"]), "\n") {
		note := job.Note{Text: text}
		if on, rest, dated := strings.Cut(text, ": "); dated && isDay(on) {
			note = job.Note{On: on, Text: rest}
		}
		AddNote(a, words.Clip(strings.TrimSpace(note.Text), MaxNote), note.On)
	}
	return a, ""
}

// history gives the stages that a row tells of, ending with its current one.
func (e entry) history(current job.ApplicationStage, days map[string]string) (history []job.StageChange) {
	for change := range strings.SplitSeq(e.values["history"], "; ") {
		if stage, on, _ := strings.Cut(change, " "); step(job.ApplicationStage(stage)) >= 0 && (on == "" || isDay(on)) {
			history = append(history, job.StageChange{Stage: job.ApplicationStage(stage), On: on})
		}
	}
	if history == nil {
		for _, stage := range []job.ApplicationStage{job.StageSaved, job.StageApplied} {
			if on := days[string(stage)+"_on"]; on != "" {
				history = append(history, job.StageChange{Stage: stage, On: on})
			}
		}
	}
	if len(history) == 0 || history[len(history)-1].Stage != current {
		history = append(history, job.StageChange{Stage: current, On: days["since"]})
	}
	return history
}

func isDay(text string) bool { return Day(spreadsheet.ParseDate(text, false).In("")) == text }

// Name cleans a title or a company as ingest does, since it may come from a posting.
func Name(field, raw string) string {
	text, _ := sanitize.Line(field, raw, maxName)
	return text
}

// Link gives the safe link in a cell, if it has one.
func Link(cell string) string { return sanitize.Link(spreadsheet.Link(cell)) }

// WriteCSV writes one row an application, with its whole history. Read reads it back.
func WriteCSV(w io.Writer, applications []*job.Application) error {
	rows := [][]string{{"title", "company", "stage", "since", "applied_on", "follow_up_on", "history", "notes", "url", "job_id"}}
	for _, a := range applications {
		var applied string
		var history, notes []string
		for _, change := range a.History {
			if history = append(history, strings.TrimSpace(string(change.Stage)+" "+change.On)); change.Stage == job.StageApplied {
				applied = cmp.Or(applied, change.On)
			}
		}
		for _, note := range a.Notes {
			notes = append(notes, strings.TrimPrefix(note.On+": "+note.Text, ": "))
		}
		row := []string{a.Title, a.Company, string(a.Stage), a.Since, applied, a.FollowUp, strings.Join(history, "; "), strings.Join(notes, "\n"), a.URL, a.JobID}
		for i, cell := range row {
			row[i] = sanitize.Cell(cell)
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}
