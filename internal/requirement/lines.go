package requirement

import (
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
)

// candidate is a sentence that may be a requirement.
type candidate struct {
	text     string
	sentence language.Sentence
	// preferred says that it stands under a heading of wishes.
	preferred bool
}

// opening is how many words into a line its "experience with" or "ability to" may stand.
const opening = 5

// readLines reads every list of requirements, and from the rest of the posting the sentences that plainly ask for something.
func (r *reader) readLines(lines []document.Line) []job.Requirement {
	var all []job.Requirement
	lines = r.joinChoices(r.partGlued(lines))
	for len(lines) > 0 {
		block := firstBlock(lines)
		lines = lines[len(block):]
		switch {
		case block[0].IsHeading:
		case r.isList(block):
			all = append(all, r.readList(block)...)
		default:
			all = append(all, r.readProse(block)...)
		}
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

// isList reports whether a block lists requirements. One under a heading of the employer's own making gives itself
// away by how its items start.
func (r *reader) isList(block []document.Line) bool {
	const fewestItems, openingBytes = 3, 60
	section := block[0].Section
	if section == document.Required || section == document.Preferred {
		return true
	}
	if len(block) < fewestItems {
		return false
	}
	opened := 0
	for i, line := range block {
		if !isItem(line) {
			continue
		}
		s := r.prose.Read(line.Text[:min(len(line.Text), openingBytes)])
		if i == 0 && line.Bullet && section != document.Benefits && s.Within("years", 0, 2) {
			return true
		}
		if s.Within("opener", 0, opening) {
			opened++
		}
	}
	if section == document.Benefits {
		return 4*opened >= 3*len(block)
	}
	return 2*opened >= len(block)
}

// readProse reads the sentences outside any list that plainly ask for something.
func (r *reader) readProse(block []document.Line) []job.Requirement {
	var all []job.Requirement
	for _, line := range block {
		if line.Section == document.Benefits || line.Section.Boilerplate() && !isItem(line) {
			continue
		}
		for _, s := range r.prose.Scan(line.Text, &r.memory) {
			if !demands(&s, line.Section) {
				continue
			}
			text := textOf(&s, line.Text)
			// "You must be ready for anything" demands nothing that a resume shows.
			found, ok := r.read(candidate{text: text, sentence: r.book.Read(text)})
			if ok && (found.Kind() != job.AskExperience || s.Has("experience")) {
				all = append(all, found)
			}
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
