package document

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/language"
)

var resumeHeadings = language.NewTopic("cv-headings")

// ReadResume reads the plain text of a resume. Lines that the page's width broke stay apart.
func ReadResume(text string) Outline {
	code := language.Detect(text)
	// A resume is mostly names and terms, which can hide its language; no heading means another section elsewhere.
	r := resumeReader{book: resumeHeadings.In(language.Any)}
	lines := linesOf(text)
	for i := range lines {
		lines[i].Text = strings.Trim(lines[i].Text, "=_~ ")
		r.label(&lines[i])
	}
	if !code.Supported() {
		code = cmp.Or(r.languageOfHeadings(lines, code), code)
	}
	return Outline{Language: code, Lines: lines}
}

// languageOfHeadings gives the language that most headings are in. English ones say nothing against a detected language.
func (r *resumeReader) languageOfHeadings(lines []Line, detected language.Code) language.Code {
	votes := map[language.Code]int{}
	best := language.Any
	for _, line := range lines {
		if !line.IsHeading {
			continue
		}
		heading := r.book.Read(line.Heading)
		for _, hit := range heading.Longest() {
			votes[hit.Language]++
			if votes[hit.Language] > votes[best] {
				best = hit.Language
			}
		}
	}
	tied := slices.ContainsFunc(language.Codes(), func(code language.Code) bool { return code != best && votes[code] == votes[best] })
	if tied || detected != language.Any && (best == language.English || votes[best] < 2) {
		return language.Any
	}
	return best
}

type resumeReader struct {
	book    *language.Book
	section Section
	heading string
	// headings counts those read so far, capitals those of them in capitals, and colons those that end in a colon.
	headings, capitals, colons int
}

func (r *resumeReader) label(line *Line) {
	var own Section
	margin, _, inMargin := strings.Cut(line.Text, Apart)
	label, _, labelled := cutLabel(line.Text)
	switch opened := r.opens(line); {
	case opened != "" && !r.isSubheading(line):
		r.count(line)
		r.section = opened
		r.heading = strings.TrimRight(unnumbered(line.Text), ": ")
		line.IsHeading = true
	case r.isUnknownHeading(line):
		r.section = Other
		r.heading = strings.TrimRight(line.Text, ": ")
		line.IsHeading = true
	case inMargin && !line.Bullet && r.named(margin) != "" && (r.section != Skills || r.named(margin) != Skills):
		// A heading in the margin opens a section.
		r.section = r.named(margin)
		r.heading = margin
		line.Label = margin
	case labelled && r.named(label) != "":
		// A label before a colon speaks for its own line only. Among skills, "Languages:" may be Go and Python.
		named := r.named(label)
		if (r.section != Skills || named == Private) && (r.section != Experience || named == Skills) {
			own = named
			line.Label = label
		}
	}
	line.Heading = r.heading
	line.Section = r.section
	if own != "" {
		line.Section = own
	}
}

func (r *resumeReader) count(heading *Line) {
	r.headings++
	if inCapitals(heading.Text) {
		r.capitals++
	}
	if strings.HasSuffix(heading.Text, ":") {
		r.colons++
	}
}

// isSubheading reports whether a heading is written unlike the others, as "Achievements:" inside a role is.
func (r *resumeReader) isSubheading(line *Line) bool {
	opened := r.opens(line)
	minor := opened == Other || opened == Projects || opened == Summary || opened == r.section && opened != Skills
	unlike := r.capitals == r.headings && !inCapitals(line.Text) || r.colons == 0 && strings.HasSuffix(line.Text, ":")
	return minor && unlike && (r.section == Experience || r.section == Volunteering || r.section == Education)
}

// isUnknownHeading reports whether a line is in capitals as all the headings are, in a section whose own lines seldom are.
func (r *resumeReader) isUnknownHeading(line *Line) bool {
	const shortest, mostWords = 6, 5
	plain := r.section == Summary || r.section == Objective || r.section == Private || r.section == Other
	return plain && r.capitals == r.headings && !line.Bullet && inCapitals(line.Text) && len(line.Text) >= shortest &&
		len(strings.Fields(line.Text)) <= mostWords && !strings.ContainsAny(line.Text, "0123456789,.|@[(")
}

// named gives the section of which a text is a listed heading.
func (r *resumeReader) named(text string) Section {
	const longest = 60
	if len(text) > longest {
		return ""
	}
	section, _ := r.book.Value("heading", text)
	return Section(section)
}

// opens gives the section that a line opens, if it is a heading: a listed one, or one such as "Teaching Experience".
func (r *resumeReader) opens(line *Line) Section {
	const mostWords, longest = 6, 80
	text := strings.TrimRight(unnumbered(line.Text), ":： ")
	if line.Bullet || len(text) > longest || strings.ContainsAny(text, "0123456789:|@.") {
		return ""
	}
	s := r.book.Read(text)
	setOff := inCapitals(text) || line.marked
	if r.section == Skills && !setOff && s.Has("skill") {
		return ""
	}
	if named := r.named(text); named != "" {
		return named
	}
	found := slices.DeleteFunc(s.Longest(), func(h language.Hit) bool { return h.Kind != "heading" })
	if len(found) == 0 || len(s.Tokens) > mostWords || !titleCased(&s) || s.Has("employer") && len(s.Tokens) > 2 {
		return ""
	}
	first := found[0]
	last := found[len(found)-1]
	opening := Section(first.Value)
	ending := Section(last.Value)
	several := last.From > first.From
	joined := first.From == 0 && (strings.ContainsAny(text, "&/,") || s.Within("joiner", first.To, first.To+1))
	switch {
	case joined && (several || setOff || opening != Skills && r.section != Skills && !s.Has("job")):
		return opening
	case several && (opening == Skills || strings.Contains(text, ",")) && ending == Skills && r.section != Skills:
		return Skills
	case last.To < len(s.Tokens):
		return ""
	case ending == Experience, ending == Skills && r.section != Skills && !s.Within("employer", last.From, last.To):
		return ending
	case ending != Skills && (setOff || strings.HasSuffix(line.Text, ":") || len(s.Tokens) == 2 && ending == Projects):
		return ending
	}
	return ""
}

// titleCased reports whether every word but the small ones opens with a capital.
func titleCased(s *language.Sentence) bool {
	const small = 3
	for at := range s.Tokens {
		if word := s.Text(at, at+1); len(word) > small && startsLower(word) {
			return false
		}
	}
	return true
}
