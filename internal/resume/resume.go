// Package resume reads what a resume's text says of a person, with no model, and keeps who they are apart from what they can do.
package resume

import (
	_ "embed"
	"strings"

	"jobsift/internal/phrasebook"
	"jobsift/internal/words"
)

var (
	//go:embed data/headings.txt
	headingsFile string
	//go:embed data/dates.txt
	datesFile string
	//go:embed data/phrases.txt
	phrasesFile string
	//go:embed data/small_words.txt
	smallWordsFile string

	headings   = phrasebook.Lazy(headingsFile)
	dateWords  = phrasebook.Lazy(datesFile)
	phrases    = phrasebook.Lazy(phrasesFile)
	smallWords = phrasebook.Lazy(smallWordsFile)
)

// Resume is a resume taken apart. Only Name, Contacts and Place say who the person is.
type Resume struct {
	Name string
	// Contacts are e-mail addresses in lower case, and the digits of phone numbers.
	Contacts []string
	Place    string

	// Lines is the text without names, contact details and personal details.
	Lines []Line
	// Headline is the title that the person gives themself at the top.
	Headline string
	// Roles are the positions held, latest first.
	Roles []Role
	// Listed are the entries of the lists of skills, in the resume's own spelling.
	Listed []string
}

// Line is one line or list item, with the lines that only continue it joined on.
type Line struct {
	Text    string
	Section Section
	Bullet  bool
	// Words are the text's folded words.
	Words []string
}

// Parse reads a resume's plain text.
func Parse(text string) *Resume {
	r := &Resume{}
	r.Lines = joinWrapped(r.takeIdentity(sectioned(text)))
	r.Roles = rolesOf(r.Lines)
	r.Listed = listedSkills(r.Lines)
	return r
}

// Anonymous is the text that may be scored or sent to a model.
func (r *Resume) Anonymous() string {
	var b strings.Builder
	section := Top
	for _, line := range r.Lines {
		if line.Section != section {
			section = line.Section
			b.WriteString(strings.ToUpper(string(section)) + "\n")
		}
		if line.Bullet {
			b.WriteString("- ")
		}
		b.WriteString(line.Text + "\n")
	}
	return b.String()
}

// IsSmall reports whether a folded word is one of a language's commonest, such as "the".
func IsSmall(word string) bool { return smallWords().Kind(word) != "" }

// WrittenIn gives the English name of the language that the resume is in; "" when it is not a known one.
func (r *Resume) WrittenIn() string {
	counts, total, best := map[string]int{}, 0, ""
	for _, line := range r.Lines {
		total += len(line.Words)
		for _, word := range line.Words {
			for _, language := range smallWords().Kinds(word) {
				if counts[language]++; counts[language] > counts[best] {
					best = language
				}
			}
		}
	}
	if counts[best] < 4 || counts[best]*20 < total {
		return ""
	}
	return best
}

func newLine(text string, section Section, bullet bool) Line {
	return Line{Text: text, Section: section, Bullet: bullet, Words: words.Split(text)}
}
