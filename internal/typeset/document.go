// Package typeset writes a plain one-column document, such as a resume or a letter, as PDF, DOCX or Markdown.
package typeset

import (
	"regexp"
	"slices"
	"strings"
)

// Kind says what a block is, and so how it is set.
type Kind int

// The kinds of block.
const (
	// Name is the person's, at the top. Tagline and Contacts stand under it.
	Name Kind = iota
	Tagline
	Contacts
	Heading
	// Entry is the title of a role or a degree, with its dates at the right. Subline stands under it.
	Entry
	Subline
	// Line is text that follows the last closely, and Paragraph is text with room above it.
	Line
	Paragraph
	Bullet
	// Subject is the bold line of a letter.
	Subject
)

// Block is one paragraph of a document.
type Block struct {
	Kind Kind
	// Label is set in bold before the text, as "Databases:" is in a list of skills.
	Label string
	Text  string
	// Aside stands at the right of an Entry.
	Aside string
}

// Document is what is to be set, and how.
type Document struct {
	Title, Author string
	// Language is an ISO 639-1 code, by which a word processor checks the spelling.
	Language string
	Design   Design
	Paper    Paper
	// Compact sets it a little smaller and closer, to save a page.
	Compact bool
	// Draft highlights text in [square brackets], which the person has yet to fill in.
	Draft  bool
	Blocks []Block
}

// Separator stands between the items of a line.
const Separator = "  ·  "

// span is a stretch of a block that is set in one way.
type span struct {
	text         string
	bold, marked bool
	link         string
}

var (
	blank   = regexp.MustCompile(`\[[^\[\]]+\]`)
	email   = regexp.MustCompile(`^[\w.+-]+@[\w.-]+\.\w+$`)
	webPage = regexp.MustCompile(`^(https?://)?[\w-]+(\.[\w-]+)*\.[a-z]{2,}(/[\w./%~?=&#@+-]*)?$`)
)

// spans cuts a block where its setting changes. Only the person's contacts become links.
func (d Document) spans(b Block) []span {
	var all []span
	if b.Label != "" {
		all = append(all, span{text: b.Label + " ", bold: true})
	}
	switch {
	case b.Kind == Contacts:
		for i, item := range strings.Split(b.Text, Separator) {
			if i > 0 {
				all = append(all, span{text: Separator})
			}
			all = append(all, span{text: item, link: linkOf(item)})
		}
	case d.Draft:
		end := 0
		for _, at := range blank.FindAllStringIndex(b.Text, -1) {
			all = append(all, span{text: b.Text[end:at[0]]}, span{text: b.Text[at[0]:at[1]], marked: true})
			end = at[1]
		}
		all = append(all, span{text: b.Text[end:]})
	default:
		all = append(all, span{text: b.Text})
	}
	return slices.DeleteFunc(all, func(s span) bool { return s.text == "" })
}

func linkOf(item string) string {
	switch {
	case email.MatchString(item):
		return "mailto:" + item
	case !webPage.MatchString(item):
		return ""
	case strings.HasPrefix(item, "http"):
		return item
	}
	return "https://" + item
}
