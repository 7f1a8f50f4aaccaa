package place

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/job"
)

// Weights are in the unit of a city's size: one more is twice the people.
const (
	town        = 14.6 // 25,000 people
	largeCity   = 16.6 // 100,000
	majorCity   = 19   // 500,000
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

// meaning is one thing that a name may stand for.
type meaning struct {
	job.Place
	// also holds the other cities of a metropolitan area.
	also []job.Place
	// size is a city's own; weight orders the meanings of one name.
	size, weight float64
	code, hint   bool
}

// depth is 0 for an area, 1 for a country, 2 for a region and 3 for a city.
func (m meaning) depth() int {
	switch {
	case m.City != "":
		return 3
	case m.Region != "":
		return 2
	case m.Country != "":
		return 1
	}
	return 0
}

// encloses reports whether m is a region or a country that inner lies in.
func (m meaning) encloses(inner meaning) bool {
	return m.Country != "" && m.depth() < inner.depth() && Holds(m.Place, inner.Place)
}

// mostRemembered bounds the memory of names that were met.
const mostRemembered = 4096

type lookup struct {
	key   string
	codes bool
}

// meanings gives everything that a key may stand for; the caller must not change the list. Codes count only if codes is set.
// Postings name the same few places again and again, and a name such as San José has a hundred meanings.
func (t *tables) meanings(key string, codes bool) []meaning {
	if known, ok := t.met.Load(lookup{key, codes}); ok {
		return known.([]meaning)
	}
	found := t.find(key, codes)
	if found != nil && t.metCount.Add(1) <= mostRemembered {
		t.met.Store(lookup{strings.Clone(key), codes}, found)
	}
	return found
}

func (t *tables) find(key string, codes bool) []meaning {
	var found []meaning
	for _, n := range t.names[key] {
		if n.code && !codes {
			continue
		}
		target, hint := strings.CutPrefix(n.target, "~")
		places := t.places(target)
		m := meaning{Place: places[0], also: places[1:], size: aliasSize, code: n.code && !n.alias, hint: hint}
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
		found = append(found, m)
	}
	if len(key) <= 2 {
		return found
	}
	named := len(found)
	for _, c := range cities.Find(key) {
		m := meaning{Place: t.city(c), size: c.Size, weight: c.Size}
		if c.Other {
			m.weight -= otherName
			if slices.Contains(englishNamed, c.Country) {
				m.weight -= otherName
			}
		}
		if slices.ContainsFunc(AreasOf(c.Country), isBusy) && c.Country != "MX" {
			m.weight += busyMarket
		}
		// A city that gives its name to its region, as São Paulo does, is meant more often than the region.
		for _, region := range found[:named] {
			if region.depth() == 2 && region.encloses(m) && c.Size >= town && (!c.Other || strings.Contains(c.Name, region.Region)) {
				m.weight = min(region.weight+0.5, aliasSize-0.1)
			}
		}
		found = append(found, m)
	}
	slices.SortStableFunc(found[named:], func(a, b meaning) int { return cmp.Compare(b.weight, a.weight) })
	return found
}

func isBusy(area string) bool { return area == "NAMER" || area == "Western Europe" || area == "ANZ" }
