package document

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
)

// rtfToken matches a control word with its number, an escaped byte, an escaped sign, a brace, or plain text.
var rtfToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(?:\\([a-zA-Z]+)(-?\d+)? ?|\\'([0-9a-fA-F]{2})|\\(.)|[{}]|[^\\{}]+)`)
})

var (
	rtfNotText = []string{"fonttbl", "stylesheet", "info", "pict", "object", "footer", "listtable", "listoverridetable", "fldinst"}
	rtfSigns   = map[string]string{
		"par": "\n", "line": "\n", "row": "\n", "page": "\n", "tab": "\t", "cell": "\t", "bullet": "•", "endash": "–", "emdash": "—",
		"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "~": " ", "_": "-",
		"\n": "\n", "\r": "\n", `\`: `\`, "{": "{", "}": "}",
	}
)

// rtfGroup is the state that a closing brace restores.
type rtfGroup struct {
	look
	skipped, palette bool
	// standIns is how many characters follow a Unicode one for the sake of old readers.
	standIns int
}

func readRTF(data []byte) extract {
	var (
		s       sheet
		outer   []rtfGroup
		colours []string
		colour  string
		skip    int
		group   = rtfGroup{standIns: 1}
		decode  = charmap.Windows1252.NewDecoder()
	)
	write := func(text string) {
		if !group.skipped {
			s.write(text, group.look)
		}
	}
	writeBytes := func(raw []byte) {
		dropped := min(skip, len(raw))
		text, _ := decode.Bytes(slices.DeleteFunc(slices.Clone(raw[dropped:]), func(b byte) bool { return b == '\r' || b == '\n' }))
		skip -= dropped
		write(string(text))
	}
	for m := rtfToken().FindSubmatch(data); m != nil; m = rtfToken().FindSubmatch(data) {
		data = data[len(m[0]):]
		control := string(m[1]) + string(m[4])
		number, _ := strconv.Atoi(string(m[2]))
		listed := ""
		if number >= 0 && number < len(colours) {
			listed = colours[number]
		}
		switch {
		case m[0][0] == '{':
			outer = append(outer, group)
		case m[0][0] == '}':
			if last := len(outer) - 1; last >= 0 {
				group = outer[last]
				outer = outer[:last]
			}
		case group.palette && control != "":
			colour += fmt.Sprintf("%02x", number)
		case group.palette:
			colours = append(colours, colour)
			colour = ""
		case m[3] != nil:
			code, _ := strconv.ParseUint(string(m[3]), 16, 8)
			writeBytes([]byte{byte(code)})
		case control == "":
			writeBytes(m[0])
		case control == "*" || slices.Contains(rtfNotText, control):
			group.skipped = true
		case control == "colortbl":
			group.palette = true
		case control == "ansicpg":
			if found, err := htmlindex.Get("windows-" + string(m[2])); err == nil {
				decode = found.NewDecoder()
			}
		case control == "u":
			write(string(rune(uint16(number))))
			skip = group.standIns
		case control == "uc":
			group.standIns = max(number, 0)
		default:
			group.look = rtfLook(group.look, control, string(m[2]), listed)
			write(rtfSigns[control])
		}
	}
	return s.extract()
}

// rtfLook applies a control word; colour is the palette's entry for its number.
func rtfLook(l look, control, number, colour string) look {
	switch control {
	case "plain":
		return look{}
	case "v":
		l.vanished = number != "0"
	case "fs":
		halves, _ := strconv.ParseFloat(number, 64)
		l.points = halves / 2
	case "cf":
		l.ink = colour
	case "cb", "highlight", "chcbpat", "cbpat", "clcbpat":
		l.ground = colour
	}
	return l
}
