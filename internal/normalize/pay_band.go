package normalize

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

// PayFor gives the band of a posting's pay that is for the place where a person lives, else its only or first one.
func PayFor(facts *job.Facts, homes []job.Place) *job.Pay {
	if at := narrowestBand(facts.PayBands, homes); at >= 0 {
		return &facts.PayBands[at].Pay
	}
	return facts.Pay
}

// narrowestBand finds the band whose place holds one of some places: a city's before its state's, and that before its country's.
func narrowestBand(bands []job.PayBand, places []job.Place) int {
	best, bestDepth := -1, 0
	for i, band := range bands {
		depth := strings.Count(band.Place.String(), ",") + 1
		if depth > bestDepth && slices.ContainsFunc(places, func(p job.Place) bool { return bandCovers(band.Place, p) }) {
			best = i
			bestDepth = depth
		}
	}
	return best
}

// bandCovers takes a city's band to hold for its suburbs too.
func bandCovers(band, p job.Place) bool {
	const suburbKm = 50
	return place.Holds(band, p) || band.City != "" && p.City != "" && place.Km(band, p) <= suburbKm
}

// readBands keeps the offers that name the place they are for, and puts the one for the job's own first place first.
func (r *reading) readBands(offers []offer) []offer {
	const mostOffers = 12
	var bands []job.PayBand
	var owners []int
	for i := 0; len(offers) > 1 && i < min(len(offers), mostOffers); i++ {
		if offers[i].rank < namedAsBase-1 {
			continue
		}
		for _, p := range r.placesOfBand(offers[i]) {
			if !slices.ContainsFunc(bands, func(b job.PayBand) bool { return b.Place == p }) {
				bands = append(bands, job.PayBand{Place: p, Pay: offers[i].Pay})
				owners = append(owners, i)
			}
		}
	}
	// When the first band's place is not understood ("Bay Area"), a later one for the whole country may not be the job's.
	if len(bands) == 0 || owners[0] > 0 && !slices.ContainsFunc(bands, func(b job.PayBand) bool { return b.Place.Region != "" }) {
		return offers
	}
	r.Facts.PayBands = bands
	for i, band := range bands {
		value := band.Place.String() + ": " + band.Pay.String()
		r.cite("salary_bands", claim{value: value, origin: job.FromText, quote: offers[owners[i]].quote})
	}
	at := narrowestBand(bands, r.Facts.Places[:min(len(r.Facts.Places), 1)])
	if at >= 0 && (owners[0] == 0 || bands[at].Place.Region != "") && offers[owners[at]].rank >= offers[0].rank-1 {
		offers[0], offers[owners[at]] = offers[owners[at]], offers[0]
	}
	return offers
}

// placesOfBand reads the places before an amount ("Denver: $90,000"), or else right after it ("$90,000 in Denver").
func (r *reading) placesOfBand(o offer) []job.Place {
	const reach = 4
	s := o.sentence
	for _, span := range [][2]int{{o.labelFrom, o.amount.from}, {o.amount.to, min(o.amount.to+reach, s.clauseEnd(o.amount.to))}} {
		for at := span[0]; at < span[1]; at++ {
			word := s.Text(at, at+1)
			if word == strings.ToLower(word) || s.Within("wage", at, at+1) || s.Within("step", at, at+1) {
				continue
			}
			// "Outside California" and "all other states" are no places.
			if s.Within("elsewhere", span[0], at+1) {
				return nil
			}
			said := place.Opening(s.Text(at, max(span[1], s.clauseEnd(at))), r.Facts.Places)
			if !said.Hinted && len(said.Places) > 0 && r.canPayIn(said.Places[0], o.Currency) {
				return said.Places
			}
		}
	}
	return nil
}

// canPayIn keeps a capitalised word that is also some far town from passing for a band's place.
func (r *reading) canPayIn(p job.Place, currency string) bool {
	return p.Country != "" && (place.Currency(p.Country) == currency ||
		p.City == "" && slices.ContainsFunc(r.Facts.Places, func(own job.Place) bool { return own.Country == p.Country }))
}
