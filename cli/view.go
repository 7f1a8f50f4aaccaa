package cli

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
)

// ink is an ANSI text attribute.
type ink string

const (
	bold   ink = "1"
	faint  ink = "2"
	red    ink = "31"
	green  ink = "32"
	yellow ink = "33"
	cyan   ink = "36"
)

// style is what a stream can show. A width of 0 means no limit, as in a pipe.
type style struct {
	terminal, colour bool
	width            int
}

type descriptor interface{ Fd() uintptr }

func isTerminal[S any](stream S) bool {
	file, ok := any(stream).(descriptor)
	return ok && term.IsTerminal(int(file.Fd()))
}

func styleOf[S any](stream S) style {
	var s style
	if file, ok := any(stream).(descriptor); ok && isTerminal(stream) {
		s.terminal = true
		s.colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColour(file.Fd())
		s.width, _, _ = term.GetSize(int(file.Fd()))
	}
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		s.width = columns
	}
	return s
}

func (s style) paint(with ink, text string) string {
	if !s.colour || text == "" {
		return text
	}
	return "\x1b[" + string(with) + "m" + text + "\x1b[0m"
}

// view collects what a command prints for a person: results for stdout, notes for stderr.
type view struct {
	style
	out   bytes.Buffer
	notes []string
}

// linef prints one line as it is.
func (v *view) linef(format string, args ...any) { fmt.Fprintf(&v.out, format+"\n", args...) }

// notef adds a message that is no part of the result. Empty ones are dropped.
func (v *view) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); note != "" {
		v.notes = append(v.notes, sanitize.Printable(note))
	}
}

// heading starts a section.
func (v *view) heading(title string) {
	if v.out.Len() > 0 {
		v.out.WriteByte('\n')
	}
	v.linef("%s", v.paint(bold, title))
}

// wrap prints text after a prefix, with further lines indented to match.
func (v *view) wrap(prefix, text string) {
	indent := ansi.StringWidth(prefix)
	if v.width > indent+10 {
		text = ansi.Wrap(text, v.width-indent, "")
	}
	v.linef("%s%s", prefix, strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", indent)))
}

// fields prints name and value pairs, aligned, leaving out those without a value.
func (v *view) fields(pairs ...[2]string) {
	width := 0
	for _, pair := range pairs {
		width = max(width, ansi.StringWidth(pair[0]))
	}
	for _, pair := range pairs {
		if pair[1] != "" {
			v.wrap(v.paint(faint, pad(pair[0], width+2)), sanitize.Printable(pair[1]))
		}
	}
}

// table prints rows under a header, cutting the widest columns until it fits the terminal.
func (v *view) table(header []string, rows [][]string) {
	const gutter, narrowest = 2, 12
	widths := make([]int, len(header))
	rows = append([][]string{header}, rows...)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = strings.NewReplacer("\n", " ", "\t", " ").Replace(sanitize.Printable(cell))
			widths[i] = max(widths[i], ansi.StringWidth(row[i]))
		}
	}
	for v.width > 0 {
		total := gutter * (len(widths) - 1)
		widest := 0
		for i, width := range widths {
			total += width
			if width >= widths[widest] {
				widest = i
			}
		}
		if total <= v.width || widths[widest] <= narrowest {
			break
		}
		widths[widest] = max(narrowest, widths[widest]-max(1, (total-v.width)/len(widths)))
	}
	for r, row := range rows {
		var b strings.Builder
		for i, cell := range row {
			b.WriteString(pad(ansi.Truncate(cell, widths[i], "…"), widths[i]+gutter))
		}
		line := strings.TrimRight(b.String(), " ")
		if v.width > 0 {
			line = ansi.Truncate(line, v.width, "…")
		}
		if r == 0 {
			line = v.paint(faint, line)
		}
		v.linef("%s", line)
	}
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-ansi.StringWidth(text)))
}

// bar draws a share from 0 to 1 in width cells.
func bar(share float64, width int) string {
	full := min(width, max(0, int(share*float64(width)+0.5)))
	return strings.Repeat("█", full) + strings.Repeat("░", width-full)
}

// count writes a whole number with grouped thousands.
func count(n int) string { return job.Amount(float64(n)) }

// day is the person's own day of a timestamp.
func day(stamp string) string { return job.LocalDay(stamp) }

func list(items []string) string { return strings.Join(items, ", ") }

// dotted joins the parts that are not empty.
func dotted(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " · ")
}
