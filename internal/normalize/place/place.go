// Package place resolves the names of cities, regions, countries and areas.
package place

import (
	"math"
	"slices"
	"strings"

	"jobsift/internal/job"
)

// Location is what a location's text says.
type Location struct {
	Places []job.Place
	// Possible are the other places that its names may well mean.
	Possible []job.Place
	// Excluded are the countries that it rules out, as "Remote (non-U.S.)" does, and ExcludedRegions the states.
	Excluded        []string
	ExcludedRegions []job.Place
	// Remote, Hybrid and Onsite say which ways of working it names; Office, that it calls a place an office.
	Remote, Hybrid, Onsite, Office bool
	// Hinted marks Places that come from a time zone or a vague word, such as "East Coast".
	Hinted bool
	// Ambiguous says that a Context could change the reading.
	Ambiguous bool
}

// Parse resolves a location as postings and profiles write it. It may name several places, or none that is known.
func Parse(text string) []job.Place { return Read(text, nil).Places }

// IsPlace reports whether text names a place and nothing else: "Leeds, UK" and "Remote" do, "Leeds General Infirmary" does not.
func IsPlace(text string) bool {
	s := scan(text, false)
	known := len(s.unknown) == 0
	return known && (len(s.resolve(&Context{}).Places) > 0 || s.says[remote])
}

// Read resolves a location. Where a name has several meanings, one in the region or country of a known place wins.
func Read(text string, known []job.Place) Location { return (&Context{Known: known}).Read(text) }

// Read resolves a location in this context.
func (c *Context) Read(text string) Location {
	var all Location
	var hints []job.Place
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' || r == '\n' }) {
		s := scan(part, false)
		one := s.resolve(c)
		all.Places = Add(all.Places, one.Places...)
		all.Possible = Add(all.Possible, one.Possible...)
		all.Excluded = append(all.Excluded, one.Excluded...)
		all.ExcludedRegions = Add(all.ExcludedRegions, one.ExcludedRegions...)
		all.Ambiguous = all.Ambiguous || one.Ambiguous
		all.Remote = all.Remote || s.says[remote]
		all.Hybrid = all.Hybrid || s.says[hybrid]
		all.Onsite = all.Onsite || s.says[onsite]
		all.Office = all.Office || s.says[office]
		hints = Add(hints, s.hints...)
	}
	all.fallBackOn(hints)
	return all
}

// Opening resolves the places that a piece of prose starts with, as "the US or Canada, and you like..." does.
func Opening(prose string, known []job.Place) Location {
	s := scan(prose, true)
	l := s.resolve(&Context{Known: known})
	l.fallBackOn(s.hints)
	return l
}

// Regions resolves the states or provinces that a piece of prose starts with, and those that it then excepts.
// "New York" is the state here. A city among states stands for its own; cities alone give nothing.
func Regions(prose string, known []job.Place) (regions, excepted []job.Place) {
	s := scan(prose, true)
	s.prefersRegions = true
	l := s.resolve(&Context{Known: known})
	if slices.ContainsFunc(l.Places, func(p job.Place) bool { return p.City == "" && p.Region != "" && HasStates(p.Country) }) {
		for _, p := range l.Places {
			if p.Region != "" {
				regions = Add(regions, job.Place{Country: p.Country, Region: p.Region})
			}
		}
	}
	return regions, l.ExcludedRegions
}

// HasStates reports whether naming a region of a country names a state or a province. A British county resolves to England.
func HasStates(country string) bool {
	c := atlas().countries[country]
	return c != nil && c.hasRegionCodes && country != "GB" && country != "IE"
}

func (l *Location) fallBackOn(hints []job.Place) {
	if len(l.Places) > 0 || len(hints) == 0 {
		return
	}
	for i := range hints {
		hints[i].Remote = l.Remote
	}
	l.Places = hints
	l.Hinted = true
}

// Add appends the places that a list does not hold yet.
func Add(list []job.Place, places ...job.Place) []job.Place {
	for _, p := range places {
		if !slices.Contains(list, p) {
			list = append(list, p)
		}
	}
	return list
}

// Holds reports whether inner is outer, or lies in it.
func Holds(outer, inner job.Place) bool {
	switch {
	case outer.Area != "":
		return outer.Area == inner.Area || outer.Area == job.Worldwide || slices.Contains(AreasOf(inner.Country), outer.Area)
	case outer.Country != inner.Country:
		return false
	case outer.City != "":
		return outer.City == inner.City && outer.Region == inner.Region
	}
	return outer.Region == "" || outer.Region == inner.Region
}

// AreasOf names the areas that hold a country, job.Worldwide included. The caller must not change the list.
func AreasOf(country string) []string {
	if c := atlas().countries[country]; c != nil {
		return c.areas
	}
	return []string{job.Worldwide}
}

// CountryName is a country's English name; an unknown code comes back as it is.
func CountryName(country string) string {
	if c := atlas().countries[country]; c != nil {
		return c.name
	}
	return country
}

// Currency is the ISO 4217 code of a country's money; "" when unknown.
func Currency(country string) string {
	if c := atlas().countries[country]; c != nil {
		return c.currency
	}
	return ""
}

// IsCurrency reports whether code is the ISO 4217 code of some country's money.
func IsCurrency(code string) bool { return atlas().currencies[code] }

// Km is the distance between two cities over the earth's surface.
func Km(a, b job.Place) float64 {
	const radians, diameterKm = math.Pi / 180, 12742
	north := math.Sin((b.Lat - a.Lat) * radians / 2)
	east := math.Sin((b.Lon - a.Lon) * radians / 2)
	return diameterKm * math.Asin(math.Sqrt(min(1, north*north+math.Cos(a.Lat*radians)*math.Cos(b.Lat*radians)*east*east)))
}
