package place

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/job"
)

// What a meaning gains from the names that say where it is, which outweighs any context.
const (
	inNamedDistrict = 220
	inNamedRegion   = 200
	inNamedCountry  = 100
)

// choice is a meaning with the mentions that say where it is.
type choice struct {
	meaning
	// score includes context, which is what the meaning gains from its surroundings.
	score, context float64
	qualifiers     []int
}

// couldYieldTo reports whether some context might put another reading, in another region, before this one.
func (c choice) couldYieldTo(other choice) bool {
	return other.score > c.score-inNamedCountry/2 && (other.Country != c.Country || other.Region != c.Region)
}

// resolve picks one meaning for each mention.
func (s *scanned) resolve(c *Context) Location {
	var l Location
	regionList := s.listsRegions()
	chosen := make([]*choice, len(s.mentions))
	for i := range s.mentions {
		m := &s.mentions[i]
		if m.used || m.lower && len(s.mentions) > 1 {
			continue
		}
		choices := s.choices(i, c, regionList)
		if len(choices) == 0 {
			continue
		}
		best := choices[0]
		l.Ambiguous = l.Ambiguous || slices.ContainsFunc(choices[1:], best.couldYieldTo)
		if best.qualifiers == nil && (!s.standsAlone(i, best, c) || i > 0 && s.isQuarter(i, best, chosen[i-1])) {
			s.unknown[m.phrase] = true
			continue
		}
		chosen[i] = &best
		if !m.excluded {
			l.Possible = Add(l.Possible, s.rivals(i, choices)...)
		}
		s.useQualifiers(i, chosen)
	}
	for i, choice := range chosen {
		if choice != nil {
			s.addChoice(&l, i, choice)
		}
	}
	if code, ok := s.surePostcode(c); ok && len(l.Places) == 0 {
		l.Places = []job.Place{code.place()}
	}
	// Only the context can say that two digits are a département.
	l.Ambiguous = l.Ambiguous || slices.ContainsFunc(s.postcodes, func(p postcode) bool { return p.district != "" })
	return l
}

// useQualifiers keeps the names that only say where the choice for mention i is from counting as places of their own.
func (s *scanned) useQualifiers(i int, chosen []*choice) {
	best := chosen[i]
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
	// A code that does not hold the city before it is a province's that no table has, as in "Bogotá, DC".
	next := i + 1
	if best.City != "" && s.adjoins(i, next) && s.mentions[next].code && !s.isRemoteCountry(next) {
		s.mentions[next].used = true
	}
}

func (s *scanned) addChoice(l *Location, i int, c *choice) {
	switch excluded := s.mentions[i].excluded; {
	case excluded && c.depth() == aCountry:
		l.Excluded = append(l.Excluded, c.Country)
	case excluded && c.depth() == aRegion && !c.minor:
		l.ExcludedRegions = Add(l.ExcludedRegions, c.Place)
	case !excluded:
		places := c.cities
		if places == nil {
			places = []job.Place{c.Place}
		}
		for _, p := range places {
			p.Remote = s.says[remote] && (p.City == "" || s.livesIn(i, c))
			l.Places = Add(l.Places, p)
		}
	}
}

// livesIn reports whether a city is where a remote worker lives, as in "Remote (Denver, CO)", and not one of a list of offices.
func (s *scanned) livesIn(i int, c *choice) bool {
	option := s.mentions[i].option
	opens := s.mentions[0].remote && s.mentions[0].option == option && !s.isRemoteCountry(0)
	beside := s.mentions[i].remote ||
		slices.ContainsFunc(c.qualifiers, func(q int) bool { return s.mentions[q].remote && !s.isRemoteCountry(q) })
	return !s.officeOptions[option] && (opens || beside)
}

func (s *scanned) isRemoteCountry(i int) bool {
	return s.mentions[i].remote && !s.mentions[i].has(func(m meaning) bool { return m.depth() != aCountry && m.weight >= countrySize })
}

// choices scores the meanings of mention i, best first.
func (s *scanned) choices(i int, context *Context, regionList bool) []choice {
	m := s.mentions[i]
	major := m.has(func(m meaning) bool { return m.City != "" && m.size >= majorCity })
	isCountry := m.has(func(m meaning) bool { return m.depth() <= aCountry && !m.code })
	// What a remote job rules out is a state rather than a city: "except New York".
	wideOnly := (m.excluded || s.prefersRegions) && m.has(func(m meaning) bool { return m.City == "" && !m.minor })
	choices := make([]choice, 0, len(m.meanings))
	for _, option := range m.meanings {
		if regionList && (option.depth() != aRegion || option.minor) || wideOnly && option.City != "" {
			continue
		}
		c := choice{meaning: option, score: option.weight}
		s.qualify(i, &c, major)
		// Colombia, Mexico is two countries, although Mexico has a town of that name.
		if isCountry && (c.City != "" && c.size < majorCity || c.minor) && c.score < inNamedRegion {
			continue
		}
		// "Remote - US - Texas" names no county, and a word of prose names no far-off province.
		if c.minor && (c.code && c.qualifiers != nil && !s.pointsTo(option, context) || s.prose && c.qualifiers == nil) {
			continue
		}
		c.context = s.contextForce(i, option, context)
		c.score += c.context
		choices = append(choices, c)
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(b.score, a.score) })
	return choices
}

// rivals gives the readings of mention i that are nearly as likely as the first.
func (s *scanned) rivals(i int, choices []choice) []job.Place {
	const most, townMargin, villageMargin, sameTownKm = 6, 5.5, 2, 50
	best := choices[0]
	var found []job.Place
	for _, c := range choices[1:] {
		behind := best.score - c.score
		likely := false
		switch {
		case c.renamed || c.minor || c.code || best.weight == aliasSize && best.City != "":
		case best.context-c.context > inPointedCountry-1 && behind > 1:
			// The context has settled it.
		case c.City == "":
			likely = best.City == "" && behind < villageMargin
		case best.City == "":
			// Washington is a state and a city.
			likely = best.depth() == aRegion && c.size >= majorCity && behind < countrySize && !Holds(best.Place, c.Place)
		case Km(best.Place, c.Place) < sameTownKm:
		case c.size >= largeCity || c.size >= town && !best.famous:
			likely = behind < townMargin
		default:
			likely = behind < villageMargin
		}
		if likely && len(found) < most {
			c.Remote = s.says[remote] && (c.City == "" || s.livesIn(i, &c))
			found = append(found, c.Place)
		}
	}
	return found
}

// isQuarter reports whether mention i is a part of the city before it, which shares its name with a place far away:
// "Bengaluru (Whitefield)", or the ward that ends a Japanese address.
func (s *scanned) isQuarter(i int, c choice, before *choice) bool {
	const sameCityKm = 60
	m := s.mentions[i]
	if before == nil || before.City == "" || c.depth() < aRegion || !s.adjoins(i, i-1) {
		return false
	}
	bracketed := strings.Contains(m.gap, "(") && !s.adjoins(i, i+1) && !c.famous && !m.remote
	if !bracketed && (!m.unspaced || m.gap != "") {
		return false
	}
	return c.City == "" || Km(c.Place, before.Place) > sameCityKm && (c.Country != before.Country || c.size < majorCity || m.unspaced)
}
