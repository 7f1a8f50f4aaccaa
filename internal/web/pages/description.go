package pages

import (
	"strings"
	"unicode/utf8"
)

// longestHeading is in characters.
const longestHeading = 60

// block is a heading, a paragraph or a list of a description. All of it is plain text.
type block struct {
	Heading, Text string
	Items         []string
}

// blocksOf gives a cleaned description back the shape that its lines suggest.
func blocksOf(description string) (blocks []block) {
	lines := strings.FieldsFunc(description, func(r rune) bool { return r == '\n' })
	for i, line := range lines {
		item, listed := listItem(line)
		switch last := len(blocks) - 1; {
		case listed && last >= 0 && blocks[last].Items != nil:
			blocks[last].Items = append(blocks[last].Items, item)
		case listed:
			blocks = append(blocks, block{Items: []string{item}})
		case i+1 < len(lines) && heads(line, lines[i+1]):
			blocks = append(blocks, block{Heading: line})
		default:
			blocks = append(blocks, block{Text: line})
		}
	}
	return blocks
}

func listItem(line string) (item string, listed bool) {
	marker, item, _ := strings.Cut(strings.TrimSpace(line), " ")
	return item, item != "" && (marker == "-" || marker == "*" || marker == "•")
}

// heads reports whether a line is short, no sentence, and stands before a list or a paragraph.
func heads(line, next string) bool {
	_, listed := listItem(next)
	short := utf8.RuneCountInString(line) <= longestHeading && !strings.ContainsAny(line[len(line)-1:], ".!,;") && !strings.Contains(line, ": ")
	return short && (listed || utf8.RuneCountInString(next) > longestHeading)
}
