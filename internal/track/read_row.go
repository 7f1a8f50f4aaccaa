package track

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/sanitize"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/words"
)

var dateFields = []string{"applied_on", "saved_on", "since", "follow_up_on"}

// listRow is one row of a list, by field.
type listRow struct {
	line         int
	values, days map[string]string
	// hyperlink is that of a workbook's title or link cell.
	hyperlink string
	// ours marks a row of our own export, whose cells mean just what they say: "N/A" is a company, and no follow-up is none.
	ours      bool
	epoch1904 bool
	// unread says which cells could not be read.
	unread []message.Message
}

func newListRow(cells spreadsheet.Row, columns map[string]int, ours, epoch1904 bool) *listRow {
	row := &listRow{line: cells.Line, values: map[string]string{}, days: map[string]string{}, ours: ours, epoch1904: epoch1904}
	for field, at := range columns {
		if ours || !spreadsheet.Missing(cells.Cells[at]) {
			row.values[field] = cells.Cells[at]
		}
	}
	for _, field := range []string{"url", "title"} {
		if at, ok := columns[field]; ok {
			row.hyperlink = cmp.Or(row.hyperlink, cells.Links[at])
		}
	}
	return row
}

func (r *listRow) date(field string) spreadsheet.Date {
	return spreadsheet.ParseDate(r.values[field], r.epoch1904)
}

func (r *listRow) readDays(order spreadsheet.DateOrder, zone *time.Location) error {
	for _, field := range dateFields {
		cell := r.values[field]
		r.days[field] = dayOf(r.date(field), order)
		_, yesOrNo := spreadsheet.Bool(cell)
		switch {
		case r.days[field] != "" || cell == "" || yesOrNo:
		case r.date(field).Valid():
			return job.Errorf(job.InvalidArgument, "line %d: the date %q is ambiguous", r.line, cell).
				WithHint("Say which comes first with %s or %s.", message.Argument("dates", "dmy"), message.Argument("dates", "mdy"))
		default:
			r.unread = append(r.unread, message.New("%q is not a date, so that day is unknown", words.Clip(cell, 40)))
		}
	}
	return nil
}

// application gives nil, and the reason, for a row that is none.
func (r *listRow) application(m mapping, now time.Time) (*job.Application, message.Message) {
	a := &job.Application{
		ID: r.values["application_id"], JobID: r.values["job_id"],
		Title: Name("title", r.values["title"]), Company: Name("company", r.values["company"]),
		URL: Link(cmp.Or(r.hyperlink, r.values["url"])), Stage: m.stage(r.values["stage"]), FollowUp: r.days["follow_up_on"],
	}
	status := words.Clip(r.values["stage"], 40)
	applied, yesOrNo := spreadsheet.Bool(r.values["applied_on"])
	switch {
	case a.Title == "":
		return nil, message.New("the title is empty")
	case a.Stage == notAnApplication:
		return nil, message.New("its status is %q, so it is not an application", status)
	case a.Stage == "" && status != "":
		return nil, message.New("the status %q is not understood; give its stage with %s", status, message.Argument("map", status+"=STAGE"))
	case a.Stage == "" && (applied || !yesOrNo && r.values["applied_on"] != ""):
		a.Stage = job.StageApplied
	case a.Stage == "":
		a.Stage = job.StageSaved
	}
	if r.ours {
		a.FollowUp = cmp.Or(a.FollowUp, NoFollowUp)
		a.FollowUpChosen, _ = spreadsheet.Bool(r.values["follow_up_chosen"])
	} else {
		// Another program's ids are not ours.
		a.ID = ""
		a.JobID = ""
	}
	a.History = r.history(a.Stage)
	a.Notes = r.notes()
	a.Contacts = r.contacts()
	a.Interviews = r.interviews(now)
	return a, message.Message{}
}

// history gives the stages that a row tells of, ending with its current one.
func (r *listRow) history(current job.ApplicationStage) (history []job.StageChange) {
	for change := range strings.SplitSeq(r.values["history"], ";") {
		name, on, _ := strings.Cut(strings.TrimSpace(change), " ")
		stage := job.ApplicationStage(strings.ToLower(name))
		if slices.Contains(job.ApplicationStages, stage) && (on == "" || isDay(on)) {
			history = append(history, job.StageChange{Stage: stage, On: on})
		}
	}
	if history == nil {
		for _, stage := range []job.ApplicationStage{job.StageSaved, job.StageApplied} {
			if on := r.days[string(stage)+"_on"]; on != "" {
				history = append(history, job.StageChange{Stage: stage, On: on})
			}
		}
	}
	if len(history) == 0 || history[len(history)-1].Stage != current {
		history = append(history, job.StageChange{Stage: current, On: r.days["since"]})
	}
	return history
}

// notes splits a cell into notes. A line that starts with a day starts one. In our export so does any line that is not indented.
func (r *listRow) notes() (notes []job.Note) {
	for line := range strings.SplitSeq(sanitize.Printable(r.values["notes"]), "\n") {
		on, text, dated := strings.Cut(line, ": ")
		rest, indented := strings.CutPrefix(line, noteIndent)
		switch {
		case dated && isDay(on):
			notes = append(notes, job.Note{On: on, Text: text})
		case len(notes) == 0 || r.ours && !indented:
			notes = append(notes, job.Note{Text: line})
		case r.ours:
			notes[len(notes)-1].Text += "\n" + rest
		default:
			notes[len(notes)-1].Text += "\n" + line
		}
	}
	for i := range notes {
		notes[i].Text = cleanNote(notes[i].Text)
	}
	return slices.DeleteFunc(notes, func(n job.Note) bool { return n.Text == "" })
}

func (r *listRow) contacts() (contacts []job.Contact) {
	for _, record := range unpackRecords(r.values["contacts"]) {
		c := job.Contact{Name: record[0], Role: record[1], Email: record[2], Phone: record[3]}
		if err := checkContact(&c); err != nil {
			r.unread = append(r.unread, job.AsError(err).Message)
			continue
		}
		contacts = append(contacts, c)
	}
	return contacts
}

func (r *listRow) interviews(now time.Time) (interviews []job.Interview) {
	for _, record := range unpackRecords(r.values["interviews"]) {
		at, err := ParseTime(record[0], now)
		minutes, _ := strconv.Atoi(record[1])
		interview := job.Interview{At: at, Minutes: cmp.Or(minutes, usualInterviewMinutes), With: record[2], Where: record[3]}
		if err := cmp.Or(err, checkInterview(&interview)); err != nil {
			r.unread = append(r.unread, job.AsError(err).Message)
			continue
		}
		interviews = append(interviews, interview)
	}
	return interviews
}
