package normalize

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
	"jobsift/internal/sanitize"
	"jobsift/internal/words"
)

const (
	// A posting with more places, or a longer location, than these is reported as cut. No real one comes near.
	mostPlaces      = 5000
	longestLocation = 20_000
	// longestList is the most words of a list of places in prose, and mostLists the most such lists.
	longestList = 160
	mostLists   = 24
)

// site is one of a record's locations, cleaned and resolved.
type site struct {
	place.Location
	text string
	// address is the board's structured address for it, which is often only the employer's seat.
	address     []job.Place
	addressText string
}

// isWide reports whether the site is more than a city.
func (s site) isWide() bool { return slices.ContainsFunc(s.Places, isWide) }

// addressNarrows reports whether the address says where in a region or country the site is.
func (s site) addressNarrows() bool {
	return len(s.Places) == 1 && len(s.address) == 1 && isWide(s.Places[0]) && place.Holds(s.Places[0], s.address[0])
}

func isWide(p job.Place) bool { return p.City == "" }

func (r *reading) readLocations() []site {
	var sites []site
	var texts []string
	count := max(len(r.record.Locations), len(r.record.Addresses))
	if count > mostPlaces {
		r.reportCutLocation()
	}
	for i := range min(count, mostPlaces) {
		var s site
		if i < len(r.record.Addresses) {
			s.addressText = r.line("location", r.record.Addresses[i])
			s.address = place.Parse(s.addressText)
		}
		if i < len(r.record.Locations) {
			s.text = r.wholeLocation(r.record.Locations[i])
			s.Location = place.Read(s.text, s.address)
		}
		if s.Ambiguous {
			s.Location = r.placeContext(s).Read(s.text)
		}
		if s.text != "" && !slices.Contains(texts, s.text) {
			texts = append(texts, s.text)
		}
		sites = append(sites, s)
	}
	// Only what is shown is cut short: the places come from the whole.
	r.Location = words.Clip(strings.Join(texts, "; "), longestLine)
	return sites
}

// wholeLocation is line for a location, which may list hundreds of cities.
func (r *reading) wholeLocation(raw string) string {
	if len(raw) > longestLocation {
		r.reportCutLocation()
	}
	clean, findings := sanitize.Line("location", raw, longestLocation)
	r.found(findings)
	return clean
}

func (r *reading) reportCutLocation() {
	r.found([]job.Finding{{Kind: job.FindingCut, Field: "location", Count: 1}})
}

// readPlaces trusts the locations first, then the description, and last the board's address.
func (r *reading) readPlaces(sites []site) {
	remote := r.Facts.Workplace == job.Remote
	var vague []site
	for _, s := range sites {
		r.exclude(s.Excluded, job.Declared, s.text)
		switch {
		case s.Hinted || len(s.Places) == 0:
			vague = append(vague, s)
		case r.Facts.Workplace != "" && !remote && s.addressNarrows():
			r.place(s.address, job.Declared, s.addressText)
		default:
			r.place(s.Places, job.Declared, s.text)
			r.keepPossible(s)
		}
	}
	if remote {
		r.readResidence()
	}
	for _, s := range vague {
		switch {
		case s.Hinted && s.Places[0].Area == job.Worldwide && len(r.Facts.Places) == 0:
			r.place(s.Places, job.Declared, s.text)
		case s.Remote || remote && !s.Office:
			r.placeRemote(s)
		case len(s.address) > 0 && (s.text == "" || !s.Hybrid || len(sites) == 1):
			r.place(s.address, job.Declared, s.addressText)
		case len(r.Facts.Places) == 0:
			r.place(s.Places, job.Inferred, s.text)
		}
	}
	if len(r.Facts.Places) == 0 && !remote {
		r.placeFromText("site", "must")
	}
	if len(r.Facts.Places) == 0 && !remote {
		r.placeFromLink(sites)
	}
	r.readRemoteLimits(sites)
}

// keepPossible keeps the other readings of a name that its context has not settled.
func (r *reading) keepPossible(s site) {
	possible := slices.Clone(s.Possible)
	for i, p := range possible {
		possible[i].Remote = p.Remote || r.Facts.Workplace == job.Remote && isWide(p)
	}
	if len(r.Facts.PossiblePlaces) < mostPlaces {
		r.addPlaces("possible_places", &r.Facts.PossiblePlaces, possible, claim{origin: job.Inferred, quote: s.text})
	}
}

// placeRemote finds where a bare "Remote" is, when nothing else says so: its time zone, else its address's country.
func (r *reading) placeRemote(s site) {
	if len(r.Facts.ExcludedCountries) > 0 || slices.ContainsFunc(r.Facts.Places, isWide) {
		return
	}
	var countries []job.Place
	for _, p := range s.address {
		countries = place.Add(countries, job.Place{Country: p.Country, Area: p.Area})
	}
	switch {
	case s.Hinted:
		r.place(s.Places, job.Inferred, s.text)
	case !slices.ContainsFunc(r.Facts.Places, func(p job.Place) bool { return len(countries) > 0 && p.Country == countries[0].Country }):
		r.place(countries, job.Inferred, s.addressText)
	}
}

// place adds places. In a remote job, anything wider than a city is where one may live, as is whatever the text names.
func (r *reading) place(places []job.Place, origin job.Origin, quote string) {
	var added []string
	for _, p := range places {
		p.Remote = p.Remote || r.Facts.Workplace == job.Remote && (isWide(p) || origin == job.FromText)
		if len(r.Facts.Places) == mostPlaces {
			r.reportCutLocation()
			break
		}
		if !slices.Contains(r.Facts.Places, p) {
			r.Facts.Places = append(r.Facts.Places, p)
			added = append(added, p.String())
		}
	}
	if len(added) == 0 {
		return
	}
	value := strings.Join(added, "; ")
	// A board's locations share one line of evidence, however many they are.
	n := len(r.Evidence) - 1
	if n >= 0 && r.Evidence[n].Fact == "places" && r.Evidence[n].Origin == origin && !r.Evidence[n].Overruled {
		e := &r.Evidence[n]
		e.Value = words.Clip(e.Value+"; "+value, longestLine)
		e.Quote = words.Clip(e.Quote+"; "+quote, longestLine)
		return
	}
	r.cite("places", claim{value: words.Clip(value, longestLine), origin: origin, quote: quote})
}

func (r *reading) exclude(countries []string, origin job.Origin, quote string) {
	for _, country := range countries {
		named := slices.ContainsFunc(r.Facts.Places, func(p job.Place) bool { return p.Country == country })
		if !named && !slices.Contains(r.Facts.ExcludedCountries, country) {
			r.Facts.ExcludedCountries = append(r.Facts.ExcludedCountries, country)
			r.cite("excluded_countries", claim{value: country, origin: origin, quote: quote})
		}
	}
}
