package typeset

import (
	"regexp"
	"strings"
)

// markup matches what Markdown would read as its own. A lone "_" or "#" inside a word, as in an address or C#, is text already.
var markup = regexp.MustCompile("[\\\\`*<\\[~]|&[a-zA-Z#]\\w*;|\\b_|_\\b|^[#>=+-]| #+$")

// listNumber matches an opening that would start a numbered list.
var listNumber = regexp.MustCompile(`^(\d+)([.)] )`)

func escape(text string) string {
	text = markup.ReplaceAllStringFunc(text, func(found string) string {
		rest := strings.TrimLeft(found, " ")
		return found[:len(found)-len(rest)] + `\` + rest
	})
	return listNumber.ReplaceAllString(text, `$1\$2`)
}

// Markdown writes the document as text that also reads well unrendered.
func Markdown(d Document) []byte {
	var out strings.Builder
	for i, b := range d.Blocks {
		switch {
		case i == 0:
		case b.Kind == Bullet && d.Blocks[i-1].Kind == Bullet:
			out.WriteString("\n")
		case b.Kind == Line && d.Blocks[i-1].Kind != Heading && d.Blocks[i-1].Kind != Bullet:
			out.WriteString("  \n")
		default:
			out.WriteString("\n\n")
		}
		text := d.markdownText(b)
		switch b.Kind {
		case Name:
			text = "# " + text
		case Heading:
			text = "## " + text
		case Entry:
			text = "### " + text
			if b.Aside != "" {
				text += " | " + escape(b.Aside)
			}
		case Bullet:
			text = "- " + text
		case Subject:
			text = "**" + text + "**"
		case Tagline, Contacts, Subline, Line, Paragraph:
		}
		out.WriteString(strings.ReplaceAll(text, Separator, " · "))
	}
	return []byte(out.String() + "\n")
}

func (d Document) markdownText(b Block) string {
	var text strings.Builder
	for _, part := range d.spans(b) {
		switch {
		case part.bold:
			text.WriteString("**" + escape(strings.TrimSpace(part.text)) + "** ")
		case part.marked && b.Kind != Subject:
			text.WriteString("**[" + escape(part.text[1:]) + "**")
		default:
			text.WriteString(escape(part.text))
		}
	}
	return text.String()
}
