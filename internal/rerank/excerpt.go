package rerank

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/match"
)

const (
	// tableShare is the most of a job's room, in percent, that its requirements take when it has duties too.
	tableShare = 80
	// leastLine is the fewest tokens that a line is cut to.
	leastLine = 14
)

// statusSigns open the rows of a fit table. readInstructions explains them.
var statusSigns = map[match.Status]string{match.Met: "+", match.Partly: "~", match.NotShown: "?", match.NotMet: "-"}

// digest is what a model reads of a job, in limit tokens: its fit table, then as much of the rest of its text as fits.
// The table holds no word of the person's resume.
func digest(table []match.Row, description string, limit int) string {
	text := fitTable(table, limit*tableShare/100)
	return joinSet([]string{text, excerpt(description, table, limit-llm.Count(text)-1)}, "\n")
}

// fitTable writes requirements with their status: core ones first, then the other musts, then the wishes.
func fitTable(table []match.Row, limit int) string {
	importance := func(row match.Row) int { return slices.Index([]bool{row.Core, row.Must, true}, true) }
	table = slices.SortedStableFunc(slices.Values(table), func(a, b match.Row) int { return cmp.Compare(importance(a), importance(b)) })
	lines := make([]string, len(table))
	for i, row := range table {
		lines[i] = statusSigns[row.Status] + " " + row.Text
		if !row.Must {
			lines[i] = statusSigns[row.Status] + " nice: " + row.Text
		}
	}
	return fitLines(lines, limit)
}

// excerpt gives the lines of a description that tell most of the work and are not in the table: requirements,
// then duties, then what stands under no known heading. Benefits and the employer's own story go.
func excerpt(description string, table []match.Row, limit int) string {
	order := []document.Section{document.Required, document.Duties, document.Preferred, ""}
	if len(table) > 0 {
		order = []document.Section{document.Duties, ""}
	}
	outline := document.ReadPosting(description)
	var lines []string
	for _, section := range order {
		for _, line := range outline.Lines {
			inTable := slices.ContainsFunc(table, func(row match.Row) bool { return strings.Contains(line.Text, row.Text) })
			if line.Section == section && !line.IsHeading && !inTable {
				lines = append(lines, line.Text)
			}
		}
	}
	if len(lines) == 0 && len(table) == 0 {
		return llm.Clip(description, limit)
	}
	return fitLines(lines, limit)
}

// fitLines gives the first lines that fit in limit tokens. A long line is cut, so that it does not crowd out the rest.
func fitLines(lines []string, limit int) string {
	const fewestLines = 8
	var kept []string
	for i, line := range lines {
		line = llm.Clip(line, max(leastLine, limit/min(len(lines)-i, max(fewestLines-i, 3))-1))
		limit -= llm.Count(line) + 1
		if limit < 0 {
			break
		}
		kept = append(kept, line)
	}
	return strings.Join(kept, "\n")
}

// quotable is all of a job that a model may have been shown.
func quotable(j *job.Job, description string) string {
	return j.Title + "\n" + j.Company + "\n" + j.Location + "\n" + heading(j) + "\n" + description
}
