package requirement

import (
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/document"
	"jobsift/internal/language"
)

// candidate is a sentence that may be a requirement. The offsets of its tokens are into line.
type candidate struct {
	text, line string
	sentence   language.Sentence
	// section is Required or Preferred.
	section document.Section
}

// opening is how many words into a line its "experience with" or "ability to" may stand.
const opening = 5

// candidates picks every sentence of a list of requirements, and from the rest of the posting those that plainly ask for something.
func (r *reader) candidates(lines []document.Line) []candidate {
	var all []candidate
	lines = r.joinChoices(lines)
	for len(lines) > 0 {
		block := firstBlock(lines)
		lines = lines[len(block):]
		all = append(all, r.blockCandidates(block)...)
	}
	return all
}

// firstBlock gives the first run of lines of one section that are all list items, or all not.
func firstBlock(lines []document.Line) []document.Line {
	first := lines[0]
	end := slices.IndexFunc(lines[1:], func(l document.Line) bool {
		return l.IsHeading || l.Section != first.Section || l.Bullet != first.Bullet
	})
	switch {
	case first.IsHeading:
		return lines[:1]
	case end < 0:
		return lines
	}
	return lines[:end+1]
}

func (r *reader) blockCandidates(block []document.Line) []candidate {
	section := block[0].Section
	listed := section == document.Required || section == document.Preferred
	if block[0].IsHeading || section.Boilerplate() && !block[0].Bullet && section != document.Company {
		return r.labelledCandidates(block)
	}
	sentences := make([][]language.Sentence, len(block))
	opened := 0
	for i, line := range block {
		sentences[i] = r.book.Scan(line.Text, nil)
		if len(sentences[i]) > 0 && sentences[i][0].Within("opener", 0, opening) && isItem(line) {
			opened++
		}
	}
	// A list under a heading of the employer's own making gives itself away by how its items start.
	const fewestItems = 3
	if !listed && len(block) >= fewestItems && 2*opened >= len(block) && (section != document.Benefits || 4*opened >= 3*len(block)) {
		listed = true
	}
	if section != document.Preferred {
		section = document.Required
	}
	var all []candidate
	for i, line := range block {
		for n, s := range sentences[i] {
			var asks bool
			switch {
			case listed && isItem(line) && n == 0:
				asks = true
			case listed:
				asks = s.Has("opener") || s.Has("wish") || s.Has("aside") || s.Has("years") || follows(&s, ";•")
			case line.Section != document.Benefits:
				asks = demands(&s, line.Section)
			}
			if asks {
				all = append(all, candidate{text: textOf(&s, line.Text), line: line.Text, sentence: s, section: section})
			}
		}
	}
	return all
}

// labelledCandidates reads only the short lines among a posting's terms, where "Experience: 2 years" can stand.
func (r *reader) labelledCandidates(block []document.Line) []candidate {
	const longest = 160
	var all []candidate
	for _, line := range block {
		if line.IsHeading || line.Section == document.Benefits || len(line.Text) > longest {
			continue
		}
		if s := r.book.Read(line.Text); demands(&s, line.Section) {
			all = append(all, candidate{text: line.Text, line: line.Text, sentence: s, section: document.Required})
		}
	}
	return all
}

// isItem reports whether a line is an entry of a list, with or without a bullet, as against a paragraph.
func isItem(line document.Line) bool {
	const longestEntry = 240
	return line.Bullet || len(line.Text) <= longestEntry
}

// demands reports whether a sentence outside any list of requirements asks for something.
func demands(s *language.Sentence, section document.Section) bool {
	switch {
	case s.Has("employer") && !s.Has("applicant"):
		return false
	case section == document.Company:
		return s.Has("demand") && s.Has("applicant")
	}
	return s.Has("demand") || s.Has("years") && s.Has("experience")
}

func follows(s *language.Sentence, marks string) bool { return strings.ContainsAny(s.Gap(0), marks) }

// textOf gives a sentence with the brackets and signs at its ends, which are no tokens.
func textOf(s *language.Sentence, line string) string {
	start, end := s.Span(0, len(s.Tokens))
	if start > 0 && strings.ContainsRune("(.", rune(line[start-1])) && (start == 1 || line[start-2] == ' ') {
		start--
	}
	rest := strings.IndexFunc(line[end:], func(r rune) bool { return unicode.IsSpace(r) || !strings.ContainsRune(")]”’\"", r) })
	if rest < 0 {
		return line[start:]
	}
	return line[start : end+rest]
}

// joinChoices makes one line of "Experience with one of these:" and the short items below it.
func (r *reader) joinChoices(lines []document.Line) []document.Line {
	const longestItem = 60
	var joined []document.Line
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if strings.HasSuffix(line.Text, ":") && !line.Section.Boilerplate() && r.offersChoice(line.Text) {
			var items []string
			for i+1 < len(lines) && lines[i+1].Bullet && len(lines[i+1].Text) <= longestItem && !r.book.Has("opener", lines[i+1].Text) {
				i++
				items = append(items, strings.TrimRight(lines[i].Text, ".,;"))
			}
			if len(items) > 0 {
				line.Text += " " + strings.Join(items, ", ")
				line.IsHeading = false
			}
		}
		joined = append(joined, line)
	}
	return joined
}

func (r *reader) offersChoice(text string) bool {
	s := r.book.Read(text)
	return s.Has("choice") || s.Has("several") || s.Has("example")
}
