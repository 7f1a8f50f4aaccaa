package source

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/spreadsheet"
)

// PastedSource is the source of the postings that a person pastes.
const PastedSource = "pasted"

const (
	// pasteHeading is how many lines of a pasted posting may hold its title, company and place.
	pasteHeading = 6
	// longestName is the most bytes of a line that is a name and not yet a sentence.
	longestName = 120
)

var (
	pageButtons = spreadsheet.NamesOf("button")
	logoWords   = spreadsheet.NamesOf("logo")
)

// Lines tells what a short line is. This package knows neither places nor occupations.
type Lines struct{ IsPlace, IsTitle func(line string) bool }

// Pasted reads one posting from plain text. Labelled lines ("Company: Acme") count first; else the title, the company
// and the place are looked for in the first lines. What given holds stands, and the whole text is the description.
func Pasted(text string, given job.Record, lines Lines) job.Record {
	var labelled row
	var heading []string
	var m mapping
	pictured := ""
	for line := range strings.Lines(text) {
		line = strings.Trim(line, "#*_ \t\r\n")
		label, value, _ := strings.Cut(line, ":")
		value = strings.Trim(value, "*_ \t")
		var c column
		if value != "" && len(value) <= 2*longestName {
			c = m.understand(label)
		}
		lastWord := strings.LastIndexByte(line, ' ')
		switch {
		case strings.HasPrefix(line, "http") && lastWord < 0 && len(heading) < pasteHeading:
			given.URL = cmp.Or(given.URL, line)
		case c.field != noField && !c.unsure:
			if labelled.from[c.field] == nil {
				labelled.set(&c, value)
			}
		case line == "" || len(heading) == pasteHeading || pageButtons().Has(line):
		case lastWord > 0 && len(heading) == 0 && logoWords().Has(line[lastWord:]):
			pictured = line[:lastWord]
		default:
			heading = append(heading, line)
		}
	}
	record := given
	record.Description = text
	record.Title = cmp.Or(given.Title, labelled.values[titleField])
	record.Company = cmp.Or(given.Company, labelled.values[companyField], pictured)
	record.URL = cmp.Or(given.URL, spreadsheet.Link(labelled.values[urlField]))
	record.Workplace = labelled.values[workplaceField]
	record.EmploymentType = labelled.values[employmentField]
	record.PostedAt = spreadsheet.ParseDate(labelled.values[postedField], false).In("")
	record.ClosesAt = spreadsheet.ParseDate(labelled.values[closesField], false).In("")
	if record.Locations == nil {
		record.Locations, _ = labelled.places()
	}
	readHeading(&record, headingParts(heading), lines)
	return record
}

// headingParts splits the first lines, up to the first sentence or section, at the marks that pages put between facts.
func headingParts(heading []string) (parts []string) {
	for _, line := range heading {
		meaning, _ := headers().Find(line)
		sentence := strings.Count(line, " ") > 4 && strings.ContainsAny(line[len(line)-1:], ".!?")
		section := meaning.Name != "" && meaning.Name != Fields[remoteField]
		if section || sentence || strings.HasSuffix(line, ":") || len(line) > longestName && !strings.Contains(line, "·") {
			break
		}
		for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == '·' || r == '•' || r == '|' }) {
			// Indeed and Glassdoor put the employer's rating on a line of its own.
			if strings.Trim(part, " 0123456789.,★☆") != "" {
				parts = append(parts, strings.TrimSpace(part))
			}
		}
	}
	return parts
}

// readHeading fills in what the labels left open. The title is the first part, unless a later one is a job title and it is not.
func readHeading(record *job.Record, parts []string, lines Lines) {
	parts = slices.DeleteFunc(parts, func(part string) bool { return strings.EqualFold(part, record.Company) })
	if len(parts) == 0 {
		return
	}
	at := slices.IndexFunc(parts, func(part string) bool { return strings.EqualFold(part, record.Title) })
	if record.Title == "" {
		at = max(0, slices.IndexFunc(parts[:min(len(parts), 3)], lines.IsTitle))
		if at > 0 && !isName(parts[0]) {
			at = 0
		}
		title, company := cutEmployer(parts[at])
		record.Title = title
		record.Company = cmp.Or(record.Company, company)
	}
	for i, part := range parts {
		switch {
		case i == at:
		case lines.IsPlace(part):
			if record.Locations == nil {
				record.Locations = []string{part}
			}
		case record.Company == "" && (i < at || i == max(at, 0)+1) && isName(part):
			record.Company = part
			if before, company := cutEmployer(" " + part); before == "" {
				record.Company = company
			}
		}
	}
}

func isName(part string) bool {
	return strings.Count(part, " ") < 6 && !strings.ContainsAny(part, "$€£:") && !strings.HasPrefix(part, "-")
}

// cutEmployer splits "Cook at Crumb".
func cutEmployer(line string) (title, company string) {
	for _, entry := range spreadsheet.Vocabulary.Entries(language.Any) {
		if entry.Kind != "at" {
			continue
		}
		if title, company, found := strings.Cut(line, " "+entry.Phrase+" "); found {
			return title, company
		}
	}
	return line, ""
}
