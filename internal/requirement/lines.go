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
	lines = r.joinChoices(lines)
	for len(lines) > 0 {
		block := firstBlock(lines)
		lines = lines[len(block):]
		if block[0].IsHeading || block[0].Section == document.Benefits && !block[0].Bullet {
			continue
		}
		sentences := make([][]language.Sentence, len(block))
		for i, line := range block {
			sentences[i] = r.book.Scan(line.Text, nil)
		}
		if isList(block, sentences) {
			all = append(all, r.readList(block, sentences)...)
		} else {
			all = append(all, r.readProse(block, sentences)...)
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
func isList(block []document.Line, sentences [][]language.Sentence) bool {
	section := block[0].Section
	if section == document.Required || section == document.Preferred {
		return true
	}
	opened := 0
	for i, line := range block {
		if len(sentences[i]) > 0 && sentences[i][0].Within("opener", 0, opening) && isItem(line) {
			opened++
		}
	}
	const fewestItems = 3
	switch {
	case len(block) < fewestItems || len(sentences[0]) == 0:
		return false
	case section == document.Benefits:
		return 4*opened >= 3*len(block)
	case block[0].Bullet && sentences[0][0].Within("years", 0, opening):
		return true
	}
	return 2*opened >= len(block)
}

// readList reads a list of requirements. Postings put all sorts under that heading: values, duties, how to apply. So a line
// that neither names a qualification nor speaks of experience counts only among lines that do.
func (r *reader) readList(block []document.Line, sentences [][]language.Sentence) []job.Requirement {
	type reading struct {
		job.Requirement
		line int
		sure bool
	}
	var readings []reading
	sure := make([]bool, len(block))
	for i, line := range block {
		for n, s := range sentences[i] {
			opensItem := isItem(line) && (n == 0 || follows(&s, ";•"))
			cued := s.Has("cue") || s.Has("wish") || s.Has("years") || s.Has("degree") || s.Has("credential") || s.Has("demand")
			if !cued && (!opensItem || s.Has("employer") && !line.Bullet) {
				continue
			}
			found, ok := r.read(candidate{text: textOf(&s, line.Text), sentence: s, preferred: line.Section == document.Preferred})
			if !ok {
				continue
			}
			named := found.Kind() != job.AskExperience
			isSure := cued && (named || opensItem || s.Within("cue", 0, opening)) || named && (len(s.Tokens) <= shortLine || found.Kind() != job.AskSkill)
			if isSure || named || isConcrete(&found, &s) {
				readings = append(readings, reading{found, i, isSure})
			}
			sure[i] = sure[i] || isSure
		}
	}
	var all []job.Requirement
	for _, found := range readings {
		if found.sure || amongSure(sure, found.line) {
			all = append(all, found.Requirement)
		}
	}
	return all
}

// shortLine is the most words of a line that only names a thing.
const shortLine = 6

// isConcrete reports whether a line with no cue and no name may still ask for something: it only names a thing, or tells of known work.
func isConcrete(found *job.Requirement, s *language.Sentence) bool {
	if len(s.Tokens) <= shortLine && !s.Has("applicant") && !s.Has("trait") {
		return true
	}
	ideas := 0
	for _, ask := range found.Asks {
		if slices.ContainsFunc(ask.Options, hasIdea) {
			ideas++
		}
	}
	return 2*ideas >= len(found.Asks)
}

func hasIdea(o job.Option) bool { return slices.ContainsFunc(o.Terms, IsIdea) }

// amongSure reports whether enough of the lines around one are surely requirements. In a list of a few lines, any is.
func amongSure(sure []bool, line int) bool {
	const reach = 3
	around := sure[max(0, line-reach):min(len(sure), line+reach+1)]
	count := 0
	for _, isSure := range around {
		if isSure {
			count++
		}
	}
	return len(sure) <= reach || 4*count >= len(around)
}

// readProse reads the sentences outside any list that plainly ask for something.
func (r *reader) readProse(block []document.Line, sentences [][]language.Sentence) []job.Requirement {
	var all []job.Requirement
	for i, line := range block {
		for _, s := range sentences[i] {
			if !demands(&s, line.Section) {
				continue
			}
			// "You must be ready for anything" demands nothing that a resume shows.
			found, ok := r.read(candidate{text: textOf(&s, line.Text), sentence: s})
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
	case section == document.Benefits, s.Has("employer") && !s.Has("applicant"):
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
