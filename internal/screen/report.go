package screen

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
)

// Report is a ranking as it is shown and exported.
type Report struct {
	ReviewID     string        `json:"review_id"`
	Title        string        `json:"title"`
	Folder       string        `json:"folder" jsonschema:"Where the files' paths start"`
	Summary      string        `json:"summary"`
	Requirements []Requirement `json:"requirements"`
	Assessed     int           `json:"assessed"`
	Results      []*Candidate  `json:"results"`
	NotAssessed  []Unread      `json:"not_assessed"`
	// NotAssessedCount is more than the list holds when a reply had to be cut.
	NotAssessedCount int `json:"not_assessed_count"`
}

// Markdown writes the report as a document.
func (r Report) Markdown() string {
	var b strings.Builder
	safe := sanitize.Markdown
	fmt.Fprintf(&b, "# Screening: %s\n\n%s\n\n| Rank | Candidate | Score | Requirements | Decision |\n|---|---|---|---|---|\n", safe(r.Title), safe(r.Summary))
	for _, c := range r.Results {
		fmt.Fprintf(&b, "| %d | %s | %.0f | %s | %s |\n", c.Rank, safe(c.Name), c.Score, safe(c.Summary), c.Decision)
	}
	for _, c := range r.Results {
		fmt.Fprintf(&b, "\n## %d. %s\n\n%s\n", c.Rank, safe(c.Name), safe(strings.Join(append([]string{c.File}, c.Also...), ", ")))
		if c.Note != "" {
			fmt.Fprintf(&b, "\nNote: %s\n", safe(c.Note))
		}
		if c.Opinion != nil {
			fmt.Fprintf(&b, "\nThe model gives %.0f: %s\n", c.Opinion.Score, safe(c.Opinion.Reason))
		}
		if findings := c.FindingList(); findings != "" {
			fmt.Fprintf(&b, "\nLeft out of the file: %s\n", safe(findings))
		}
		for i, check := range c.Checks {
			if i == 0 {
				b.WriteString("\n| Requirement | Need | Status | Evidence |\n|---|---|---|---|\n")
			}
			fmt.Fprintf(&b, "| %s | %s | %s | %s |\n", safe(check.Requirement), strings.ReplaceAll(string(check.Need), "_", " "), check.Status.Words(), safe(check.Grounds()))
		}
	}
	for i, unread := range r.NotAssessed {
		if i == 0 {
			b.WriteString("\n## Not assessed\n\n")
		}
		fmt.Fprintf(&b, "- %s\n", safe(unread.String()))
	}
	return b.String()
}

// CSV writes the report as one row a file, with two columns for each requirement.
func (r Report) CSV() string {
	header := []string{"rank", "name", "file", "score", "title", "years_experience", "decision", "note", "summary", "findings"}
	for _, requirement := range r.Requirements {
		header = append(header, requirement.Text+" ("+string(requirement.Need)+")", requirement.Text+" (evidence)")
	}
	rows := [][]string{header}
	for _, c := range r.Results {
		row := []string{strconv.Itoa(c.Rank), c.Name, c.File, fmt.Sprint(c.Score), c.Title, fmt.Sprint(c.Years), string(c.Decision), c.Note, c.Summary, c.FindingList()}
		for _, check := range c.Checks {
			row = append(row, string(check.Status), check.Grounds())
		}
		rows = append(rows, row)
	}
	for _, unread := range r.NotAssessed {
		row := make([]string, len(header))
		row[2], row[8] = unread.File, "not assessed: "+unread.Cause
		rows = append(rows, row)
	}
	for _, row := range rows {
		for i := range row {
			row[i] = sanitize.Cell(row[i])
		}
	}
	var b strings.Builder
	_ = csv.NewWriter(&b).WriteAll(rows) // a Builder cannot fail
	return b.String()
}

// Grounds is the evidence in quotation marks, and the note.
func (c Check) Grounds() string {
	switch {
	case c.Evidence == "":
		return c.Note
	case c.Note == "":
		return "“" + c.Evidence + "”"
	}
	return "“" + c.Evidence + "” (" + c.Note + ")"
}

// FindingList names what was left out of the candidate's file. Links are no cause for concern in a resume.
func (c *Candidate) FindingList() string {
	var names []string
	for _, f := range c.Findings {
		if f.Kind != job.FindingURL {
			names = append(names, fmt.Sprintf("%s (%d)", strings.ReplaceAll(string(f.Kind), "_", " "), f.Count))
		}
	}
	return strings.Join(names, ", ")
}

func (u Unread) String() string {
	if strings.Contains(u.Cause, u.File) {
		return u.Cause
	}
	return u.File + ": " + u.Cause
}
