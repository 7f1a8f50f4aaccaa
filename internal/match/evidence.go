package match

import (
	"cmp"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/message"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/requirement"
)

const (
	// shownFrom is the credit from which an ask counts as shown.
	shownFrom = 0.6
	// creditRival is for a tool that does the same job as the one asked for; creditRivalWelcome, where the posting allows others.
	creditRival        = 0.35
	creditRivalWelcome = 0.75
	// creditBroader is for AWS where AWS Lambda is asked for.
	creditBroader = 0.45
	// creditInWords scales a skill that is shown by its words and not by its name.
	creditInWords = 0.9
	// creditSpread scales a term that stands elsewhere in the same role.
	creditSpread = 0.6
)

// finding is what a person shows of one ask.
type finding struct {
	credit float64
	// certainty says how surely a lack of evidence is a lack, from 0 to 1. A resume names its tools, but not all that it could.
	certainty float64
	// proofs are the lines to quote, best first.
	proofs []proof
	// shown names the option that was found.
	shown string
	// contradicted says that the person's own words speak against it, and knockOut that the law then rules them out.
	contradicted, knockOut bool
	note                   message.Message
	// quote is evidence that is no line of the index, such as a language's entry.
	quote *evidenceLine
}

func (f *finding) isShown() bool { return f.credit >= shownFrom && !f.contradicted }

// find holds one ask against the person.
func (p *Person) find(ask *job.Ask, code language.Code) finding {
	switch ask.Kind {
	case job.AskLicence, job.AskClearance:
		return p.findLicence(ask, code)
	case job.AskLanguage:
		return p.findLanguage(ask)
	case job.AskDegree:
		return p.findDegree(ask, code)
	case job.AskYears:
		return p.findYears(ask, code)
	case job.AskSkill, job.AskExperience:
	}
	return p.findAny(ask, code)
}

// findAny looks for the best of an ask's options, or for as many as it wants. However many there are, they count once.
func (p *Person) findAny(ask *job.Ask, code language.Code) finding {
	if len(ask.Options) == 0 {
		return finding{}
	}
	all := make([]finding, len(ask.Options))
	certainty := 0.0
	for i := range ask.Options {
		all[i] = p.findOption(&ask.Options[i], ask.Open, code)
		certainty += all[i].certainty / float64(len(all))
	}
	slices.SortStableFunc(all, func(a, b finding) int { return cmp.Compare(b.credit, a.credit) })
	best := all[0]
	best.certainty = certainty
	best.contradicted = !slices.ContainsFunc(all, func(f finding) bool { return !f.contradicted })
	if ask.Count > 1 {
		for _, other := range all[1:ask.Count] {
			best.credit += other.credit
			best.proofs = append(slices.Clip(best.proofs), other.proofs...)
		}
		best.credit /= float64(ask.Count)
		if !all[ask.Count-1].isShown() {
			best.credit = min(best.credit, 0.9*shownFrom)
		}
	}
	return best
}

func (p *Person) findOption(option *job.Option, open bool, code language.Code) finding {
	f := finding{shown: option.Label(), certainty: p.certainty(option, code)}
	if line, isDenied := p.denials[option.Name]; isDenied && !p.namesSkill(option.Name) {
		return finding{certainty: 1, contradicted: true, proofs: []proof{{line: line}}}
	}
	f.proofs = p.proofsOf(option, code)
	if len(f.proofs) > 0 {
		f.credit = f.proofs[0].credit
	}
	if option.Name == "" || f.isShown() {
		return f
	}
	akin := func(names []string, credit float64) {
		for _, name := range names {
			if proofs := bestFirst(p.skills[name]); len(proofs) > 0 && credit*proofs[0].credit > f.credit && p.namesSkill(name) {
				f.credit = credit * proofs[0].credit
				f.proofs = proofs[:1]
				f.shown = name
				f.note = message.New("%s is close to %s", name, option.Name)
			}
		}
	}
	if open {
		akin(skill.Related(option.Name), creditRivalWelcome)
	} else {
		akin(skill.Related(option.Name), creditRival)
	}
	akin(slices.DeleteFunc(skill.Implied(option.Name), func(name string) bool { return !hasRivals(name) }), creditBroader)
	return f
}

