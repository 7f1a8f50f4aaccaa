package match

import (
	"cmp"
	"math"
	"slices"

	"jobsift/internal/job"
)

// Band is a part of the store, and the most that a job can score that is in it and in no earlier band.
type Band struct {
	Query   string
	Ceiling float64
}

// cut is the jobs that a query finds, and the fewest points that they lose on one signal.
type cut struct {
	query string
	loss  float64
}

// Bands covers the jobs that can pass the line-of-work gate, most promising first. With narrow, it
// covers only those that can pass the place and seniority gates too.
func (m *Matcher) Bands(narrow bool) []Band {
	where := OpenJobs
	levels := []cut{{OpenJobs, 0}}
	anyLevel := levels
	if narrow {
		where = PlaceQuery(m.reach.homes, leeway*m.reach.radiusKm)
	}
	// The level of someone who changes field depends on the job's line of work, which the tokens of level cannot tell.
	if narrow && m.level.level != "" && !m.changesField() {
		fits := m.levelFits()
		levels = m.levelCuts(fits, 0.9, 0.6, 0)
		anyLevel = m.levelCuts(fits, 0)
	}
	var bands []Band
	for _, work := range m.workCuts() {
		for _, level := range levels {
			bands = append(bands, Band{AllOf(work.query, where, level.query), 100 + m.gain() - work.loss - level.loss})
		}
		// Each band costs a query, and only the nearest work is often enough by itself to be worth dividing.
		levels = anyLevel
	}
	slices.SortStableFunc(bands, func(a, b Band) int { return cmp.Compare(b.Ceiling, a.Ceiling) })
	return bands
}

func (m *Matcher) workCuts() (cuts []cut) {
	if m.target == nil {
		return []cut{{OpenJobs, 0}}
	}
	for _, tier := range m.target.Tiers() {
		tokens := make([]string, len(tier.Tokens))
		for i, token := range tier.Tokens {
			tokens[i] = workToken(token)
		}
		cuts = append(cuts, cut{anyOf(tokens), (1 - tier.Best) * m.points(SignalWork)})
	}
	return cuts
}

// levelCuts divides the jobs that can pass the seniority gate at these fits, which descend to 0.
func (m *Matcher) levelCuts(fits map[string]float64, floors ...float64) (cuts []cut) {
	above := math.Inf(1)
	for _, floor := range floors {
		var tokens []string
		best := 0.0
		for token, fit := range fits {
			if fit >= floor && fit < above {
				tokens = append(tokens, token)
				best = max(best, fit)
			}
		}
		if len(tokens) > 0 {
			cuts = append(cuts, cut{anyOf(tokens), (1 - best) * m.points(SignalLevel)})
		}
		above = floor
	}
	return cuts
}

// levelFits gives the best fit that a job with each token of level can have, by trying the signal on them all.
func (m *Matcher) levelFits() map[string]float64 {
	const longestCareer = 60
	asked := []*int{nil}
	for years := range longestCareer {
		asked = append(asked, &years)
	}
	fits := map[string]float64{}
	var j job.Job
	for _, level := range append([]job.Level{""}, job.Levels...) {
		for _, years := range asked {
			j.Facts.Seniority = level
			j.Facts.YearsMin = years
			token := FactQuery(level)
			if level == "" {
				token = yearsToken(years)
			}
			var n notes
			fit := m.level.fit(&j, &n)
			if n.gate == "" {
				fits[token] = max(fits[token], fit)
			}
		}
	}
	return fits
}
