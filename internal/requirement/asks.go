package requirement

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
)

// mostAsks bounds what one sentence can ask for, and mostPhrases how much of that is in loose words.
const mostAsks, mostPhrases = 10, 3

// group is the items that make one ask: one item, or several of which any will do.
type group []item

// asks joins a sentence's items: alternatives become one ask, and years, degrees and licences take what they are about.
func (r *reader) asks(s *language.Sentence, items []item, states []job.Place) []job.Ask {
	groups := groupItems(slices.Clone(items))
	var asks []job.Ask
	for len(groups) > 0 {
		g := groups[0]
		groups = groups[1:]
		ask := g.ask()
		switch {
		case ask.Kind == job.AskYears:
			groups = takeSubject(&ask, groups, false)
			if ask.Years == 0 && len(asks) == 0 {
				// "0 to 2 years in sales" asks for nothing, and so is met by anyone.
				return []job.Ask{{Kind: job.AskYears, Wish: ask.Wish}}
			}
			asks = r.placeYears(asks, ask, g[0].joint)
			continue
		case ask.Kind == job.AskDegree:
			groups = takeSubject(&ask, groups, true)
			ask.Open = ask.Open || s.Has("later") || s.Has("example")
			asks = addDegree(asks, ask)
			continue
		case ask.Kind == job.AskLanguage:
			ask.Open = s.Has("basic") || s.Has("low-level")
			if len(g) == 2 && s.Has("bilingual") && strings.Contains(s.Gap(g[1].from), "/") {
				groups = slices.Insert(groups, 0, g[1:])
				ask.Options = ask.Options[:1]
			}
		case ask.Kind == job.AskLicence && len(ask.Options) == 0 && !namesLicence(items):
			groups = takeSubject(&ask, groups, false)
		case len(asks) > 0 && g[0].joint == jointLink && isThing(g[0]):
			ask.Domain = isIndustry(s, g)
		}
		if ask.Kind == job.AskExperience && len(ask.Options) > 0 && r.title.hasSpecialty(ask.Options[0]) {
			ask.Domain = true
		}
		if !slices.ContainsFunc(asks, func(earlier job.Ask) bool { return earlier.Label() == ask.Label() }) {
			asks = append(asks, ask)
		}
		if narrower := g[0].narrower; len(g) == 1 && narrower.Text != "" {
			asks = append(asks, job.Ask{Kind: job.AskExperience, Options: []job.Option{narrower}, Wish: ask.Wish})
		}
	}
	asks = withFewPhrases(r.settleLicences(s, asks, states))
	return asks[:min(len(asks), mostAsks)]
}

// isIndustry reports whether some alternatives name a known field, and stand beside a word such as "sector".
// A young or growing company is no industry.
func isIndustry(s *language.Sentence, g group) bool {
	end := g[len(g)-1].to
	beside := s.Within("domain", end, end+1) || s.Within("domain", g[0].from-1, g[0].from)
	return beside && !slices.ContainsFunc(g, func(it item) bool {
		return it.option.Name == "" && !hasIdea(it.option) || slices.Contains(it.option.Terms, IdeaTerm("startup"))
	})
}

// addDegree joins the degrees of one sentence, which are alternatives: the lowest will do, in any of the subjects.
func addDegree(asks []job.Ask, degree job.Ask) []job.Ask {
	at := slices.IndexFunc(asks, func(a job.Ask) bool { return a.Kind == job.AskDegree && a.Wish == degree.Wish })
	if at < 0 {
		return append(asks, degree)
	}
	first := &asks[at]
	first.Degree = lowerDegree(first.Degree, degree.Degree)
	first.Options = append(first.Options, degree.Options...)
	first.Open = first.Open || degree.Open
	return asks
}

func lowerDegree(a, b job.Degree) job.Degree {
	if slices.Index(job.Degrees, b) < slices.Index(job.Degrees, a) {
		return b
	}
	return a
}

// withFewPhrases keeps the loose words that tell most. The first phrase is what the line is about. After that, one plain word
// is more often the sentence's padding than a thing to know.
func withFewPhrases(asks []job.Ask) []job.Ask {
	var kept []job.Ask
	phrases := 0
	for i, ask := range asks {
		if ask.Kind == job.AskExperience {
			if phrases == mostPhrases || i > 0 && !ask.Domain && !slices.ContainsFunc(ask.Options, isTellingOrLong) {
				continue
			}
			phrases++
		}
		kept = append(kept, ask)
	}
	return kept
}

func isTelling(o job.Option) bool {
	return o.Name != "" || len(o.Terms) > 1 || hasIdea(o) || startsUpper(o.Text)
}

func isTellingOrLong(o job.Option) bool {
	const longWord = 10
	return isTelling(o) || len(o.Text) >= longWord
}

