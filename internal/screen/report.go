package screen

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"

	"jobsift/internal/message"
	"jobsift/internal/sanitize"
)

// Report is a ranking as it is shown and exported.
type Report struct {
	ReviewID     string               `json:"review_id"`
	Title        string               `json:"title"`
	Folder       string               `json:"folder" jsonschema:"Where the files' paths start"`
	Summary      message.Message      `json:"summary"`
	Requirements []RequirementSummary `json:"requirements"`
	Assessed     int                  `json:"assessed"`
	Results      []*Candidate         `json:"results"`
	NotAssessed  []Unread             `json:"not_assessed"`
	// NotAssessedCount is more than the list holds when a reply had to be cut.
	NotAssessedCount int `json:"not_assessed_count"`
}

// Report gives a ranking's report with some of its candidates.
func (v *Review) Report(r *Ranking, rows []*Candidate) Report {
	return Report{
		ReviewID: v.ID, Title: r.Job.Title, Folder: v.Folder, Summary: r.Summary(), Requirements: r.Requirements(),
		Assessed: len(r.Candidates), Results: rows, NotAssessed: r.Pool.Unread, NotAssessedCount: len(r.Pool.Unread),
	}
}

// Markdown writes the report as a document.
func (r Report) Markdown() string {
	var b strings.Builder
	safe := sanitize.Markdown
	fmt.Fprintf(&b, "# Screening: %s\n\n%s\n\n", safe(r.Title), safe(r.Summary.String()))
	b.WriteString("| Rank | Candidate | Score | Verdict | Requirements | Decision |\n|---|---|---|---|---|---|\n")
	for _, c := range r.Results {
		fmt.Fprintf(&b, "| %d | %s | %.0f | %s | %s | %s |\n", c.Rank, safe(c.Name), c.Score, c.Verdict, safe(c.Summary.String()), c.Decision)
	}
	for _, c := range r.Results {
		c.writeMarkdown(&b)
	}
	if len(r.NotAssessed) > 0 {
		b.WriteString("\n## Not assessed\n\n")
	}
	for _, unread := range r.NotAssessed {
		fmt.Fprintf(&b, "- %s\n", safe(unread.String()))
	}
	return b.String()
}

func (c *Candidate) writeMarkdown(b *strings.Builder) {
	safe := sanitize.Markdown
	fmt.Fprintf(b, "\n## %d. %s\n\n%s\n", c.Rank, safe(c.Name), safe(strings.Join(append([]string{c.File}, c.Also...), ", ")))
	if c.Note != "" {
		fmt.Fprintf(b, "\nNote: %s\n", safe(c.Note))
	}
	if c.Opinion != nil {
		fmt.Fprintf(b, "\nThe model gives %.0f: %s\n", c.Opinion.Score, safe(c.Opinion.Reason))
	}
	if findings := c.FindingList(); findings != "" {
		fmt.Fprintf(b, "\nLeft out of the file: %s\n", safe(findings))
	}
	if len(c.Checks) > 0 {
		b.WriteString("\n| Requirement | Need | Status | Evidence |\n|---|---|---|---|\n")
	}
	for _, check := range c.Checks {
		need := strings.ReplaceAll(string(check.Need), "_", " ")
		fmt.Fprintf(b, "| %s | %s | %s | %s |\n", safe(check.Requirement), need, check.StatusWords(), safe(check.Grounds()))
	}
}

// CSV writes the report as one row a file, with two columns for each requirement.
func (r Report) CSV() string {
	const fileColumn, summaryColumn = 2, 8
	header := []string{"rank", "name", "file", "score", "title", "years_experience", "decision", "note", "summary", "findings"}
	for _, requirement := range r.Requirements {
		header = append(header, requirement.Text+" ("+string(requirement.Need)+")", requirement.Text+" (evidence)")
	}
	header = append(header, "verdict", "knocked_out")
	rows := [][]string{header}
	for _, c := range r.Results {
		row := []string{
			strconv.Itoa(c.Rank), c.Name, c.File, fmt.Sprint(c.Score), c.Title, fmt.Sprint(c.Years),
			string(c.Decision), c.Note, c.Summary.String(), c.FindingList(),
		}
		for _, check := range c.Checks {
			row = append(row, string(check.Status), check.Grounds())
		}
		rows = append(rows, append(row, string(c.Verdict), listOf(c.KnockedOut)))
	}
	for _, unread := range r.NotAssessed {
		row := make([]string, len(header))
		row[fileColumn] = unread.File
		row[summaryColumn] = "not assessed: " + unread.Cause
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
