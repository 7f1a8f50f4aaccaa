package sanitize

import "strings"

// Markdown escapes text so that it stays text in a Markdown line or table cell.
func Markdown(text string) string {
	var b strings.Builder
	for _, r := range Printable(text) {
		switch {
		case r == '\n':
			r = ' '
		case strings.ContainsRune("\\`*_[]<>|#!~&$", r):
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// Cell keeps a spreadsheet from running a CSV field as a formula.
func Cell(text string) string {
	text = Printable(text)
	if lead := strings.TrimLeft(text, " \t\n"); lead != "" && strings.ContainsRune("=+-@", rune(lead[0])) {
		return "'" + text
	}
	return text
}
