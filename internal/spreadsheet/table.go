package spreadsheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

const (
	// headerRows is how far down a header is looked for.
	headerRows = 60
	maxColumns = 16_384
)

// Row is one row below a header.
type Row struct {
	// Line is where the row starts, from 1.
	Line int
	// Cells are trimmed, and as many as the header's.
	Cells []string
	// Links are the hyperlinks of a workbook's cells, by column.
	Links map[int]string
	// Fault, when set, says why the row cannot be read.
	Fault string
}

// Table is a header and the rows that are still to be read below it.
type Table struct {
	// Format is csv, tsv, markdown or xlsx.
	Format, Separator, Sheet string
	Header                   []string
	// Epoch1904 marks a workbook that counts days from 1904.
	Epoch1904 bool
	// LinksUnread marks a sheet of a workbook that is larger than MaxLinkedWorkbook.
	LinksUnread bool
	// ragged says that a short row is no sign of damage, as a workbook drops every row's empty tail.
	ragged bool
	next   func() (Row, error)
}

// Judge says how much a row looks like the wanted header; 0 is not at all.
type Judge func(cells []string) int

// NoHeader is the error for a file in which no row is the wanted header.
type NoHeader struct {
	// Columns is the row that looks most like a header of some other kind.
	Columns []string
}

func (*NoHeader) Error() string { return "no header was recognised" }

// Tables passes each table of the file to visit: a workbook's sheets that have such a header, or the one table of a text.
func (in *Input) Tables(judge Judge, visit func(*Table) error) error {
	if in.Workbook {
		return sheets(in, judge, visit)
	}
	head, err := in.Head()
	if err != nil {
		return err
	}
	var best delimited
	var header Row
	missing, most := &NoHeader{}, 0
	// With a line end for its separator, a table has one column.
	for _, separator := range []byte("\n,;\t|") {
		d := delimited{separator: separator, markdown: separator == '|' && hasRule(head)}
		trial := d
		trial.window = head
		trial.err = io.EOF
		rows, _ := firstRows(trial.next)
		if at, score := findHeader(rows, judge, missing); score > most || score == most && score > 0 && len(rows[at].Cells) > len(header.Cells) {
			best = d
			header = rows[at]
			most = score
		}
	}
	if most == 0 {
		return missing
	}
	best.r = in
	for best.line < header.Line {
		if _, err := best.next(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
	}
	best.width = len(header.Cells)
	t := &Table{Format: "csv", Separator: strings.Trim(string(best.separator), "\n"), Header: header.Cells, next: best.next}
	if best.markdown {
		t.Format = "markdown"
	} else if best.separator == '\t' {
		t.Format = "tsv"
	}
	return visit(t)
}

// hasRule reports whether text holds the line that Markdown puts under a table's header.
func hasRule(text []byte) bool {
	for line := range bytes.Lines(text) {
		if bytes.Contains(line, []byte("--")) && bytes.Contains(line, []byte("|")) && len(bytes.Trim(line, "|-: \n")) == 0 {
			return true
		}
	}
	return false
}

func firstRows(next func() (Row, error)) (rows []Row, err error) {
	for len(rows) < headerRows {
		row, err := next()
		if err != nil {
			return rows, err
		}
		if trim(row.Cells) > 0 {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// findHeader gives the first of the rows that the judge likes best, and keeps the fullest row in missing.
func findHeader(rows []Row, judge Judge, missing *NoHeader) (at, most int) {
	for i, row := range rows {
		filled := slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" })
		if len(filled) > len(missing.Columns) && i < 10 && !slices.ContainsFunc(filled, func(cell string) bool { return len(cell) > 80 }) {
			missing.Columns = filled
		}
		if score := judge(row.Cells); score > most {
			at, most = i, score
		}
	}
	return at, most
}

// trim cleans cells in place, and gives their number without the empty ones at the end.
func trim(cells []string) (used int) {
	for i, cell := range cells {
		cell = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\x1a' || r == 0 })
		switch {
		case len(cell) > 1 && cell[0] == '\'' && strings.Contains("=+-@", cell[1:2]): // a formula that was made harmless
			cell = cell[1:]
		case len(cell) > 2 && strings.HasPrefix(cell, `="`) && strings.Index(cell[2:], `"`) == len(cell)-3: // a number that was kept as text
			cell = cell[2 : len(cell)-1]
		}
		cells[i] = cell
		if cell != "" {
			used = i + 1
		}
	}
	return used
}

// Each passes every row to visit, but for empty rows, rules and repeats of the header.
func (t *Table) Each(visit func(Row) error) error {
	width := len(t.Header)
	for {
		row, err := t.next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		given := len(row.Cells)
		used := trim(row.Cells)
		switch {
		case row.Fault != "":
		case used == 0, used <= width && used >= min(2, width) && slices.EqualFunc(row.Cells[:used], t.Header[:used], strings.EqualFold),
			given == 1 && row.Cells[0] == "```", t.Format == "markdown" && (given == 1 || strings.Trim(strings.Join(row.Cells, ""), "-:") == ""):
			continue
		case used > width && !t.ragged:
			row.Fault = fmt.Sprintf("the row has %d cells and the header %d: a cell that holds %q needs quotation marks", used, width, t.Separator)
		case given == 1 && width > 2 && (!t.ragged || isRemark(row.Cells[0])):
			row.Fault = fmt.Sprintf("the row has 1 cell and the header %d", width)
		}
		row.Cells = append(row.Cells, make([]string, max(0, width-given))...)[:width]
		if err := visit(row); err != nil {
			return err
		}
	}
}

// isRemark reports whether a lone cell reads like a footnote, such as "Source: our own list".
func isRemark(cell string) bool { return strings.Contains(cell, ": ") || strings.HasSuffix(cell, ".") }
