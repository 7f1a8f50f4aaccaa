package place

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/language"
)

// Context is what is known beside a location. It decides between the meanings of a name before their populations do.
type Context struct {
	// Known are places of the same job: its address, or what its text names.
	Known []job.Place
	// Nearby is where the employer's other postings are, or the main country of the file.
	Nearby []job.Place
	// Countries are those that the posting points to, as by its benefits or its link.
	Countries []string
	// Currency and Language are the posting's.
	Currency string
	Language language.Code
}

// What a meaning gains from its context, in the unit of its weight: 1 makes up for half the people.
const (
	inKnownCountry = 6
	inKnownRegion  = 6
	inMainCountry  = 10
	// inUsualCountry is for one of an employer's several countries, and for the US, where a town is seldom named without its state.
	inUsualCountry   = 4
	inPointedCountry = 6
	inLanguage       = 6
	// These are small, because postings everywhere are written in English and offer dollars.
	inDollars      = 2
	inEnglish      = 1.5
	likeNeighbours = 2
	asSuburb       = 9
	suburbKm       = 30
)

// force is what a meaning gains from the job's own places.
func (c *Context) force(m meaning) float64 {
	return regionalForce(c.Known, m, inKnownCountry)
}

// outerForce is what a meaning gains from everything else.
func (c *Context) outerForce(m meaning) float64 {
	inCountry := float64(inMainCountry)
	if m.Country == "US" || slices.ContainsFunc(c.Nearby, func(p job.Place) bool { return p.Country != m.Country }) {
		inCountry = inUsualCountry
	}
	force := regionalForce(c.Nearby, m, inCountry)
	of := atlas().countries[m.Country]
	if of == nil {
		return 0
	}
	switch paid := c.Currency != "" && c.Currency == of.currency; {
	case slices.Contains(c.Countries, m.Country) || paid && c.Currency != "USD":
		force += inPointedCountry
	case paid:
		force += inDollars
	}
	switch {
	case !slices.Contains(of.languages, c.Language):
	case c.Language == language.English:
		force += inEnglish
	default:
		force += inLanguage
	}
	return force
}

func regionalForce(places []job.Place, m meaning, inCountry float64) (force float64) {
	for _, p := range places {
		switch {
		case p.Country != m.Country:
		case p.Region != "" && p.Region == m.Region:
			return inCountry + inKnownRegion
		default:
			force = inCountry
		}
	}
	return force
}

// pointsTo reports whether anything but its population speaks for a meaning.
func (s *scanned) pointsTo(m meaning, c *Context) bool {
	return c.force(m) > 0 || c.outerForce(m) > inEnglish || s.postcodeForce(m) > 0
}

func (s *scanned) postcodeForce(m meaning) (force float64) {
	for _, p := range s.postcodes {
		force = max(force, p.force(m))
	}
	return force
}

// contextForce scores a meaning of mention i by the context, the postcodes and the other names of the location.
func (s *scanned) contextForce(i int, m meaning, c *Context) float64 {
	mention := s.mentions[i]
	force := c.force(m) + s.postcodeForce(m) + s.listForce(i, m)
	// Only a sizable town takes the place of a famous one: London, Ontario may, and Paris, Texas may not.
	sizable := m.size >= largeCity || m.size >= town && m.Country != "US"
	if sizable || !mention.has(func(m meaning) bool { return m.famous && !m.renamed }) {
		force += c.outerForce(m)
		if s.isSuburb(i, m) {
			force += asSuburb
		}
	}
	afterUnknownTown := s.unknown[mention.phrase-1]
	// After a town, a code is as likely to be any country's region, whatever it is by itself.
	if m.code && afterUnknownTown && m.depth() == aRegion {
		force += c.outerForce(m)
	}
	lone := len(s.mentions) == 1 && len(s.unknown) == 0
	switch {
	case lone && m.code && m.depth() == aCountry && (m.Country == "CA" || m.Country == "IN"):
		// With no town before them, boards use these two codes for the countries.
		force += likeNeighbours
	case afterUnknownTown && mention.gap == "/" && m.code && isBrazilianState(m):
		force += countrySize
	case m.Country == "US" && m.depth() == aRegion && (mention.remote || afterUnknownTown):
		// New York is the state after "Remote", and after a town that is not known.
		force += likeNeighbours
	}
	return force
}

// listForce favours a meaning that is like the names around it: a country among countries, a city among its country's cities.
func (s *scanned) listForce(i int, m meaning) float64 {
	const reach = 3
	if m.minor {
		return 0
	}
	neighbours, alike := 0, 0
	for j := max(0, i-reach); j <= i+reach && j < len(s.mentions); j++ {
		if j == i {
			continue
		}
		neighbours++
		if slices.ContainsFunc(s.mentions[j].leading(), func(o meaning) bool {
			return o.depth() == m.depth() && (m.depth() == aCountry || o.Country == m.Country && o.size >= largeCity)
		}) {
			alike++
		}
	}
	return likeNeighbours * float64(alike) / float64(max(neighbours, 1))
}

// isSuburb reports whether a town lies in the major city that is named beside it, as in "Alexandria, Sydney".
func (s *scanned) isSuburb(i int, m meaning) bool {
	const longestAddress = 4
	if m.City == "" || len(s.mentions) > longestAddress {
		return false
	}
	return s.adjoins(i, i+1) && s.mentions[i+1].has(m.liesIn) || s.adjoins(i, i-1) && s.mentions[i-1].has(m.liesIn)
}

func (m meaning) liesIn(city meaning) bool {
	return city.City != "" && city.size >= majorCity && city.size > m.size && Km(m.Place, city.Place) <= suburbKm
}
