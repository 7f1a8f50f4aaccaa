package match

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/message"
	"jobsift/internal/requirement"
	"jobsift/internal/words"
)

const (
	creditOtherSubject = 0.4
	// creditRelatedSubject is for another subject where the posting allows "a related field": a person must judge whether it is.
	creditRelatedSubject = 0.55
	creditLowerDegree    = 0.25
	creditUnfinished     = 0.45
	// equivalentYears of work stand in for a degree where the posting allows that.
	equivalentYears  = 4
	creditEquivalent = 0.8
)

// findDegree looks for one degree that is both high enough and in the subject.
func (p *Person) findDegree(ask *job.Ask, code language.Code) finding {
	if !p.hasResume() {
		return finding{}
	}
	wanted := slices.Index(job.Degrees, ask.Degree)
	best := finding{certainty: 0.7}
	if ask.Degree == job.DegreeSchool {
		// Few resumes trouble to list a school.
		best.certainty = 0.1
	}
	for i, education := range p.profile.Career.Education {
		level := slices.Index(job.Degrees, education.Degree)
		if level < 0 {
			continue
		}
		f := finding{certainty: 1, shown: ask.Label(), quote: &evidenceLine{text: education.Title, source: Source{job.PartEducation, i, TitleLine}}}
		inSubject := p.isInSubject(education, ask.Options, code)
		switch {
		case level < wanted:
			f.credit = creditLowerDegree
			f.contradicted = !ask.Open
			f.note = message.New("a lower degree than the one asked for")
		case education.Unfinished && level == wanted && !ask.Open:
			f.credit = creditUnfinished
			f.note = message.New("not finished yet")
		case inSubject || ask.Degree == job.DegreeSchool:
			f.credit = 1
		case ask.Open:
			f.credit = creditRelatedSubject
			f.certainty = 0.5
			f.note = message.New("in another subject")
		default:
			f.credit = creditOtherSubject
			f.note = message.New("in another subject")
		}
		if f.credit > best.credit {
			best = f
		}
	}
	if !best.isShown() && ask.Open && p.work.years >= equivalentYears {
		best.credit = creditEquivalent
		best.note = message.New("%g years of work, and the posting accepts an equivalent", p.work.years)
	}
	return best
}

func (p *Person) isInSubject(education job.Education, subjects []job.Option, code language.Code) bool {
	st := readStatement(p.code, education.Title+", "+education.Subject, nil)
	terms := st.ideas
	for _, word := range st.words {
		terms = append(terms, requirement.Term(code, word), requirement.Term(language.English, word))
	}
	return len(subjects) == 0 || slices.ContainsFunc(subjects, func(subject job.Option) bool {
		if subject.IsTool() {
			return words.HasPhrase(words.Split(education.Title+" "+education.Subject), words.Split(subject.Name))
		}
		return !slices.ContainsFunc(subject.Terms, func(term string) bool { return !slices.Contains(terms, term) })
	})
}
