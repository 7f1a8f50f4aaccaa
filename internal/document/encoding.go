package document

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/saintfish/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Decode turns a text file in any common encoding into UTF-8 with \n line ends. It reports false for binary data.
func Decode(data []byte) (string, bool) {
	decoded, err := encodingOf(data).NewDecoder().Bytes(data)
	controls := 0
	for _, b := range decoded {
		if b < '\t' || b > '\r' && b < 0x1a {
			controls++
		}
	}
	if err != nil || controls*50 > len(decoded) {
		return "", false
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n", "\ufeff", "", "\x1a", "").Replace(string(decoded)), true
}

func encodingOf(data []byte) encoding.Encoding {
	var zeros [2]int
	head := data[:min(len(data), 4096)]
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")), zeros[1]*16 > len(head) && zeros[0]*8 < zeros[1]:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case zeros[0]*16 > len(head) && zeros[1]*8 < zeros[0]:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	valid, invalid, adjacent := 0, 0, 0
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		if size > 1 {
			valid++
		} else if r == utf8.RuneError {
			if invalid++; i > 0 && data[i-1] >= utf8.RuneSelf {
				adjacent++
			}
		}
		i += size
	}
	if invalid*4 <= valid {
		return unicode.UTF8
	}
	// Lone accented letters are Western unless the detector is sure of another Latin code page: on short texts it guesses wildly.
	guess, err := chardet.NewTextDetector().DetectBest(data[:min(len(data), 1<<16)])
	if err == nil && (adjacent*3 > invalid || guess.Confidence >= 30 && (strings.HasPrefix(guess.Charset, "ISO-8859-") || strings.HasPrefix(guess.Charset, "windows-"))) {
		if found, err := htmlindex.Get(strings.Replace(guess.Charset, "GB-", "GB", 1)); err == nil {
			return found
		}
	}
	return charmap.Windows1252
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
