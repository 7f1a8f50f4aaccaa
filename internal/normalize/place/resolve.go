package place

import (
	"slices"

	"jobsift/internal/job"
)

// What a meaning gains from its surroundings, in the unit of its weight.
const (
	inNamedRegion  = 200
	inNamedCountry = 100
	inNearRegion   = 3
	inNearCountry  = 6
	likeNeighbours = 2
)

// choice is a meaning with the mentions that say where it is.
type choice struct {
	meaning
	score      float64
	qualifiers []int
}

// resolve picks one meaning for each mention.
func (s *scanned) resolve(near []job.Place) (places []job.Place, excluded []string) {
	list := s.listsRegions()
	chosen := make([]*choice, len(s.mentions))
	for i := range s.mentions {
		m := &s.mentions[i]
		if m.used || m.lower && len(s.mentions) > 1 {
			continue
		}
		best := s.choose(i, near, list)
		if best.qualifiers == nil && !s.standsAlone(i, best, near) {
			s.strange[m.phrase] = true
			continue
		}
		chosen[i] = &best
		for _, q := range best.qualifiers {
			// "Chicago, US-Remote" is a city and a country to live in; "Remote - US - Texas" is only the state.
			if best.City != "" && s.isRemoteCountry(q) {
				continue
			}
			s.mentions[q].used = true
			if q < i {
				chosen[q] = nil
			}
		}
		// A code that does not hold the city before it is a province's that no table has, as in "Milano, MI".
		if next := i + 1; best.City != "" && s.adjoins(i, next) && s.mentions[next].code && !s.isRemoteCountry(next) {
			s.mentions[next].used = true
		}
	}
	for i, c := range chosen {
		switch m := s.mentions[i]; {
		case c == nil:
		case m.excluded && c.depth() == 1:
			excluded = append(excluded, c.Country)
		case !m.excluded:
			for _, p := range append([]job.Place{c.Place}, c.also...) {
				p.Remote = s.says[remote] && (p.City == "" || s.livesIn(i, c))
				places = Add(places, p)
			}
		}
	}
	return places, excluded
}

// livesIn reports whether a city is where a remote worker lives, as in "Remote (Denver, CO)", and not one of a list of offices.
func (s *scanned) livesIn(i int, c *choice) bool {
	option := s.mentions[i].option
	opens := s.mentions[0].remote && s.mentions[0].option == option && !s.isRemoteCountry(0)
	beside := s.mentions[i].remote || slices.ContainsFunc(c.qualifiers, func(q int) bool { return s.mentions[q].remote && !s.isRemoteCountry(q) })
	return !s.officeOptions[option] && (opens || beside)
}

func (s *scanned) isRemoteCountry(i int) bool {
	return s.mentions[i].remote && !slices.ContainsFunc(s.mentions[i].meanings, func(m meaning) bool { return m.depth() != 1 && m.weight >= countrySize })
}

func (s *scanned) choose(i int, near []job.Place, regionList bool) choice {
	var best choice
	m := s.mentions[i]
	major := slices.ContainsFunc(m.meanings, func(m meaning) bool { return m.City != "" && m.size >= majorCity })
	isCountry := slices.ContainsFunc(m.meanings, func(m meaning) bool { return m.depth() <= 1 && !m.code })
	for _, option := range m.meanings {
		if regionList && option.depth() != 2 {
			continue
		}
		c := choice{meaning: option, score: option.weight}
		s.qualify(i, &c, major)
		// Colombia, Mexico is two countries, although Mexico has a town of that name.
		if isCountry && c.City != "" && c.size < majorCity && c.score < inNamedRegion {
			continue
		}
		c.score += s.context(i, option, near)
		if c.score > best.score {
			best = c
		}
	}
	return best
}

// qualify finds the region and the country, after the mention or else before it, that hold a choice.
func (s *scanned) qualify(i int, c *choice, major bool) {
	for _, step := range []int{1, -1} {
		inner, skipped := c.meaning, false
		for j := i + step; s.adjoins(i, j) && (step > 0 || !s.closes(j)); j += step {
			at := slices.IndexFunc(s.mentions[j].leading(), func(m meaning) bool { return m.depth() == 2 && m.encloses(inner) })
			if at < 0 {
				at = slices.IndexFunc(s.mentions[j].leading(), func(m meaning) bool { return m.encloses(inner) })
			}
			if at < 0 {
				// One name may stand between, such as a district. "London, Boston, US" has no London in the US, though.
				if skipped || step < 0 || major && c.size < majorCity {
					break
				}
				skipped = true
				continue
			}
			if major && c.size < majorCity && s.isRemoteCountry(j) {
				break
			}
			inner = s.mentions[j].meanings[at]
			c.qualifiers = append(c.qualifiers, j)
			if inner.Region != "" && !skipped {
				c.score += inNamedRegion
			} else {
				c.score += inNamedCountry
			}
		}
		if c.qualifiers != nil {
			return
		}
	}
}

