package match

import (
	"fmt"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

func (r *reach) describe(o option, j *job.Job, n *notes) float64 {
	switch o.kind {
	case commute:
		switch {
		case o.km > r.radiusKm:
			n.tradeoff("in %s, about %s away: at the edge of your %s", placeName(o.at), r.distance(o.km), r.distance(r.radiusKm))
			return 0.6
		case o.km < 5:
			n.reason("in %s", placeName(o.at))
		default:
			n.reason("in %s, %s from you", placeName(o.at), r.distance(o.km))
		}
		return 1 - 0.1*o.km/max(r.radiusKm, 1)
	case remoteOpen:
		n.reason("remote, open to %s", placeName(o.at))
		return 1
	case somewhereAround, inOwnRegion:
		n.tradeoff("names only %s, so ask where the work is done", placeName(o.at))
		return vagueFit(o.kind, j.Facts.Workplace)
	case remoteElsewhere:
		n.tradeoff("remote, but listed in %s: check that you may work from where you live", placeName(o.at))
		return 0.6
	case officeAtHome:
		n.tradeoff("in %s, and says nothing of remote work", placeName(o.at))
		return 0.2
	case unreachable:
	}
	places := placeNames(j.Facts.Places)
	switch {
	case j.Facts.Workplace == job.Remote:
		return n.drop(GatePlace, "remote only from %s", places)
	case r.remoteOnly:
		return n.drop(GatePlace, "in %s, with no remote option open to you", places)
	}
	return n.drop(GatePlace, "in %s, more than %s from %s", places, r.distance(r.radiusKm), placeNames(r.homes))
}

// vagueFit is the fit of a job that names no city. An office somewhere in a country is seldom in one's own city.
func vagueFit(kind optionKind, workplace job.Workplace) float64 {
	inOffice := workplace != "" && workplace != job.Remote
	switch {
	case kind == inOwnRegion && inOffice:
		return 0.6
	case kind == inOwnRegion:
		return 0.85
	case inOffice:
		return 0.4
	}
	return 0.7
}

// unplacedFit judges a job that names no place that we know.
func (r *reach) unplacedFit(j *job.Job, n *notes) float64 {
	f := &j.Facts
	if len(f.ExcludedCountries) > 0 && f.Workplace == job.Remote {
		n.reason("remote from outside %s", countryNames(f.ExcludedCountries))
		return unstated
	}
	fit := unstated
	if f.Workplace == job.Remote {
		n.tradeoff("remote, but does not say from which countries")
	} else {
		n.tradeoff("place not stated")
		fit -= 0.1
	}
	switch {
	case len(r.countries) == 0:
	case f.HintedCountry != "" && !slices.Contains(r.countries, f.HintedCountry):
		n.tradeoff("its text points to %s", countryNames{f.HintedCountry})
		fit /= 2
	case f.Pay != nil && f.Pay.Currency != "" &&
		!slices.ContainsFunc(r.countries, func(c string) bool { return place.Currency(c) == f.Pay.Currency }):
		n.detail("pay in %s suggests another country", f.Pay.Currency)
		fit /= 2
	}
	return fit
}

// These types format only when they are printed.
type (
	placeName    job.Place
	placeNames   []job.Place
	countryNames []string
	distance     struct {
		km      float64
		inMiles bool
	}
)

func (d distance) String() string { return d.In("en", asWritten) }

func (d distance) In(_ string, text func(string) string) string {
	if d.inMiles {
		return fmt.Sprintf(text("%.0f miles"), d.km/job.KmPerMile)
	}
	return fmt.Sprintf("%.0f km", d.km)
}

func (p placeName) String() string { return p.In("en", asWritten) }

func (p placeName) In(_ string, text func(string) string) string {
	switch {
	case p.City != "":
		return p.City
	case p.Region != "":
		return p.Region
	case p.Country != "":
		return text(place.CountryName(p.Country))
	case p.Area == job.Worldwide:
		return text("anywhere")
	}
	return text(p.Area)
}

func (places placeNames) String() string { return places.In("en", asWritten) }

func (places placeNames) In(code string, text func(string) string) string {
	var names list
	for _, p := range places {
		if name := placeName(p).In(code, text); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names.String()
}

func (countries countryNames) String() string { return countries.In("en", asWritten) }

func (countries countryNames) In(code string, text func(string) string) string {
	places := make(placeNames, len(countries))
	for i, country := range countries {
		places[i].Country = country
	}
	return places.In(code, text)
}

// distance writes kilometres in the person's own unit.
func (r *reach) distance(km float64) distance { return distance{km, r.inMiles} }
