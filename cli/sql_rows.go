package cli

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/sanitize"
	"jobsift/internal/sqlsandbox"
)

// rowPrinter prints a query's rows batch by batch as they arrive, so that none stays in memory.
type rowPrinter struct {
	s     *session
	out   *bufio.Writer
	asCSV bool
	// rows counts those printed so far; started says that the header is out.
	rows    int
	started bool
	// widths are those of the table's columns, as its first batch set them.
	widths []int
}

func (p *rowPrinter) print(columns []string, rows [][]sqlsandbox.Value) error {
	switch {
	case p.s.json:
		p.printJSON(columns, rows)
	case p.asCSV:
		p.printCSV(columns, rows)
	case len(rows) > 0:
		p.printTable(columns, rows)
	}
	p.started = true
	p.rows += len(rows)
	return p.out.Flush() // it gives the first error of any write
}

func (p *rowPrinter) printJSON(columns []string, rows [][]sqlsandbox.Value) {
	if !p.started {
		names, _ := json.Marshal(columns) // strings always encode
		_, _ = fmt.Fprintf(p.out, "{\n  \"columns\": %s,\n  \"rows\": [", names)
		p.s.printed = true
	}
	for i, row := range rows {
		if p.rows+i > 0 {
			_ = p.out.WriteByte(',')
		}
		values := make([]string, len(row))
		for k, value := range row {
			values[k] = string(value)
		}
		_, _ = fmt.Fprintf(p.out, "\n    [%s]", strings.Join(values, ", "))
	}
}

// endJSON closes the list of rows, and then the object.
func (p *rowPrinter) endJSON(rest sqlEnd) error {
	fields, err := json.MarshalIndent(rest, "", "  ")
	if err != nil {
		return err
	}
	end := "\n}"
	if string(fields) != "{}" {
		end = "," + string(fields[1:])
	}
	_, _ = fmt.Fprintf(p.out, "\n  ]%s\n", end)
	return p.out.Flush()
}

// sqlEnd is what follows the rows in JSON. A query that fails after its first rows ends with the error.
type sqlEnd struct {
	app.More
	Error *job.Error `json:"error,omitempty"`
}

func (p *rowPrinter) printCSV(columns []string, rows [][]sqlsandbox.Value) {
	table := csv.NewWriter(p.out)
	if !p.started {
		_ = table.Write(columns)
	}
	_ = table.WriteAll(textsOf(rows, sanitize.Cell))
}

// printTable gives a terminal one fitted table for each batch. Elsewhere the table is one, and nothing is cut.
func (p *rowPrinter) printTable(columns []string, rows [][]sqlsandbox.Value) {
	oneLine := strings.NewReplacer("\n", " ", "\t", " ")
	clean := func(text string) string { return oneLine.Replace(sanitize.Printable(text)) }
	texts := textsOf(rows, clean)
	header := make([]string, len(columns))
	for i, name := range columns {
		header[i] = clean(name)
	}
	if p.s.style.width > 0 {
		v := &view{style: p.s.style}
		v.table(header, texts)
		_, _ = p.out.Write(v.out.Bytes())
		return
	}
	if p.widths == nil {
		texts = append([][]string{header}, texts...)
		p.widths = columnWidths(texts)
	}
	for _, row := range texts {
		for i := range row {
			row[i] = pad(row[i], p.widths[i])
		}
		_, _ = fmt.Fprintln(p.out, strings.TrimRight(strings.Join(row, "  "), " "))
	}
}

func columnWidths(rows [][]string) []int {
	const widestPadding = 200
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], min(ansi.StringWidth(cell), widestPadding))
		}
	}
	return widths
}

// textsOf gives each value for a person, and passes those that are text through clean.
func textsOf(rows [][]sqlsandbox.Value, clean func(string) string) [][]string {
	texts := make([][]string, len(rows))
	for i, row := range rows {
		for _, value := range row {
			text, isText := value.Text()
			if isText {
				text = clean(text)
			}
			texts[i] = append(texts[i], text)
		}
	}
	return texts
}
