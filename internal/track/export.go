package track

import (
	"cmp"
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
)

// noteIndent starts each line of a note but its first, in a cell that holds several notes.
const noteIndent = "  "

var exportHeader = []string{
	"title", "company", "stage", "since", "applied_on", "follow_up_on", "history", "notes", "url", "job_id",
	"follow_up_chosen", "contacts", "interviews", "application_id",
}

// WriteCSV writes one row an application, with every entry but its documents. Read reads it back.
func WriteCSV(w io.Writer, applications []*job.Application) error {
	rows := [][]string{exportHeader}
	for _, a := range applications {
		row := exportRow(a)
		for i, cell := range row {
			row[i] = sanitize.Cell(cell)
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func exportRow(a *job.Application) []string {
	var applied, chosen string
	var history, notes []string
	var contacts, interviews [][]string
	for _, change := range a.History {
		history = append(history, strings.TrimSpace(string(change.Stage)+" "+change.On))
		if change.Stage == job.StageApplied {
			applied = cmp.Or(applied, change.On)
		}
	}
	for _, note := range a.Notes {
		text := strings.ReplaceAll(note.Text, "\n", "\n"+noteIndent)
		if note.On != "" {
			text = note.On + ": " + text
		}
		notes = append(notes, text)
	}
	for _, c := range a.Contacts {
		contacts = append(contacts, []string{c.Name, c.Role, c.Email, c.Phone})
	}
	for _, interview := range a.Interviews {
		interviews = append(interviews, []string{interview.At, strconv.Itoa(interview.Minutes), interview.With, interview.Where})
	}
	if a.FollowUpChosen {
		chosen = "yes"
	}
	return []string{
		a.Title, a.Company, string(a.Stage), a.Since, applied, a.FollowUp, strings.Join(history, "; "), strings.Join(notes, "\n"),
		a.URL, a.JobID, chosen, packRecords(contacts), packRecords(interviews), a.ID,
	}
}

// recordSeparator stands between the four fields of a contact or an interview, each of which takes a line of its cell.
const recordSeparator = '|'

func packRecords(records [][]string) string {
	var cell strings.Builder
	w := csv.NewWriter(&cell)
	w.Comma = recordSeparator
	_ = w.WriteAll(records) // A strings.Builder takes everything.
	return strings.TrimSpace(cell.String())
}

// unpackRecords reverses packRecords. A line that is only a name gives a record with the other fields empty.
func unpackRecords(cell string) (records [][4]string) {
	r := csv.NewReader(strings.NewReader(cell))
	r.Comma = recordSeparator
	r.FieldsPerRecord = -1
	r.LazyQuotes = true
	lines, _ := r.ReadAll() // With these settings, any text is valid.
	for _, line := range lines {
		var record [4]string
		copy(record[:], line)
		records = append(records, record)
	}
	return records
}
