package source

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
)

const (
	// pasteHeading is how many lines of a pasted posting may hold its title, company and place.
	pasteHeading = 6
	// longestName is the most bytes of a line that is a name and not yet a sentence.
	longestName = 120
)

// Pasted reads one posting from plain text. Labelled lines ("Company: Acme") count first; else the title is the
// first line, and the company and place are looked for just below it. isPlace tells the two apart.
// What given holds stands, and the whole text is the description.
func Pasted(text string, given job.Record, isPlace func(string) bool) job.Record {
	var labelled row
	var heading []string
	var m mapping
	for line := range strings.Lines(text) {
		line = strings.Trim(line, "#*_ \t\r\n")
		label, value, _ := strings.Cut(line, ":")
		c, value := m.understand(label), strings.Trim(value, "*_ \t")
		switch {
		case strings.HasPrefix(line, "http") && !strings.Contains(line, " ") && len(heading) < pasteHeading:
			given.URL = cmp.Or(given.URL, line)
		case c.field != noField && value != "" && len(value) <= 2*longestName:
			if labelled.from[c.field] == nil {
				labelled.set(&c, value)
			}
		case line != "" && len(heading) < pasteHeading && !strings.HasSuffix(line, " logo") && !slices.Contains(pageControls, strings.ToLower(line)):
			heading = append(heading, line)
		}
	}
	record := given
	record.Description = text
	record.Title, record.Company = cmp.Or(given.Title, labelled.values[titleField]), cmp.Or(given.Company, labelled.values[companyField])
	record.URL = cmp.Or(given.URL, spreadsheet.Link(labelled.values[urlField]))
	record.Workplace, record.EmploymentType = labelled.values[workplaceField], labelled.values[employmentField]
	record.PostedAt = spreadsheet.ParseDate(labelled.values[postedField], false).In("")
	if record.Locations == nil {
		record.Locations, _ = labelled.places()
	}
	readHeading(&record, heading, isPlace)
	return record
}

// pageControls are the buttons that come along when a page is copied.
var pageControls = []string{"share", "save", "apply", "apply now", "easy apply", "show more options", "back to jobs"}

// readHeading fills in what the labels left open from the first lines, up to the first sentence or section.
func readHeading(record *job.Record, heading []string, isPlace func(string) bool) {
	var parts []string
	for _, line := range heading {
		meaning, _ := aliases().Find(line)
		sentence := strings.Count(line, " ") > 4 && strings.ContainsAny(line[len(line)-1:], ".!?")
		section := meaning.Name != "" && meaning.Name != Fields[remoteField]
		if section || sentence || strings.HasSuffix(line, ":") || len(line) > longestName && !strings.Contains(line, "·") {
			break
		}
		parts = append(parts, strings.FieldsFunc(line, func(r rune) bool { return r == '·' || r == '•' || r == '|' })...)
	}
	for i, part := range parts {
		part = strings.TrimSpace(part)
		title, company, at := strings.Cut(part, " at ")
		switch {
		case record.Title == "" && at:
			record.Title, record.Company = title, cmp.Or(record.Company, company)
		case record.Title == "":
			record.Title = part
		case strings.EqualFold(part, record.Title) || strings.EqualFold(part, record.Company):
		case isPlace(part):
			if record.Locations == nil {
				record.Locations = []string{part}
			}
		case i == 1 && record.Company == "" && strings.Count(part, " ") < 6 && !strings.ContainsAny(part, "$€£:") && !strings.HasPrefix(part, "-"):
			record.Company = strings.TrimPrefix(part, "at ")
		}
	}
}
