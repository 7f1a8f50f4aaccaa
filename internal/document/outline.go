package document

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/language"
)

// Section says what the lines under a heading hold. It is "" before the first heading, and under one that is not known.
type Section string

// The sections of a posting, named as in each language's headings.txt.
const (
	Required  Section = "required"
	Preferred Section = "preferred"
	Duties    Section = "duties"
	Benefits  Section = "benefits"
	Company   Section = "company"
	// Other holds a posting's terms, legal notices and how to apply, or a resume's awards and memberships.
	Other Section = "other"
)

// The sections of a resume, named as in each language's cv-headings.txt. Other is one too.
const (
	Objective    Section = "objective"
	Summary      Section = "summary"
	Experience   Section = "experience"
	Education    Section = "education"
	Skills       Section = "skills"
	Languages    Section = "languages"
	Credentials  Section = "credentials"
	Projects     Section = "projects"
	Volunteering Section = "volunteering"
	Contact      Section = "contact"
	// Private holds references and hobbies.
	Private Section = "private"
)

// Boilerplate reports whether a posting's section says nothing of the work or of whom it asks for.
func (s Section) Boilerplate() bool { return s == Benefits || s == Company || s == Other }

// Outline is a posting or a resume, read into labelled lines.
type Outline struct {
	Language language.Code
	Lines    []Line
}

// Line is a heading, a list item or a paragraph.
type Line struct {
	// Text is the line as written, without its bullet and Markdown marks.
	Text    string
	Section Section
	// Heading is the heading that the line stands under; a heading stands under itself.
	Heading string
	// Label is a heading that opens the line itself: "Nice to have" in "Nice to have: Go".
	Label     string
	IsHeading bool
	Bullet    bool
	// marked says that Markdown sets the whole line off as a heading or in bold.
	marked bool
}

// Body is the line without its Label.
func (l Line) Body() string {
	if l.Label == "" {
		return l.Text
	}
	return strings.TrimLeft(l.Text[len(l.Label):], ":： |")
}

const bullets = "-•●○◦▪■□‣⁃∙▸*·・–—>➢➤►✓✔❖"

// linesOf gives the lines of a text that hold a letter or a digit, not yet labelled.
func linesOf(text string) []Line {
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	for raw := range strings.Lines(text) {
		if line := parseLine(raw); strings.ContainsFunc(line.Text, isAlphanumeric) {
			lines = append(lines, line)
		}
	}
	return lines
}

func parseLine(raw string) Line {
	var line Line
	raw = strings.TrimSpace(raw)
	if rest := strings.TrimLeft(raw, "#"); rest != raw && strings.HasPrefix(rest, " ") {
		raw = rest[1:]
		line.marked = true
	}
	if strings.Contains(raw, "**") {
		line.marked = line.marked || strings.HasPrefix(raw, "**") && strings.HasSuffix(strings.TrimSuffix(raw, ":"), "**")
		raw = strings.ReplaceAll(raw, "**", "")
	}
	raw = strings.TrimLeft(raw, "| ")
	line.Text = strings.TrimLeft(raw, bullets+" |")
	line.Bullet = line.Text != raw
	return line
}

// unnumbered takes the "4." or "II)" from the front of a heading.
func unnumbered(text string) string {
	number, rest, ok := strings.Cut(text, " ")
	if mark := strings.TrimLeft(number, "0123456789IVX"); ok && len(number) > 1 && (mark == "." || mark == ")") {
		return rest
	}
	return text
}

// cutLabel parts a line at its first colon.
func cutLabel(text string) (label, rest string, found bool) {
	label, rest, found = strings.Cut(text, ":")
	if before, _, wide := strings.Cut(label, "："); wide {
		return strings.TrimSpace(before), strings.TrimSpace(text[len(before)+len("："):]), true
	}
	return strings.TrimSpace(label), strings.TrimSpace(rest), found
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func inCapitals(text string) bool {
	return !strings.ContainsFunc(text, unicode.IsLower) && strings.ContainsFunc(text, unicode.IsUpper)
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}
