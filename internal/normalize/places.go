package normalize

import (
	"iter"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/place"
	"jobsift/internal/words"
)

// The most locations that are read of one record, the most words of a list of places in prose, and the most such lists.
const (
	mostLocations = 200
	longestList   = 100
	mostLists     = 24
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

func isWide(p job.Place) bool { return p.City == "" }

func (r *reading) readLocations() []site {
	var sites []site
	var texts []string
	for i := range min(max(len(r.record.Locations), len(r.record.Addresses)), mostLocations) {
		var s site
		if i < len(r.record.Addresses) {
			s.addressText = r.line("location", r.record.Addresses[i])
			s.address = place.Parse(s.addressText)
		}
		if i < len(r.record.Locations) {
			s.text = r.line("location", r.record.Locations[i])
			s.Location = place.Read(s.text, s.address)
		}
		if s.text != "" && !slices.Contains(texts, s.text) {
			texts = append(texts, s.text)
		}
		sites = append(sites, s)
	}
	r.Location = words.Clip(strings.Join(texts, "; "), longestLine)
	return sites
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
		case r.Facts.Workplace != "" && !remote && len(s.Places) == 1 && len(s.address) == 1 && isWide(s.Places[0]) && place.Holds(s.Places[0], s.address[0]):
			r.place(s.address, job.Declared, s.addressText)
		default:
			r.place(s.Places, job.Declared, s.text)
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

// readResidence reads where a remote worker may live. The text adds to locations that name only cities, and narrows an area.
func (r *reading) readResidence() {
	for s, h := range r.body.residences() {
		if h.Value == "must" && s.denied(h.From, 6) {
			continue
		}
		said, quote := place.Opening(s.Text(h.To, h.To+longestList), r.Facts.Places), s.Quote(h.From, h.To+4, longestQuote)
		if h.Value == "closed" {
			for _, p := range said.Places {
				if p.Region == "" && p.City == "" && p.Country != "" {
					r.exclude([]string{p.Country}, job.FromText, quote)
				}
			}
		} else if h.Value != "site" {
			r.exclude(said.Excluded, job.FromText, quote)
		}
	}
	declared := r.Facts.Places
	switch {
	case !slices.ContainsFunc(declared, isWide):
		_ = r.placeFromTitle() || r.placeFromText("must", "only") || r.placeFromText("may")
	case len(declared) == 1 && declared[0].Area != "":
		if places, quote := r.residence("must", "only"); len(places) > 0 && !slices.ContainsFunc(places, func(p job.Place) bool {
			return p.Area != "" || !place.Holds(declared[0], p)
		}) {
			r.Evidence[slices.IndexFunc(r.Evidence, func(e job.Evidence) bool { return e.Fact == "places" })].Overruled = true
			r.Facts.Places = nil
			r.place(places, job.FromText, quote)
		}
	}
}

// residences gives the first phrases that a list of places may follow. Their number is bounded because each costs a resolution.
func (t text) residences() iter.Seq2[*sentence, language.Hit] {
	return func(yield func(*sentence, language.Hit) bool) {
		n := 0
		for s, h := range t.hits("residence") {
			if n++; n > mostLists || !yield(s, h) {
				return
			}
		}
	}
}

// placeFromTitle reads a title such as "Tester (Remote, Canada)".
func (r *reading) placeFromTitle() bool {
	for s, h := range r.title.hits("mode") {
		if said := place.Opening(s.Text(h.To, len(s.Tokens)), nil); len(said.Places) > 0 {
			r.place(said.Places, job.Declared, r.Title)
			return true
		}
	}
	return false
}

func (r *reading) placeFromText(kinds ...string) bool {
	places, quote := r.residence(kinds...)
	r.place(places, job.FromText, quote)
	return len(places) > 0
}

// residence gives the first list of places that follows a phrase of one of the kinds in residence.txt.
func (r *reading) residence(kinds ...string) (places []job.Place, quote string) {
	for s, h := range r.body.residences() {
		// Pay bands and perks name places too.
		if !slices.Contains(kinds, h.Value) || s.denied(h.To, 8) || s.Has("wage") || s.Has("aside") {
			continue
		}
		list := s.Text(h.To, h.To+longestList)
		if h.Value == "only" {
			list = s.Text(0, h.From)
		}
		said := place.Opening(list, r.Facts.Places)
		worldwide := len(said.Places) == 1 && said.Places[0].Area == job.Worldwide
		// A remote job that names a city is not opened to the world by a line about the employer.
		wished := s.Has("condition") && !slices.ContainsFunc(said.Places, isWide)
		if len(said.Places) > 0 && !said.Hinted && !wished && (!worldwide || len(r.Facts.Places) == 0) {
			return said.Places, s.Quote(h.From, h.To+6, longestQuote)
		}
	}
	return nil, ""
}

// place adds places. In a remote job, anything wider than a city is where one may live, as is whatever the text names.
func (r *reading) place(places []job.Place, origin job.Origin, quote string) {
	var added []string
	for _, p := range places {
		p.Remote = p.Remote || r.Facts.Workplace == job.Remote && (isWide(p) || origin == job.FromText)
		if !slices.Contains(r.Facts.Places, p) && len(r.Facts.Places) < mostLocations {
			r.Facts.Places, added = append(r.Facts.Places, p), append(added, p.String())
		}
	}
	if len(added) == 0 {
		return
	}
	value := strings.Join(added, "; ")
	// A board's locations share one line of evidence, however many they are.
	if n := len(r.Evidence) - 1; n >= 0 && r.Evidence[n].Fact == "places" && r.Evidence[n].Origin == origin && !r.Evidence[n].Overruled {
		e := &r.Evidence[n]
		e.Value, e.Quote = words.Clip(e.Value+"; "+value, longestLine), words.Clip(e.Quote+"; "+quote, longestLine)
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
