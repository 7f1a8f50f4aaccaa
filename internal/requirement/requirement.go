// Package requirement reads what a posting asks of an applicant.
//
// It picks the sentences that ask for something (lines.go, list.go), cuts each into items (marks.go, items.go),
// joins the items into asks (asks.go), and weighs the whole (weight.go).
// Its words are the topics "requirements" and "evidence" of each language.
package requirement

import (
	"slices"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/words"
)

const (
	// mostRequirements keeps a posting that lists everything from costing every ranking time. The musts are kept first.
	mostRequirements = 30
	// longestText is the most bytes that are kept of one line.
	longestText = 500
)

// Read gives the requirements of a posting, from its title and its description as plain text.
func Read(title, description string) []job.Requirement {
	return FromOutline(title, document.ReadPosting(description))
}

// FromOutline is Read for a description that is already read into lines.
func FromOutline(title string, outline document.Outline) []job.Requirement {
	r := newReader(title, languageOf(outline))
	r.namesIn = outline.Language
	var all []job.Requirement
	for _, found := range r.readLines(outline.Lines) {
		if !slices.ContainsFunc(all, func(earlier job.Requirement) bool { return earlier.Text == found.Text }) {
			all = append(all, found)
		}
	}
	all = r.withTitle(all)
	favourFirst(all)
	for i := len(all) - 1; i >= 0 && len(all) > mostRequirements; i-- {
		if !all[i].Must {
			all = slices.Delete(all, i, i+1)
		}
	}
	return all[:min(len(all), mostRequirements)]
}

// Typed reads a few words that are known to be a requirement, such as a recruiter's "3 years of Python".
// It is a must unless the words say otherwise. Years in nothing else count in the work of the job's title, which may be empty.
func Typed(title, text string) job.Requirement {
	text = strings.TrimSpace(text)
	r := newReader(title, LikeliestLanguage(text))
	r.typed = true
	c := candidate{text: text, sentence: r.book.Read(text)}
	if found, ok := r.read(c); ok {
		return found
	}
	// Whoever types a quality or a filler word means it.
	option := job.Option{Text: text}
	for _, word := range words.Split(text) {
		option.Terms = append(option.Terms, Term(r.code, word))
	}
	ask := job.Ask{Kind: job.AskExperience, Options: []job.Option{option}}
	return job.Requirement{Text: text, Must: true, Weight: 1, Asks: []job.Ask{ask}, Language: string(r.code)}
}

// reader reads the lines of one posting.
type reader struct {
	code        language.Code
	book, prose *language.Book
	// namesIn is the language that skills and licences are looked up in: Any, where code is only a guess.
	namesIn language.Code
	memory  language.Memory
	title   title
	// typed says that the text is a person's own entry, where "go" is a skill and "rn" a licence.
	typed bool
}

func newReader(jobTitle string, code language.Code) *reader {
	r := &reader{code: code, book: vocabulary.In(code), prose: prose.In(code)}
	r.title = r.readTitle(jobTitle)
	return r
}

// read gives the requirement of a sentence, if it has one.
func (r *reader) read(c candidate) (job.Requirement, bool) {
	s := &c.sentence
	if len(s.Tokens) == 0 || !r.typed && isAside(s) {
		return job.Requirement{}, false
	}
	items, states := r.items(c)
	asks := r.asks(s, items, states)
	if len(asks) == 0 || !r.typed && isIdle(s, items, asks) {
		return job.Requirement{}, false
	}
	found := job.Requirement{Text: words.Clip(c.text, longestText), Asks: asks, Language: string(r.code)}
	wished := c.preferred && !s.Has("must")
	found.Must = !wished && slices.ContainsFunc(asks, func(a job.Ask) bool { return !a.Wish })
	if !found.Must {
		for i := range asks {
			asks[i].Wish = false
		}
	}
	asks[0].Main = len(asks) > 1
	slices.SortStableFunc(asks, func(a, b job.Ask) int {
		return slices.Index(job.AskKinds, a.Kind) - slices.Index(job.AskKinds, b.Kind)
	})
	found.Weight = r.weigh(&found, s)
	if !r.typed && !found.Core() && isGeneral(s, items, &found) {
		found.Weight = job.GeneralWeight
	}
	return found, true
}

// isGeneral reports whether a line asks for an ability or an attitude, as against knowledge of something.
func isGeneral(s *language.Sentence, items []item, found *job.Requirement) bool {
	ability := s.Within("ability", 0, opening)
	switch found.Kind() {
	case job.AskExperience:
		return ability || !s.Has("experience") && len(s.Tokens) > shortLine
	case job.AskSkill:
		return items[0].trait && !s.Has("experience")
	default:
		return false
	}
}

// isAside reports whether a sentence is the employer's own prose, waives something, or only offers another way to meet the line before.
func isAside(s *language.Sentence) bool {
	employers := s.Within("employer", 0, 2) && !s.Has("applicant")
	return s.Has("prose") || s.Has("waived") || s.Within("or", 0, 1) || employers
}

// isIdle reports whether a sentence is about character or the terms of the job, and names nothing that a resume can show.
func isIdle(s *language.Sentence, items []item, asks []job.Ask) bool {
	var tools, known, traits int
	for _, ask := range asks {
		if ask.Kind != job.AskExperience && ask.Kind != job.AskSkill {
			return false
		}
		if slices.ContainsFunc(ask.Options, func(o job.Option) bool { return o.IsTool() }) {
			tools++
		}
	}
	for _, it := range items {
		switch {
		case it.trait:
			traits++
		case it.option.Name != "" || hasIdea(it.option):
			known++
		}
	}
	switch {
	case s.Has("condition"):
		return !s.Has("experience") || tools+known == 0
	case tools > 0 || traits == 0 || s.Within("experience", 0, opening):
		return false
	case items[0].trait:
		// "Passion for clean design" is about the passion.
		return known <= traits+1
	}
	return known < traits
}
