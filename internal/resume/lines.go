package resume

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/sanitize"
)

const (
	// proseWords is the length from which a piece of a line is a sentence.
	proseWords = 10
	// longestLine is the most bytes of a paragraph, and longestHeader of a line that names a role or a degree.
	longestLine   = 1500
	longestHeader = 300
)

// line is a line of a resume that is no heading.
type line struct {
	text    string
	section document.Section
	heading string
	bullet  bool
	// labelled says that the line's own label, as in "Skills: Go", gives its section.
	labelled bool
	// dates are the first on the line, and rest is the line with a bar in their place.
	dates job.Dates
	rest  string
	// ranged says that the dates have two ends, and open that the line breaks off after a dash.
	ranged, open bool
}

func (l line) dated() bool { return l.dates.Start != "" }

// withText gives the line with another text, and the dates of that.
func (r *reader) withText(l line, text string) line {
	found := r.datesIn(text)
	l.text = text
	l.dates = found.dates
	l.rest = found.rest
	l.ranged = found.ranged
	l.open = found.open
	return l
}

var (
	// placeholder is what an anonymiser leaves, such as [COMPANY].
	placeholder = regexp.MustCompile(`\[[\p{Lu}\d_ ]{3,30}\]`)
	// signature is the place and day above a signature.
	signature  = regexp.MustCompile(`^\pL+(?: \pL+){0,2}, (?:\pL+ )?\d\d?[./]\d\d?[./]\d{4}$`)
	pageNumber = regexp.MustCompile(`^\D{0,40}(?:^|[-–|] )\d ?/ ?\d$`)
)

// sectionOfLabel says where a line such as "Languages: Dutch" belongs.
var sectionOfLabel = map[string]document.Section{
	"languages": document.Languages, "skills": document.Skills, "licences": document.Credentials, "objective": document.Objective,
}

// linesOf gives a resume's lines without its headings and page footers.
func (r *reader) linesOf(outline document.Outline) []line {
	var lines []line
	var around document.Section
	for i, source := range shortLines(outline.Lines) {
		text := strings.Join(strings.Fields(strings.ReplaceAll(source.Text, "\t", document.Apart)), " ")
		text = strings.ReplaceAll(text, sanitize.LinkRemoved, "")
		if strings.Contains(text, "[") {
			r.anonymised = r.anonymised || placeholder.MatchString(text) && i < 3
			text = strings.Trim(placeholder.ReplaceAllString(text, ""), " ,|")
		}
		if source.IsHeading {
			around = source.Section
		}
		if source.IsHeading || !hasWord(text) || r.isFooter(text, i) {
			continue
		}
		l := line{section: source.Section, heading: source.Heading, bullet: source.Bullet}
		margin, _, _ := strings.Cut(text, document.Apart)
		inMargin := source.Label == "" && margin != text && (r.field(margin) == "languages" || r.field(margin) == "licences")
		if inMargin {
			text = strings.Replace(text, document.Apart, ": ", 1)
		}
		label, value := cutLabel(text)
		own := sectionOfLabel[r.field(label)]
		switch {
		case inMargin:
			l.section = own
			l.labelled = true
		case source.Label != "" && source.Label == source.Heading && !strings.HasPrefix(text, source.Label+":"):
			around = source.Section
			text = strings.TrimLeft(strings.TrimPrefix(text, source.Label), " |")
			r.adoptFirstRows(lines, l)
		case source.Label != "" && isNoteOf(around, source.Section):
			l.section = around
			l.bullet = l.bullet || around == document.Experience
		case source.Label != "":
			l.labelled = true
			// "Driving licence: B" needs its label.
			isProse := source.Section == document.Objective || source.Section == document.Summary
			if isProse || source.Section == document.Credentials && len(value) > 5 {
				text = value
			}
		case own != "" && hasWord(value) && (l.section == "" || l.section == document.Other || l.section == document.Contact):
			l.section = own
			l.labelled = true
		}
		// Without headings, a degree is told by its own words.
		if l.section == "" && i >= 2 && !l.bullet && wordCount(text) < 2*proseWords && r.opensWithDegree(text) {
			l.section = document.Education
			l.labelled = true
		}
		lines = r.appendDated(lines, r.withText(l, strings.TrimSpace(text)))
	}
	return lines
}

// shortLines cuts the lines that are longer than any paragraph, which bounds the work on each.
func shortLines(lines []document.Line) []document.Line {
	var short []document.Line
	for _, l := range lines {
		for len(l.Text) > longestLine {
			start := strings.ToValidUTF8(l.Text[:longestLine], "")
			end := cmp.Or(strings.LastIndex(start, ". ")+1, strings.LastIndex(start, " ")+1, len(start), longestLine)
			piece := l
			piece.Text = l.Text[:end]
			short = append(short, piece)
			l.Text = l.Text[end:]
			l.Label = ""
		}
		short = append(short, l)
	}
	return short
}

// isNoteOf reports whether a labelled line only says more of the entry above it, as "Tools: Go" does of a role.
func isNoteOf(around, own document.Section) bool {
	entries := around == document.Experience || around == document.Projects
	return own == around || entries && own != document.Private ||
		around == document.Education && (own == document.Other || own == document.Volunteering || own == document.Projects)
}

func (r *reader) isFooter(text string, number int) bool {
	if wordCount(text) > 4*proseWords {
		return false
	}
	isTitle := func(piece string) bool { return r.book.Is("document", piece) }
	return pageNumber.MatchString(text) && strings.ContainsAny(text, "-–") && number > headLines || r.book.Has("footer", text) ||
		number > headLines && signature.MatchString(text) || len(text) == 1 && hasDigit(text) ||
		number > headLines && wordCount(text) <= proseWords && hasDigit(text) && slices.ContainsFunc(pieces(text), isTitle)
}

// adoptFirstRows mends a list of skills whose heading takes two lines of the margin: "Technical | Go | SQL", "Skills | Git".
func (r *reader) adoptFirstRows(lines []line, next line) {
	for at := len(lines) - 1; next.section == document.Skills && at >= max(1, len(lines)-2); at-- {
		if lines[at].dated() || lines[at].bullet || strings.Contains(lines[at].text, "@") {
			return
		}
		if word, row, _ := strings.Cut(lines[at].text, document.Apart); wordCount(word) == 1 && strings.Count(row, document.Apart) >= 2 {
			lines[at].text = row
			for n := at; n < len(lines); n++ {
				lines[n] = r.withText(next, lines[n].text)
			}
			return
		}
	}
}

// appendDated appends a line. It joins a role's two dates when they stand on two lines: "Start date: 2019" and "End date: 2023".
func (r *reader) appendDated(lines []line, l line) []line {
	last := len(lines) - 1
	if last < 0 || !lines[last].dated() || lines[last].section != l.section || l.ranged {
		return append(lines, l)
	}
	before := lines[last]
	label, value := cutLabel(l.text)
	if r.field(label) == "end" && !before.ranged {
		lines[last] = r.withText(before, before.dates.Text+" – "+value)
		return lines
	}
	for _, piece := range pieces(l.text) {
		if before.open && (piece == l.dates.Text || r.book.Is("now", piece)) {
			lines[last] = r.withText(before, strings.Replace(before.text, before.dates.Text, before.dates.Text+" "+piece, 1))
			l = r.withText(l, trim(strings.Replace(l.text, piece, "", 1)))
			break
		}
	}
	if l.text == "" {
		return lines
	}
	return append(lines, l)
}
