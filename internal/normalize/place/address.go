package place

import (
	"cmp"
	"slices"

	"jobsift/internal/job"
)

// qualify finds the district, the region and the country, after mention i or else before it, that hold a choice.
// major says that the mention may mean a major city.
func (s *scanned) qualify(i int, c *choice, major bool) {
	overshadowed := major && c.size < majorCity
	for _, step := range []int{1, -1} {
		inner := c.meaning
		skipped := false
		for j := i + step; s.adjoins(i, j) && (step > 0 || !s.closes(j)); j += step {
			outer, ok := s.mentions[j].narrowestAround(inner)
			if !ok && step > 0 && !skipped && c.City != "" && s.namesRegionOf(j+1, c.meaning) && s.mentions[j].has(c.liesIn) {
				// "Liverpool, Sydney NSW" is a suburb.
				continue
			}
			if !ok {
				// One name may stand between, such as a district. "London, Boston, US" has no London in the US, though.
				if skipped || step < 0 || overshadowed {
					break
				}
				skipped = true
				continue
			}
			if overshadowed && s.isRemoteCountry(j) {
				break
			}
			inner = outer
			c.qualifiers = append(c.qualifiers, j)
			switch {
			case skipped || outer.Region == "":
				c.score += inNamedCountry
			case outer.district != "" && !outer.code:
				c.score += inNamedDistrict
			default:
				c.score += inNamedRegion
			}
		}
		if c.qualifiers != nil {
			return
		}
	}
}

// narrowestAround gives the narrowest of a mention's meanings that holds another meaning. A major city is itself
// rather than the province around it: "Monza, Milan" and "Lyon, Paris" may be lists.
func (m mention) narrowestAround(inner meaning) (outer meaning, found bool) {
	for _, o := range m.leading() {
		if !o.encloses(inner) || o.minor && inner.size >= largeCity && inner.size < aliasSize && m.has(isOtherMajorCity(inner)) {
			continue
		}
		if !found || o.depth() > outer.depth() || o.district != "" && !o.code {
			outer = o
			found = true
		}
	}
	return outer, found
}

func isOtherMajorCity(than meaning) func(meaning) bool {
	return func(m meaning) bool { return m.City != "" && m.size >= majorCity && m.Place != than.Place }
}

func (s *scanned) namesRegionOf(j int, inner meaning) bool {
	return j < len(s.mentions) && s.mentions[j].has(func(m meaning) bool { return m.depth() == aRegion && m.encloses(inner) })
}

// closes reports whether a mention ends an earlier place, as TX does in "Austin, TX, Paris".
func (s *scanned) closes(j int) bool {
	return s.mentions[j].used && s.adjoins(j, j-1) && !s.opensWithCountry()
}

func (s *scanned) opensWithCountry() bool {
	return len(s.mentions) <= 3 && s.mentions[0].has(func(m meaning) bool { return m.depth() == aCountry })
}

// adjoins reports whether mention j exists and may be part of the same address as mention i.
func (s *scanned) adjoins(i, j int) bool {
	return j >= 0 && j < len(s.mentions) &&
		s.mentions[j].option == s.mentions[i].option && s.mentions[j].excluded == s.mentions[i].excluded
}

// standsAlone reports whether a name that nothing qualifies is still to be believed.
func (s *scanned) standsAlone(i int, c choice, context *Context) bool {
	m := s.mentions[i]
	if code, ok := s.surePostcode(context); ok && code.rulesOut(c.meaning) {
		return false
	}
	switch {
	case !c.code && (c.City == "" || c.size < majorCity) && s.opensAddress(i):
		return false
	case c.code && !m.numbered:
		// Few write another country's regions by their codes alone, and TS is more often a clearance than Telangana.
		usual := c.Region == "" || slices.Contains(englishNamed, c.Country) || c.Country == "BR" || s.pointsTo(c.meaning, context)
		return usual && !s.unknown[m.phrase] && (!m.lower || len(s.unknown) == 0 || m.phrase > 0)
	case m.numbered && len(s.mentions)-i > 2:
		return false
	case c.minor:
		return !s.unknown[m.phrase] && (len(s.mentions) == 1 || s.pointsTo(c.meaning, context) || m.phrase > 0 && i == 0)
	case c.City == "":
		return true
	case s.precedesState(i, c):
		return false
	case c.size >= majorCity && c.weight >= majorCity-otherName:
		return true
	case s.unknown[m.phrase] && c.weight < largeCity+busyMarket && !m.unspaced:
		return false
	case c.size < largeCity && knowsOtherCountry(context.Known, c.Country):
		return false
	case !s.adjoins(i, i+1) || s.isSuburb(i, c.meaning) || s.mentions[i+1].gap == "(" && !s.mentions[i+1].code || m.unspaced:
		return true
	}
	// A town that the region after it does not hold is another town of that name, too small for the table.
	next := slices.MaxFunc(s.mentions[i+1].meanings, func(a, b meaning) int { return cmp.Compare(a.weight, b.weight) })
	if s.mentions[i+1].code {
		return c.size >= largeCity && next.Country != c.Country
	}
	sameCountry := next.Country == c.Country && next.City != "New York City"
	return next.City != "" && (c.size >= town || sameCountry) || next.Area != "" || next.minor && (sameCountry || c.size >= largeCity)
}

func knowsOtherCountry(known []job.Place, country string) bool {
	return len(known) > 0 && known[0].Country != "" && !slices.ContainsFunc(known, func(p job.Place) bool { return p.Country == country })
}

// precedesState reports whether the code of a state follows a city elsewhere, as in "Hamilton, NJ": the town that is
// meant is then too small for the table. After a major city whose country's codes we lack, it is one of those codes.
func (s *scanned) precedesState(i int, c choice) bool {
	if !s.adjoins(i, i+1) || !s.mentions[i+1].code || s.mentions[i+1].remote || s.mentions[i+1].lower || c.size == aliasSize {
		return false
	}
	if c.size >= majorCity && (c.Country == "US" || !atlas().countries[c.Country].hasRegionCodes) {
		return false
	}
	next := s.mentions[i+1]
	isCity := next.has(func(m meaning) bool { return m.City != "" })
	isState := next.has(func(m meaning) bool { return m.depth() == aRegion && slices.Contains(englishNamed, m.Country) })
	return isState && (!isCity || !c.famous)
}

// opensAddress reports whether a region's code and its country follow a mention, which is then a town in that region.
func (s *scanned) opensAddress(i int) bool {
	if !s.adjoins(i, i+2) || !s.mentions[i+1].code {
		return false
	}
	return s.mentions[i+1].has(func(region meaning) bool {
		return region.depth() == aRegion && s.mentions[i+2].has(func(m meaning) bool { return m.depth() == aCountry && m.encloses(region) })
	})
}

// listsRegions reports whether three or more names are all regions of one country, as in "Delaware, Ohio, Texas".
func (s *scanned) listsRegions() bool {
	if len(s.mentions) < 3 || s.mentions[0].numbered {
		return false
	}
	return s.listsRegionsOf("US") || s.listsRegionsOf("CA")
}

func (s *scanned) listsRegionsOf(country string) bool {
	seen := map[string]bool{}
	for _, m := range s.mentions {
		at := slices.IndexFunc(m.meanings, func(m meaning) bool { return m.depth() == aRegion && m.Country == country && !m.minor })
		if at < 0 || seen[m.meanings[at].Region] {
			return false
		}
		seen[m.meanings[at].Region] = true
	}
	return true
}
