package normalize

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/place"
	"jobsift/internal/words"
)

// readRemoteLimits reads the states, provinces and time zones that a remote job is limited or closed to.
func (r *reading) readRemoteLimits(sites []site) {
	if r.Facts.Workplace != job.Remote && !slices.ContainsFunc(r.Facts.Places, func(p job.Place) bool { return p.Remote }) {
		return
	}
	lists := 0
	for i := range r.body {
		for h := range r.body[i].All("limit") {
			lists++
			if lists <= mostLists {
				r.readLimit(i, h)
			}
		}
	}
	for _, s := range sites {
		r.closeRegions(s.ExcludedRegions, job.Declared, s.text)
	}
	if len(r.Facts.RequiredRegions) == 0 {
		r.readDeclaredLimits(sites)
	}
	// A job that names no place is in the countries of its regions.
	if len(r.Facts.Places) == 0 {
		for _, region := range r.Facts.RequiredRegions {
			r.place([]job.Place{{Country: region.Country}}, job.Inferred, region.Region)
		}
	}
}

// readLimit reads the list after one phrase of residence.txt, in sentence i of the description.
func (r *reading) readLimit(i int, h language.Hit) {
	s := &r.body[i]
	if s.Has("wage") || s.Has("aside") || s.Has("no-limit") {
		return
	}
	list := r.body.listAfter(i, h.To)
	regions, excepted := place.Regions(list, r.Facts.Places)
	quote := s.Quote(h.From, h.To+6, longestQuote)
	denied := s.denied(h.To, 8) || s.Within("refused", h.To, len(s.Tokens))
	switch {
	case h.Value == "closed" || denied && h.Value != "except":
		r.closeRegions(regions, job.FromText, quote)
	case h.Value == "except":
		if s.Has("residence") || s.Has("mode") || s.Has("states") {
			r.closeRegions(regions, job.FromText, quote)
		}
	case h.Value == "only" && !s.Has("condition") && !s.wished(h.From, h.To):
		r.closeRegions(excepted, job.FromText, quote)
		if zones := s.timeZones(h.To); len(zones) > 0 {
			regions = zones
		}
		r.requireRegions(regions, job.FromText, quote)
	}
}

// listAfter gives the rest of sentence i from a token on, with the short lines under it if it ends in a colon.
func (t text) listAfter(i, from int) string {
	s := &t[i]
	items := []string{s.Text(from, from+longestList)}
	if s.isWord(len(s.Tokens)-1, ":") {
		for j := i + 1; j < len(t) && j <= i+longestList && (t[j].label || j == i+1); j++ {
			items = append(items, t[j].Text(0, longestList))
		}
	}
	return strings.Join(items, ", ")
}

// timeZones gives the zones that a sentence names from a token on, unless it speaks of working their hours from elsewhere.
func (s *sentence) timeZones(from int) []job.Place {
	if !s.Within("time-zone", from, len(s.Tokens)) || s.Has("not-zone") {
		return nil
	}
	return place.TimeZones(s.Text(from, len(s.Tokens)), s.Has("zone-range"))
}

// readDeclaredLimits takes locations such as "Remote - Texas" and "Remote (Pacific Time)" as limits,
// unless another location, or the text, opens the job to the whole country.
func (r *reading) readDeclaredLimits(sites []site) {
	open, _ := r.residence("may", "must")
	var regions, cities []job.Place
	var quotes []string
	for _, s := range sites {
		var zones []job.Place
		if scanned := scanFor(facts, language.English, s.text); s.Remote && len(scanned) > 0 {
			zones = scanned[0].timeZones(0)
		}
		regions = place.Add(regions, zones...)
		for _, p := range slices.Concat(s.Places, s.Possible) {
			switch {
			case p.City != "":
				cities = place.Add(cities, job.Place{Country: p.Country, Region: p.Region})
			case p.Region != "" && p.Remote && place.HasStates(p.Country):
				regions = place.Add(regions, job.Place{Country: p.Country, Region: p.Region})
			case p.Region == "" && len(zones) == 0:
				open = append(open, p)
			}
		}
		quotes = append(quotes, s.text)
	}
	regions = slices.DeleteFunc(regions, func(region job.Place) bool {
		return slices.ContainsFunc(open, func(p job.Place) bool { return p.Region == "" && place.Holds(p, region) })
	})
	for _, city := range cities {
		if slices.ContainsFunc(regions, func(region job.Place) bool { return region.Country == city.Country }) {
			regions = place.Add(regions, city)
		}
	}
	r.requireRegions(regions, job.Declared, strings.Join(quotes, "; "))
}

func (r *reading) requireRegions(regions []job.Place, origin job.Origin, quote string) {
	// A time zone lies in several countries, and the job's own say which is meant.
	if slices.ContainsFunc(regions, r.isInOwnCountry) {
		regions = slices.DeleteFunc(regions, func(p job.Place) bool { return !r.isInOwnCountry(p) })
	}
	r.addPlaces("required_regions", &r.Facts.RequiredRegions, regions, claim{origin: origin, quote: quote})
}

func (r *reading) isInOwnCountry(region job.Place) bool {
	return slices.ContainsFunc(r.Facts.Places, func(p job.Place) bool {
		return p.Country == region.Country || p.Area != "" && place.Holds(p, region)
	})
}

func (r *reading) closeRegions(regions []job.Place, origin job.Origin, quote string) {
	r.addPlaces("excluded_regions", &r.Facts.ExcludedRegions, regions, claim{origin: origin, quote: quote})
}

func (r *reading) addPlaces(fact string, list *[]job.Place, places []job.Place, c claim) {
	known := len(*list)
	*list = place.Add(*list, places...)
	if added := (*list)[known:]; len(added) > 0 {
		c.value = words.Clip(placeNames(added), longestLine)
		r.cite(fact, c)
	}
}

func placeNames(places []job.Place) string {
	names := make([]string, len(places))
	for i, p := range places {
		names[i] = p.String()
	}
	return strings.Join(names, "; ")
}