// proofsOf gives the lines that show an option by its name or by its words, best first.
func (p *Person) proofsOf(option *job.Option, code language.Code) []proof {
	proofs := p.skills[option.Name]
	if len(option.Terms) == 0 {
		return bestFirst(proofs)
	}
	inWords := p.proofsOfTerms(option.Terms, code)
	if option.Name != "" {
		for i := range inWords {
			inWords[i].credit *= creditInWords
		}
	}
	return bestFirst(slices.Concat(proofs, inWords))
}

func bestFirst(proofs []proof) []proof {
	return slices.SortedStableFunc(slices.Values(proofs), func(a, b proof) int { return cmp.Compare(b.credit, a.credit) })
}

// proofsOfTerms gives the lines that hold some of the terms. The credit falls fast with each term that a line lacks.
func (p *Person) proofsOfTerms(terms []string, code language.Code) []proof {
	index := p.termsIn(code)
	var proofs []proof
	for _, term := range terms {
		for _, line := range index[term] {
			if slices.ContainsFunc(proofs, func(known proof) bool { return known.line == line }) {
				continue
			}
			// The first term tells most: "pediatric" in "pediatric emergency care".
			share := p.presence(index[terms[0]], line) / 2
			for _, other := range terms {
				share += p.presence(index[other], line)
			}
			share /= float64(len(terms)) + 0.5
			proofs = append(proofs, proof{line, share * share * p.lines[line].worth})
		}
	}
	return proofs
}

// presence says how near to a line a term stands, given the lines that hold the term.
func (p *Person) presence(holders []int, line int) float64 {
	best := 0.0
	for _, holder := range holders {
		sameRole := p.lines[holder].role == p.lines[line].role && p.lines[line].role != noRole
		switch {
		case holder == line, sameRole && p.lines[holder].source.Bullet == TitleLine:
			return 1
		case sameRole:
			best = creditSpread
		}
	}
	return best
}

// namesSkill reports whether the person claims a skill by its own name, and not only through a narrower one.
func (p *Person) namesSkill(name string) bool {
	return slices.ContainsFunc(p.skills[name], func(shown proof) bool { return slices.Contains(p.lines[shown.line].skills, name) })
}

// certainty says how surely a person who does not show an option lacks it. A typed profile lists a few main skills,
// so its silence counts only against the rival of a tool that it does name: Ruby, for someone who lists Go.
func (p *Person) certainty(option *job.Option, code language.Code) float64 {
	switch {
	case !p.hasResume() && option.IsTool() && p.namesRivalOf(option.Name):
		return 0.8
	case !p.hasResume() && len(p.profile.Skills) == 0:
		return 0
	case !p.hasResume() && option.IsTool():
		return 0.4
	case !p.hasResume() && option.Name != "":
		return 0.25
	case !p.hasResume():
		return 0.1
	case option.IsTool() && slices.ContainsFunc(append(skill.Implied(option.Name), option.Name), hasRivals):
		return 1
	case option.Name != "":
		return 0.7
	case p.code != code && !slices.ContainsFunc(option.Terms, requirement.IsIdea):
		// The words of another language cannot be compared.
		return 0
	}
	return 0.4
}

// namesRivalOf reports whether the person names a rival of a tool, or of the one that it is built on: Python, for Ruby on Rails.
func (p *Person) namesRivalOf(name string) bool {
	return slices.ContainsFunc(append(skill.Implied(name), name), func(tool string) bool {
		return !p.namesSkill(tool) && slices.ContainsFunc(skill.Related(tool), p.namesSkill)
	})
}

func hasRivals(name string) bool { return len(skill.Related(name)) > 0 }
