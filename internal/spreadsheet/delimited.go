package spreadsheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// quoting is a way to read a quotation mark inside a quoted cell.
type quoting int

const (
	doubled     quoting = iota // "" as RFC 4180 has it
	backslashed                // \" as well
	loose                      // any mark that no separator follows is text
	unquoted                   // marks mean nothing
)

// looseReach bounds the loose reading, which no mark stops: a file of many bad rows would take quadratic time.
const looseReach = 64 << 10

// outcome is how an attempt to split a row ended.
type outcome int

const (
	whole outcome = iota
	open          // the data ended first
	broken
	tooWide
)

// delimited reads separated values. encoding/csv does not serve: there a cell has no size limit,
// and one unclosed quotation mark swallows the rows after it.
type delimited struct {
	r         io.Reader
	separator byte
	// markdown cells are never quoted.
	markdown bool
	// width is the header's; 0 until that is known.
	width int

	window []byte
	err    error
	line   int
	// lost is set from a broken row until the next row of the header's width, since a cell may span lines.
	lost bool
}

// next gives the next row, or io.EOF.
func (d *delimited) next() (Row, error) {
	for {
		d.consume(len(d.window) - len(bytes.TrimLeft(d.window, "\n")))
		cells, size, result := d.attempt(0, d.usualQuoting())
		if d.err != nil && !errors.Is(d.err, io.EOF) && (result == open || size == len(d.window) && !bytes.HasSuffix(d.window, []byte("\n"))) {
			return Row{}, d.err
		}
		if len(d.window) == 0 {
			return Row{}, io.EOF
		}
		row := Row{Line: d.line + 1, Cells: cells}
		if result == whole && size > MaxRow {
			d.consume(size)
			return Row{Line: row.Line, Fault: fmt.Sprintf("the row is longer than %d MB", MaxRow>>20)}, nil
		}
		if result != whole || d.swallows(cells, size) {
			row.Cells, size = d.mend()
		}
		if row.Cells == nil || d.lost && len(row.Cells) != d.width {
			d.dropLine()
			if d.lost {
				continue
			}
			d.lost = d.width > 0
			switch {
			case result == tooWide:
				row.Fault = fmt.Sprintf("the row has more than %d cells", maxColumns)
			case result == open && d.err == nil || size > MaxRow:
				row.Fault = fmt.Sprintf("the row is longer than %d MB, or a quotation mark is not closed", MaxRow>>20)
			default:
				row.Fault = "a quotation mark is not closed"
			}
			return row, nil
		}
		d.lost = false
		d.consume(size)
		return row, nil
	}
}

func (d *delimited) usualQuoting() quoting {
	if d.markdown {
		return unquoted
	}
	return doubled
}

// swallows reports whether a row of the wrong width runs on over a line that is a row by itself.
func (d *delimited) swallows(cells []string, size int) bool {
	return len(cells) != d.width && d.spansRow(size)
}

func (d *delimited) spansRow(size int) bool {
	second := bytes.IndexByte(d.window[:size], '\n') + 1
	if d.width < 2 || second == 0 || second == size {
		return false
	}
	cells, _, result := d.attempt(second, doubled)
	return result == whole && len(cells) == d.width
}

// mend reads a row that breaks the usual quoting in the other ways, and believes the first that has the header's width.
func (d *delimited) mend() ([]string, int) {
	for _, style := range []quoting{backslashed, loose, unquoted} {
		if d.lost && style != backslashed {
			break
		}
		cells, size, result := d.attempt(0, style)
		if result == whole && (len(cells) == d.width || d.width == 0 && style == unquoted) && !d.spansRow(size) {
			return cells, size
		}
	}
	return nil, 0
}

// attempt splits the row that starts at an offset of the window, reading on as far as a row may reach.
func (d *delimited) attempt(offset int, style quoting) ([]string, int, outcome) {
	for {
		if style == loose && len(d.window) > looseReach {
			return d.split(d.window[:looseReach], style, false)
		}
		cells, size, result := d.split(d.window[offset:], style, d.err != nil)
		if result != open || d.err != nil || len(d.window) > MaxRow {
			return cells, size, result
		}
		d.fill()
	}
}

func (d *delimited) fill() {
	kept := len(d.window)
	grown := make([]byte, kept+max(kept, 64<<10))
	copy(grown, d.window)
	for kept < len(grown) && d.err == nil {
		var n int
		n, d.err = d.r.Read(grown[kept:])
		kept += n
	}
	d.window = grown[:kept]
}

func (d *delimited) consume(size int) {
	d.line += bytes.Count(d.window[:size], []byte("\n"))
	d.window = d.window[size:]
}

func (d *delimited) dropLine() {
	for {
		if end := bytes.IndexByte(d.window, '\n'); end >= 0 {
			d.consume(end + 1)
			return
		}
		d.window = nil
		if d.err != nil {
			return
		}
		d.fill()
	}
}

// split reads one row from data, and gives its size with the line end. last says that nothing follows data.
func (d *delimited) split(data []byte, style quoting, last bool) (cells []string, size int, result outcome) {
	cells = make([]string, 0, d.width)
	for at := 0; len(cells) <= maxColumns; at++ {
		var cell string
		if start := d.skipBlanks(data, at); style != unquoted && start < len(data) && data[start] == '"' {
			cell, at, result = d.quoted(data, start+1, style)
			if result != whole {
				return nil, 0, result
			}
		} else {
			for start = at; at < len(data) && !d.ends(data[at]); at++ {
				if d.markdown && bytes.HasPrefix(data[at:], []byte(`\|`)) {
					at++
				}
			}
			cell = string(data[start:at])
			if d.markdown {
				cell = strings.ReplaceAll(cell, `\|`, "|")
			}
		}
		cells = append(cells, cell)
		switch {
		case at == len(data) && !last:
			return nil, 0, open
		case at == len(data):
			return cells, at, whole
		case data[at] == '\n':
			return cells, at + 1, whole
		}
	}
	return nil, 0, tooWide
}

// quoted reads a cell from after its opening mark, and gives the offset of what ends it.
func (d *delimited) quoted(data []byte, at int, style quoting) (string, int, outcome) {
	var cell strings.Builder
	for {
		mark := bytes.IndexByte(data[at:], '"')
		if mark < 0 {
			return "", 0, open
		}
		text := data[at : at+mark]
		at += mark + 1
		switch end := d.skipBlanks(data, at); {
		case style == backslashed && (len(text)-len(bytes.TrimRight(text, `\`)))%2 == 1:
			text = text[:len(text)-1]
		case at < len(data) && data[at] == '"' && style != loose:
			at++
		case end == len(data) || d.ends(data[end]):
			cell.Write(text)
			return cell.String(), end, whole
		case style != loose:
			return "", 0, broken
		}
		cell.Write(text)
		cell.WriteByte('"')
	}
}

func (d *delimited) ends(b byte) bool { return b == d.separator || b == '\n' }

func (d *delimited) skipBlanks(data []byte, at int) int {
	for at < len(data) && data[at] == ' ' {
		at++
	}
	return at
}
