package requirement

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/place"
)

// mostAsks bounds what one sentence can ask for.
const mostAsks = 10

// group is the items that make one ask: one item, or several of which any will do.
type group []item

// asks joins a sentence's items: alternatives become one ask, and years, degrees and licences take what they are about.
func (r *reader) asks(c candidate, items []item) []job.Ask {
	groups := groupItems(slices.Clone(items))
	var asks []job.Ask
	for len(groups) > 0 {
		g := groups[0]
		groups = groups[1:]
		ask := g.ask()
		switch {
		case ask.Kind == job.AskYears:
			groups = takeSubject(&ask, groups, false)
			asks = r.placeYears(asks, ask, g[0].joint)
			continue
		case ask.Kind == job.AskDegree:
			groups = takeSubject(&ask, groups, true)
		case ask.Kind == job.AskLicence && len(ask.Options) == 0 && !namesLicence(items):
			groups = takeSubject(&ask, groups, false)
		}
		asks = append(asks, ask)
	}
	asks = r.settleLicences(&c.sentence, asks)
	return asks[:min(len(asks), mostAsks)]
}

// groupItems puts alternatives together. "Go, Java or Rust" is one group, "Go, Java and Rust" three, and
// "databases such as MySQL and Oracle" one.
func groupItems(items []item) []group {
	settleCommas(items)
	var groups []group
	listing := false
	for i, it := range items {
		opens := it.joint == jointExample || it.joint == jointChoice
		listing = opens || listing && it.joint != jointBreak && it.joint != jointLink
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
		case joins && !(opens && it.wish && !groups[last][0].wish):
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

// sameSort reports whether two items can be alternatives.
func sameSort(a, b item) bool {
	isThing := func(it item) bool { return it.kind == job.AskSkill || it.kind == job.AskExperience }
	return a.kind == b.kind && a.kind != job.AskYears || isThing(a) && isThing(b) || a.kind == job.AskLicence && isThing(b)
}

func (g group) ask() job.Ask {
	ask := job.Ask{Kind: g[0].kind, Years: g[0].years, Degree: g[0].degree, Wish: g[0].wish}
	anySubject := false
	for _, it := range g {
		ask.Count = max(ask.Count, it.count)
		ask.Open = ask.Open || it.open || it.joint == jointExample && it.kind != job.AskLicence
		if it.kind == job.AskSkill && ask.Kind == job.AskExperience {
			ask.Kind = job.AskSkill
		}
		if it.kind == job.AskDegree && slices.Index(job.Degrees, it.degree) < slices.Index(job.Degrees, ask.Degree) {
			ask.Degree = it.degree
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
		isThing := subject.Kind == job.AskSkill || subject.Kind == job.AskExperience
		if !isThing || subject.Wish != ask.Wish || !follows && !continues {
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
		return append(asks, job.Ask{Kind: job.AskExperience, Options: years.Options, Wish: years.Wish})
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
	return append(asks, years)
}

func namesLicence(items []item) bool {
	return slices.ContainsFunc(items, func(it item) bool { return it.kind == job.AskLicence && it.option.Name != "" })
}

// settleLicences tells a licence that is asked for from one that is only named ("supporting the RN"), gives it its state,
// and drops the words around it.
func (r *reader) settleLicences(s *language.Sentence, asks []job.Ask) []job.Ask {
	isLicence := func(a job.Ask) bool { return a.Kind == job.AskLicence || a.Kind == job.AskClearance }
	isNamed := func(a job.Ask) bool {
		return isLicence(a) && slices.ContainsFunc(a.Options, func(o job.Option) bool { return o.Name != "" })
	}
	if !slices.ContainsFunc(asks, isLicence) {
		return asks
	}
	const shortLine = 8
	held := s.Has("credential") || s.Has("holds") || s.Has("must") || len(s.Tokens) <= shortLine
	if !held && !r.typed || s.Has("colleague") && !s.Has("credential") {
		return slices.DeleteFunc(asks, isLicence)
	}
	named := slices.ContainsFunc(asks, isNamed)
	asks = slices.DeleteFunc(asks, func(a job.Ask) bool {
		return a.Kind == job.AskExperience && !s.Has("experience") || named && isLicence(a) && !isNamed(a)
	})
	states := statesIn(s)
	for i := range asks {
		if a := &asks[i]; isLicence(*a) {
			a.Open = a.Open || s.Has("later")
			a.Options = slices.DeleteFunc(a.Options, func(o job.Option) bool { return o.Name == "" && isState(o.Text) })
			if a.Kind == job.AskLicence && !s.Has("anywhere") {
				a.Places = states
			}
		}
	}
	return asks
}

// statesIn gives the states and provinces that a sentence names.
func statesIn(s *language.Sentence) []job.Place {
	const longestName = 3
	var states []job.Place
	for at := 0; at < len(s.Tokens); at++ {
		if !startsUpper(s.Text(at, at+1)) || s.Within("not-state", at, at+1) {
			continue
		}
		for end := min(at+longestName, len(s.Tokens)); end > at; end-- {
			if state, ok := stateNamed(s.Text(at, end)); ok {
				states = place.Add(states, state)
				at = end - 1
				break
			}
		}
	}
	return states
}

func isState(text string) bool {
	_, ok := stateNamed(text)
	return ok
}

// stateNamed resolves the whole name of a state, or the two capitals of one in the United States.
func stateNamed(text string) (job.Place, bool) {
	for _, query := range []string{text + ", United States", text} {
		for _, p := range place.Parse(query) {
			if p.Region != "" && (p.Region == text || len(text) == 2 && p.City == "" && p.Country == "US") {
				return job.Place{Region: p.Region, Country: p.Country}, true
			}
		}
	}
	return job.Place{}, false
}