// closes reports whether a mention ends an earlier place, as TX does in "Austin, TX, Paris".
func (s *scanned) closes(j int) bool {
	return s.mentions[j].used && s.adjoins(j, j-1) && !s.opensWithCountry()
}

func (s *scanned) opensWithCountry() bool {
	return slices.ContainsFunc(s.mentions[0].meanings, func(m meaning) bool { return m.depth() == 1 && m.City == "" && len(s.mentions) <= 3 })
}

// adjoins reports whether mention j exists and may be part of the same address as mention i.
func (s *scanned) adjoins(i, j int) bool {
	return j >= 0 && j < len(s.mentions) && s.mentions[j].option == s.mentions[i].option && s.mentions[j].excluded == s.mentions[i].excluded
}

// context scores a meaning by the places known to be near, and by the other names of its list.
func (s *scanned) context(i int, m meaning, near []job.Place) (score float64) {
	if slices.ContainsFunc(near, func(p job.Place) bool { return p.Country == m.Country }) {
		score += inNearCountry
		if slices.ContainsFunc(near, func(p job.Place) bool { return p.Country == m.Country && p.Region != "" && p.Region == m.Region }) {
			score += inNearRegion
		}
	}
	const reach = 3
	neighbours, alike := 0, 0
	for j, other := range s.mentions {
		if j == i || j < i-reach || j > i+reach {
			continue
		}
		neighbours++
		if slices.ContainsFunc(other.leading(), func(o meaning) bool {
			return o.depth() == m.depth() && (m.depth() == 1 || o.Country == m.Country && o.size >= largeCity)
		}) {
			alike++
		}
	}
	if alike > 0 {
		score += likeNeighbours * float64(alike) / float64(neighbours)
	}
	switch lone := neighbours == 0 && len(s.strange) == 0; {
	case lone && m.code && m.depth() == 1 && (m.Country == "CA" || m.Country == "IN"):
		// With no town before them, boards use these two codes for the countries.
		score += likeNeighbours
	case m.Country == "US" && m.depth() == 2 && (s.mentions[i].remote || s.strange[s.mentions[i].phrase-1]):
		// New York is the state after "Remote", and after a town that is not known.
		score += likeNeighbours
	}
	return score
}

// standsAlone reports whether a name that nothing qualifies is still to be believed.
func (s *scanned) standsAlone(i int, c choice, near []job.Place) bool {
	m := s.mentions[i]
	switch {
	case c.score == 0:
		return false
	case !c.code && (c.City == "" || c.size < majorCity) && s.opensAddress(i):
		return false
	case c.code && !m.numbered:
		// Few write another country's regions by their codes alone, and TS is more often a clearance than Telangana.
		usual := c.Region == "" || slices.Contains(englishNamed, c.Country) || c.Country == "BR" || len(near) > 0 && near[0].Country == c.Country
		return usual && !s.strange[m.phrase] && (!m.lower || len(s.strange) == 0 || m.phrase > 0)
	case c.City != "" && m.county, m.numbered && len(s.mentions)-i > 2:
		return false
	case c.City == "" || c.size >= majorCity && c.weight >= majorCity-otherName:
		return true
	case s.strange[m.phrase] && c.weight < largeCity+busyMarket:
		return false
	case c.size < largeCity && len(near) > 0 && near[0].Country != "" && !slices.ContainsFunc(near, func(p job.Place) bool { return p.Country == c.Country }):
		return false
	}
	// A town that the region after it does not hold is another town of that name, too small for the table.
	if !s.adjoins(i, i+1) {
		return true
	}
	next := slices.MaxFunc(s.mentions[i+1].meanings, func(a, b meaning) int { return int(100 * (a.weight - b.weight)) })
	if s.mentions[i+1].code {
		return c.size >= largeCity && next.Country != c.Country
	}
	return next.City != "" && (c.size >= town || next.Country == c.Country && next.City != "New York City") || next.Area != ""
}

// opensAddress reports whether a region's code and its country follow a mention, which is then a town in that region.
func (s *scanned) opensAddress(i int) bool {
	return s.adjoins(i, i+2) && s.mentions[i+1].code && slices.ContainsFunc(s.mentions[i+1].leading(), func(region meaning) bool {
		return slices.ContainsFunc(s.mentions[i+2].leading(), func(m meaning) bool { return m.encloses(region) && region.depth() == 2 })
	})
}

// listsRegions reports whether three or more names are all regions of one country, as in "Delaware, Ohio, Texas".
func (s *scanned) listsRegions() bool {
	return len(s.mentions) >= 3 && !s.mentions[0].numbered && slices.ContainsFunc(s.mentions[0].meanings, func(first meaning) bool {
		seen := map[string]bool{}
		for _, m := range s.mentions {
			at := slices.IndexFunc(m.meanings, func(m meaning) bool { return m.depth() == 2 && m.Country == first.Country })
			if at < 0 || seen[m.meanings[at].Region] {
				return false
			}
			seen[m.meanings[at].Region] = true
		}
		return first.Country == "US" || first.Country == "CA"
	})
}
