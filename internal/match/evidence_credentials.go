package match

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/message"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/place"
)

// isLegal reports whether the law keeps a job from those who lack a licence, and it is not earned in a few days.
func isLegal(licence string) bool {
	return licence != "" && !normalize.Everyday(licence) && !normalize.Voluntary(licence)
}

func (p *Person) findLicence(ask *job.Ask, code language.Code) finding {
	legal := len(ask.Options) > 0 && !ask.Open && !slices.ContainsFunc(ask.Options, func(o job.Option) bool { return !isLegal(o.Name) })
	var elsewhere *heldLicence
	for i := range ask.Options {
		option := &ask.Options[i]
		if option.Name == "" {
			if line, ok := p.certificateLine(option, code); ok {
				return finding{credit: 1, shown: option.Text, proofs: []proof{line}}
			}
			continue
		}
		for _, held := range p.credentials.covering(option.Name) {
			if isLegal(option.Name) && len(held.places) == 0 && p.livesOutside(ask.Places) {
				note := message.New("the licence must be valid in %s", placeNames(ask.Places))
				return finding{credit: creditRival, certainty: 0.6, quote: &held.line, note: note}
			}
			if held.validIn(ask.Places) || !isLegal(option.Name) {
				return finding{credit: 1, shown: option.Name, quote: &held.line}
			}
			elsewhere = &held
		}
	}
	f := finding{certainty: 0.2}
	everyday := slices.ContainsFunc(ask.Options, func(o job.Option) bool { return normalize.Everyday(o.Name) })
	switch {
	case elsewhere != nil:
		f = finding{credit: creditRival, certainty: 1, quote: &elsewhere.line, contradicted: !ask.Open, knockOut: legal}
		f.note = message.New("the licence is valid in %s", cmp.Or(elsewhere.places[0].Region, place.CountryName(elsewhere.places[0].Country)))
	case len(ask.Options) == 0:
		// "A current state licence" is that of the job's own profession.
		if at := slices.IndexFunc(p.credentials.licences, func(held heldLicence) bool { return isLegal(held.name) }); at >= 0 {
			f = finding{credit: 1, quote: &p.credentials.licences[at].line}
		}
	case p.credentials.listsLicences && !everyday && !ask.Open:
		f = finding{certainty: 1, knockOut: legal}
		if ask.Options[0].Name == "" {
			// It may go by another name in the resume.
			f.certainty = 0.6
		}
	}
	return f
}

// livesOutside reports whether a licence's states are known to be others than the person's own, where theirs is likeliest from.
func (p *Person) livesOutside(states []job.Place) bool {
	var homes []job.Place
	for _, location := range p.profile.Locations {
		homes = append(homes, place.Parse(location)...)
	}
	return len(states) > 0 && len(homes) > 0 && !slices.ContainsFunc(homes, func(home job.Place) bool {
		return slices.ContainsFunc(states, func(state job.Place) bool { return place.Meets(state, home) })
	})
}

// validIn reports whether the licence may be one of these states. One whose state is not given may be any.
func (held *heldLicence) validIn(states []job.Place) bool {
	if len(states) == 0 || len(held.places) == 0 {
		return true
	}
	return slices.ContainsFunc(states, func(state job.Place) bool {
		return slices.ContainsFunc(held.places, func(valid job.Place) bool { return place.Holds(valid, state) })
	})
}

// certificateLine looks for a licence that no vocabulary knows, by its words, where a resume lists such things
// or in a title that the person has held.
func (p *Person) certificateLine(option *job.Option, code language.Code) (proof, bool) {
	for _, found := range bestFirst(p.proofsOfTerms(option.Terms, code)) {
		line := &p.lines[found.line]
		listed := !p.hasResume() || line.source.Part == job.PartLicences || p.isCourse(line.source)
		held := line.role != noRole && line.text == p.work.roles[line.role].Title
		if (listed || held) && found.credit >= shownFrom*line.worth {
			return found, true
		}
	}
	at := slices.IndexFunc(p.lines, func(line evidenceLine) bool {
		return line.source.Part == job.PartLicences && spellsOut(line.words, option.Text)
	})
	return proof{at, 1}, at >= 0
}

// spellsOut reports whether some words stand for an abbreviation, as "Licensed Behavior Analyst" does for LBA.
func spellsOut(words []string, letters string) bool {
	const shortest = 3
	var initials strings.Builder
	for _, word := range words {
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsUpper(first) {
			initials.WriteRune(first)
		}
	}
	return len(letters) >= shortest && strings.Contains(initials.String(), letters)
}

// isCourse reports whether a line is of training that is no degree. A degree in psychology is no licence to practise it.
func (p *Person) isCourse(source Source) bool {
	if source.Part != job.PartEducation {
		return false
	}
	education := p.profile.Career.Education[source.Index]
	return !education.Unfinished && (education.Degree == "" || education.Degree == job.DegreeAssociate)
}

func (p *Person) findLanguage(ask *job.Ask) finding {
	var best finding
	if p.credentials.listsLanguages {
		best.certainty = 1
	} else if p.hasResume() && !slices.ContainsFunc(ask.Options, func(o job.Option) bool { return o.Name == language.English.Name() }) {
		best.certainty = 0.7
	}
	for _, option := range ask.Options {
		held := p.credentials.language(option.Name)
		if held == nil {
			continue
		}
		f := finding{credit: 1, certainty: 1, shown: option.Name, quote: &held.line}
		switch {
		case held.line.text == "":
			f.note = message.New("the resume is written in %s", option.Name)
		case ask.Open:
		case held.level == job.FluencyBasic:
			f.credit = 0.2
			f.contradicted = true
		case held.level == job.FluencyIntermediate:
			f.credit = creditUndated
		}
		if f.credit > best.credit {
			best = f
		}
	}
	return best
}