// groupItems puts alternatives together. "Go, Java or Rust" is one group, "Go, Java and Rust" three, and
// "databases such as MySQL and Oracle" one.
func groupItems(items []item) []group {
	settleCommas(items)
	var groups []group
	var opener joint
	for i, it := range items {
		opens := it.joint == jointExample || it.joint == jointChoice || it.joint == jointIncluding
		if opens || it.joint == jointBreak || it.joint == jointLink {
			opener = it.joint
		}
		listing := opener == jointExample || opener == jointChoice || opener == jointIncluding && it.option.IsTool()
		if it.trait || it.purpose && it.kind == job.AskExperience {
			continue
		}
		last := len(groups) - 1
		adjacent := last >= 0 && groups[last][len(groups[last])-1].to == items[i-1].to
		joins := adjacent && (listing || it.joint == jointOr) && sameSort(groups[last][0], it)
		switch {
		case joins && it.joint == jointChoice && !groups[last][0].option.IsTool():
			// In "a backend language, one of Ruby or Elixir", being a backend developer is not enough.
			groups[last] = group{it}
		case joins && opener == jointExample && !isTelling(it.option) && isThing(it) && isThing(groups[last][0]):
			// "Blockchain data, such as transactions" is not shown by any transaction.
			groups[last] = append(groups[last], item{kind: it.kind, to: it.to})
		case joins && (!opens || !it.wish || groups[last][0].wish):
			groups[last] = append(groups[last], it)
		default:
			groups = append(groups, group{it})
		}
	}
	return groups
}

// settleCommas lets each comma mean what the word that ends its list means.
func settleCommas(items []item) {
	for i := len(items) - 2; i > 0; i-- {
		if items[i].joint != jointComma || items[i+1].joint != jointOr {
			continue
		}
		// In "backend experience, PHP or Java", the choice starts at the first tool.
		opensList := i == 1 || items[i-1].joint == jointLink
		if !opensList || items[i-1].option.IsTool() || !items[i].option.IsTool() {
			items[i].joint = jointOr
		}
	}
}

func isThing(it item) bool { return it.kind == job.AskSkill || it.kind == job.AskExperience }

// sameSort reports whether two items can be alternatives.
func sameSort(a, b item) bool {
	return a.kind == b.kind && a.kind != job.AskYears || isThing(a) && isThing(b) || a.kind == job.AskLicence && isThing(b)
}

func (g group) ask() job.Ask {
	ask := job.Ask{Kind: g[0].kind, Years: g[0].years, Degree: g[0].degree, Wish: g[0].wish}
	anySubject := false
	for _, it := range g {
		ask.Count = max(ask.Count, it.count)
		ask.Open = ask.Open || it.open
		if it.kind == job.AskSkill && ask.Kind == job.AskExperience {
			ask.Kind = job.AskSkill
		}
		if it.kind == job.AskDegree {
			ask.Degree = lowerDegree(ask.Degree, it.degree)
		}
		anySubject = anySubject || it.kind == job.AskDegree && it.option.Text == ""
		known := slices.ContainsFunc(ask.Options, func(o job.Option) bool { return o.Label() == it.option.Label() })
		if it.option.Label() != "" && !known {
			ask.Options = append(ask.Options, it.option)
		}
	}
	if anySubject {
		ask.Options = nil
	}
	ask.Count = min(ask.Count, len(ask.Options))
	return ask
}

// takeSubject moves what years, a degree or a licence are in from the following groups into the ask, and gives the rest.
// A degree takes the whole list: "in physics, chemistry and biology" names subjects of which one is enough.
func takeSubject(ask *job.Ask, groups []group, wholeList bool) []group {
	for taken := 0; len(groups) > 0; taken++ {
		g := groups[0]
		subject := g.ask()
		follows := taken == 0 && (g[0].joint == jointLink || g[0].joint == jointExample || g[0].joint == jointChoice)
		continues := taken > 0 && wholeList && g[0].joint != jointLink && g[0].joint != jointBreak
		if !isThing(g[0]) || subject.Wish != ask.Wish || !follows && !continues {
			break
		}
		ask.Options = append(ask.Options, subject.Options...)
		ask.Open = ask.Open || subject.Open
		groups = groups[1:]
	}
	return groups
}

// placeYears adds years to the asks before them. Years in nothing that follows are in what precedes, or else in the job's own work.
func (r *reader) placeYears(asks []job.Ask, years job.Ask, j joint) []job.Ask {
	const longestCareer = 25
	if years.Years <= 0 || years.Years > longestCareer {
		if len(years.Options) == 0 {
			return asks
		}
		return append(asks, job.Ask{Kind: job.AskExperience, Options: years.Options, Wish: years.Wish || years.Years == 0})
	}
	last := len(asks) - 1
	if last >= 0 && j == jointOr && isQualification(item{kind: asks[last].Kind}) {
		// "A degree or four years of experience"
		asks[last].Open = true
		return asks
	}
	follows := last >= 0 && (asks[last].Kind == job.AskSkill || asks[last].Kind == job.AskExperience)
	switch {
	case len(years.Options) > 0:
	case follows && j != jointAnd && j != jointComma:
		years.Options = asks[last].Options
		asks = asks[:last]
	case r.title.option.Text != "":
		years.Options = []job.Option{r.title.option}
	}
	if len(years.Options) > 0 && !years.Options[0].FromTitle {
		years.Field = r.title.option.Text
	}
	return append(asks, years)
}
