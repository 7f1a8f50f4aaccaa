package rank

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/sanitize"
)

// Format is a kind of document that a shortlist can be written as.
type Format string

// The formats.
const (
	Markdown Format = "markdown"
	JSON     Format = "json"
	CSV      Format = "csv"
)

// Formats lists every Format.
var Formats = []Format{Markdown, JSON, CSV}

// Export writes a shortlist as a document in which the postings' words stay text.
func Export(rows []Result, format Format) (string, error) {
	var b strings.Builder
	var err error
	switch format {
	case JSON:
		err = exportJSON(&b, rows)
	case CSV:
		err = exportCSV(&b, rows)
	case Markdown:
		exportMarkdown(&b, rows)
	}
	return b.String(), err
}

func exportJSON(b *strings.Builder, rows []Result) error {
	filled := make([]Result, len(rows))
	for i, row := range rows {
		row.Reasons = append([]message.Message{}, row.Reasons...)
		row.Tradeoffs = append([]message.Message{}, row.Tradeoffs...)
		row.Also = append([]string{}, row.Also...)
		filled[i] = row
	}
	encoder := json.NewEncoder(b)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(map[string][]Result{"results": filled})
}

func exportCSV(b *strings.Builder, rows []Result) error {
	table := [][]string{{
		"rank", "score", "id", "title", "company", "location", "workplace", "seniority", "salary_min", "salary_max", "salary_currency",
		"salary_period", "posted_at", "url", "via", "reasons", "tradeoffs", "application", "dropped_by", "verdict",
	}}
	amount := func(value float64) string {
		if value == 0 {
			return ""
		}
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	for i, row := range rows {
		var pay job.Pay
		if row.Salary != nil {
			pay = *row.Salary
		}
		cells := []string{
			strconv.Itoa(i + 1), strconv.FormatFloat(row.Score, 'f', 1, 64), row.ID, row.Title, row.Company, row.Location, string(row.Workplace),
			string(row.Seniority), amount(pay.Min), amount(pay.Max), pay.Currency, string(pay.Period), row.PostedAt, row.URL, row.Via,
			joined(row.Reasons), joined(row.Tradeoffs), row.Application, row.dropText(), string(row.Verdict),
		}
		for c, cell := range cells {
			cells[c] = sanitize.Cell(cell)
		}
		table = append(table, cells)
	}
	return csv.NewWriter(b).WriteAll(table)
}

// linkEscapes keeps a URL inside the parentheses of a Markdown link.
var linkEscapes = strings.NewReplacer("(", "%28", ")", "%29", "<", "%3C", ">", "%3E", " ", "%20", `\`, "%5C")

func exportMarkdown(b *strings.Builder, rows []Result) {
	b.WriteString("# Shortlist\n")
	if len(rows) == 0 {
		b.WriteString("\nNo job passed the gates.\n")
	}
	for i, row := range rows {
		title := sanitize.Markdown(row.Title)
		if row.URL != "" {
			title = "[" + title + "](" + linkEscapes.Replace(row.URL) + ")"
		}
		fmt.Fprintf(b, "\n## %d. %s\n\n- **Score:** %.0f of 100 (job `%s`)\n", i+1, title, row.Score, row.ID)
		pay := ""
		if row.Salary != nil {
			pay = row.Salary.String()
		}
		for _, line := range [][2]string{
			{"Verdict", string(row.Verdict)}, {"Company", row.Company}, {"Place", row.Location}, {"Workplace", string(row.Workplace)}, {"Pay", pay},
			{"Why", joined(row.Reasons)}, {"Tradeoffs", joined(row.Tradeoffs)},
			{"Dropped by", row.dropText()}, {"Application", row.Application}, {"Via", row.Via},
		} {
			if line[1] != "" {
				fmt.Fprintf(b, "- **%s:** %s\n", line[0], sanitize.Markdown(line[1]))
			}
		}
	}
}

func (r *Result) dropText() string {
	if r.DroppedBy == nil {
		return ""
	}
	return string(r.DroppedBy.Gate) + ": " + r.DroppedBy.Why.String()
}

func joined(messages []message.Message) string { return message.Join("; ", messages...).String() }
