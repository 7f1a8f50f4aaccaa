package requirement

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/place"
)

func namesLicence(items []item) bool {
	return slices.ContainsFunc(items, func(it item) bool { return it.kind == job.AskLicence && it.option.Name != "" })
}

// settleLicences tells a licence that is asked for from one that is only named ("supporting the RN"), gives it its state,
// and drops the words around it.
func (r *reader) settleLicences(s *language.Sentence, asks []job.Ask, states []job.Place) []job.Ask {
	isLicence := func(a job.Ask) bool { return a.Kind == job.AskLicence || a.Kind == job.AskClearance }
	isNamed := func(a job.Ask) bool {
		return isLicence(a) && slices.ContainsFunc(a.Options, func(o job.Option) bool { return o.Name != "" })
	}
	if !slices.ContainsFunc(asks, isLicence) {
		return asks
	}
	held := s.Has("credential") || s.Has("holds") || s.Has("must") || len(s.Tokens) <= shortLine+2
	if !held && !r.typed || s.Has("colleague") && !s.Has("credential") {
		return slices.DeleteFunc(asks, isLicence)
	}
	// "A current licence" is one, but not the heading "Credentials", nor the second "certified" of a line.
	bareIsIdle := !s.Has("holds") && len(states) == 0 || slices.ContainsFunc(asks, func(a job.Ask) bool { return isLicence(a) && len(a.Options) > 0 })
	named := slices.ContainsFunc(asks, isNamed)
	asks = slices.DeleteFunc(asks, func(a job.Ask) bool {
		return a.Kind == job.AskExperience && !s.Has("experience") || isLicence(a) && !isNamed(a) && (named || len(a.Options) == 0 && bareIsIdle)
	})
	for i := range asks {
		if a := &asks[i]; isLicence(*a) {
			a.Open = a.Open || s.Has("later")
			if a.Kind == job.AskLicence && !s.Has("anywhere") {
				a.Places = states
			}
		}
	}
	return asks
}

// stateMarks finds the states and provinces that a sentence names.
func stateMarks(s *language.Sentence) []mark {
	const longestName = 3
	var found []mark
	for at := 0; at < len(s.Tokens); at++ {
		if !startsUpper(s.Text(at, at+1)) || s.Within("not-state", at, at+1) {
			continue
		}
		for end := min(at+longestName, len(s.Tokens)); end > at; end-- {
			if !startsUpper(s.Text(end-1, end)) {
				continue
			}
			if _, ok := stateNamed(s.Text(at, end)); ok {
				found = append(found, mark{kind: kindState, from: at, to: end})
				at = end - 1
				break
			}
		}
	}
	return found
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

// Clearance is the name under which the licences' data lists every security clearance.
const Clearance = "Security clearance"

func licenceKind(name string) job.AskKind {
	if name == Clearance {
		return job.AskClearance
	}
	return job.AskLicence
}
