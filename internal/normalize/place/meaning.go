package place

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place/gazetteer"
)

// Weights are in the unit of a city's size: one more is twice the people.
const (
	town        = 14.6 // 25,000 people
	largeCity   = 16.6 // 100,000
	majorCity   = 19   // 500,000
	millionCity = 19.9
	regionSize  = 22
	countrySize = 30
	aliasSize   = 32
	// otherName is what a city loses when it is found by another name than its own.
	otherName = 2.5
	// busyMarket favours the countries that most postings come from: Santa Clara is in California before it is in Cuba.
	busyMarket = 1.7
)

// englishNamed are the countries whose cities' other names are mostly bygone ones: Austin was once Waterloo.
var englishNamed = []string{"US", "CA", "GB", "AU"}

// The depths of a meaning.
const (
	anArea = iota
	aCountry
	aRegion
	aCity
)

// meaning is one thing that a name may stand for.
type meaning struct {
	job.Place
	// cities holds those of a metropolitan area, or an American county with its position. They are what it resolves to.
	cities []job.Place
	// district is the code of the district that a city lies in. Without a city, the meaning is that district.
	district string
	// size is a city's own; weight orders the meanings of one name.
	size, weight float64
	code, hint   bool
	// minor marks a district, or a region that regions.tsv does not list: few name one by itself.
	minor bool
	// famous marks a city that the whole world means by the bare name, and renamed one that was found by another name.
	famous, renamed bool
}

func (m meaning) depth() int {
	switch {
	case m.City != "":
		return aCity
	case m.Region != "":
		return aRegion
	case m.Country != "":
		return aCountry
	}
	return anArea
}

// encloses reports whether m is a district, a region or a country that inner lies in.
func (m meaning) encloses(inner meaning) bool {
	if m.Country == "" || m.City != "" || !Holds(m.Place, inner.Place) {
		return false
	}
	if m.district != "" {
		return inner.City != "" && (inner.district == m.district || inner.size == aliasSize)
	}
	return m.depth() < inner.depth() || m.Region != "" && inner.district != ""
}

// mostCached bounds the cache of meanings.
const mostCached = 4096

type lookup struct {
	key   string
	codes bool
}

// meanings gives everything that a key may stand for; the caller must not change the list. Codes count only if codes is set.
// Postings name the same few places again and again, and a name such as San José has a hundred meanings.
func (t *tables) meanings(key string, codes bool) []meaning {
	if known, ok := t.cache.Load(lookup{key, codes}); ok {
		return known.([]meaning)
	}
	found := t.find(key, codes)
	if found != nil && t.cacheSize.Add(1) <= mostCached {
		t.cache.Store(lookup{strings.Clone(key), codes}, found)
	}
	return found
}

// find lists the listed names first, then the districts and other regions, and then the cities, largest first.
func (t *tables) find(key string, codes bool) []meaning {
	var wide, towns []meaning
	for _, n := range t.names[key] {
		if codes || !n.code {
			wide = append(wide, t.listed(key, n))
		}
	}
	listed := len(wide)
	isCode := len(key) <= 2
	for _, c := range cities.Find(key) {
		switch {
		case c.Kind == gazetteer.Region && t.regions[gazetteer.RegionKey(c.Country, c.Admin)] != "":
		case c.Kind == gazetteer.Region || c.Kind == gazetteer.District:
			if codes || !isCode {
				wide = append(wide, t.division(c, isCode))
			}
		case !isCode:
			towns = append(towns, t.town(c, wide[:listed]))
		}
	}
	// A district yields to a town of its name.
	for i := listed; i < len(wide); i++ {
		for _, m := range towns {
			if m.Country == wide[i].Country && Holds(wide[i].Place, m.Place) {
				wide[i].weight = min(wide[i].weight, m.weight-0.1)
			}
		}
	}
	slices.SortStableFunc(towns, func(a, b meaning) int { return cmp.Compare(b.weight, a.weight) })
	// A short name for a city, as Newcastle is, only just leads the towns that really have that name.
	isAlias := listed == 1 && wide[0].City != "" && len(wide[0].cities) == 1 && !t.names[key][0].code
	at := slices.IndexFunc(towns, func(m meaning) bool { return !m.renamed })
	if isAlias && at >= 0 && towns[at].size >= largeCity && towns[at].Place != wide[0].Place {
		wide[0].weight = towns[0].weight + 1
	}
	return append(wide, towns...)
}

func (t *tables) listed(key string, n name) meaning {
	places := t.places(n.target)
	m := meaning{Place: places[0], cities: places, size: aliasSize, code: n.code && !n.alias, hint: n.hint}
	switch {
	case n.alias:
		m.weight = aliasSize
	case m.Country == "US" && m.Region != "" && key != "de":
		// Georgia and CO are states before they are countries.
		m.weight = countrySize + 1
	case m.Region == "":
		m.weight = countrySize
	case m.Country == "GB":
		// Counties share their names with larger cities elsewhere, such as Norfolk.
		m.weight = majorCity
	default:
		m.weight = regionSize
	}
	return m
}

func (t *tables) division(c gazetteer.City, isCode bool) meaning {
	m := meaning{district: c.District, weight: largeCity, code: isCode, minor: true}
	m.Place = job.Place{Country: c.Country, Region: t.region(c.Country, c.Admin)}
	if c.Lat != 0 {
		m.cities = []job.Place{t.city(c)}
	}
	if isCode {
		m.weight = regionSize - 1
	}
	return m
}

func (t *tables) town(c gazetteer.City, regions []meaning) meaning {
	m := meaning{Place: t.city(c), district: c.District, size: c.Size, weight: c.Size, renamed: c.Other}
	busy := c.Country != "MX" && slices.ContainsFunc(AreasOf(c.Country), isBusy)
	m.famous = c.Kind == gazetteer.Capital && c.Size >= majorCity-1 || busy && c.Size >= millionCity
	if c.Other {
		m.weight -= otherName
		if slices.Contains(englishNamed, c.Country) {
			m.weight -= otherName
		}
	}
	if busy {
		m.weight += busyMarket
	}
	// A city that gives its name to its region, as São Paulo does, is meant more often than the region.
	for _, region := range regions {
		if region.depth() == aRegion && region.encloses(m) && c.Size >= town && (!c.Other || strings.Contains(c.Name, region.Region)) {
			m.weight = min(region.weight+0.5, aliasSize-0.1)
		}
	}
	return m
}

func isBusy(area string) bool { return area == "NAMER" || area == "Western Europe" || area == "ANZ" }
