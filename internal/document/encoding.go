package document

import (
	"strings"

	"jobsift/internal/plaintext"
)

// Decode turns a text file into UTF-8 with \n line ends. It reports false for binary data.
func Decode(data []byte) (string, bool) {
	text := plaintext.Decode(data)
	if plaintext.IsBinary(text) {
		return "", false
	}
	return strings.NewReplacer("\f", "\n", "\x1a", "").Replace(text), true
}

// Typed is Decode for settings and lists that a person types, or pastes from a page or a chat: no-break spaces become
// spaces, as do the tabs that YAML forbids at the start of a line, and a code fence goes. Lines keep their numbers.
func Typed(data []byte) (string, bool) {
	text, ok := Decode(data)
	lines := strings.Split(strings.ReplaceAll(text, "\u00a0", " "), "\n")
	for i, line := range lines {
		rest := strings.TrimLeft(line, "\t")
		lines[i] = strings.Repeat("  ", len(line)-len(rest)) + rest
		if fenced, found := strings.CutPrefix(strings.TrimSpace(line), "```"); found {
			lines[i] = strings.TrimRight(strings.TrimLeft(fenced, "`abcdefghijklmnopqrstuvwxyz"), "`")
		}
	}
	return strings.Join(lines, "\n"), ok
}
