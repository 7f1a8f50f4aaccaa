package requirement

import (
	"slices"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
)

// readList reads a list of requirements. Postings put all sorts under that heading: values, duties, how to apply. So a line
// that neither names a qualification nor speaks of experience counts only among lines that do.
func (r *reader) readList(block []document.Line) []job.Requirement {
	type reading struct {
		job.Requirement
		line int
		sure bool
	}
	var readings []reading
	sure := make([]bool, len(block))
	for i, line := range block {
		for n, s := range r.book.Scan(line.Text, &r.memory) {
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
