package match

import (
	"fmt"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

// DefaultRadiusKm is the commute that a profile accepts unless it says otherwise.
const DefaultRadiusKm = 50

// leeway stretches the radius: distances run between the centres of cities, and people and offices are not there.
const leeway = 1.2

// reach is where a person can work.
type reach struct {
	homes            []job.Place
	countries, areas []string
	radiusKm         float64
	remoteOnly       bool
	warnings         []string
}

func newReach(p job.Profile) reach {
	r := reach{radiusKm: DefaultRadiusKm, remoteOnly: p.RemoteRequired}
	if p.RadiusKm != nil {
		r.radiusKm = *p.RadiusKm
	}
	for _, location := range p.Locations {
		places := place.Parse(location)
		if len(places) == 0 {
			r.warnings = append(r.warnings, fmt.Sprintf("the location %q is not a place that jobsift knows, so it was left out: name a nearby town and its country", location))
		}
		r.homes = append(r.homes, places...)
	}
	for _, home := range r.homes {
		if home.Country != "" && !slices.Contains(r.countries, home.Country) {
			r.countries, r.areas = append(r.countries, home.Country), append(r.areas, place.AreasOf(home.Country)...)
		}
	}
	return r
}

func (r *reach) matters() bool { return len(r.homes) > 0 || r.remoteOnly }

// currency is the money of the person's first country.
func (r *reach) currency() string {
	if len(r.countries) == 0 {
		return ""
	}
	return place.Currency(r.countries[0])
}

// option is one way of working at a job, and how well it suits.
type option struct {
	kind optionKind
	at   job.Place
	km   float64
}

// optionKind runs from worst to best.
type optionKind int

const (
	unreachable optionKind = iota
	// officeAtHome is a job in the person's city that says nothing of remote work, which they require.
	officeAtHome
	// remoteElsewhere is a remote job that names only other cities or regions of the person's country.
	remoteElsewhere
	// somewhereAround names the person's country, region or area, and no city.
	somewhereAround
	remoteOpen
	commute
)

func (m *Matcher) placeFit(j *job.Job, s *sheet) float64 {
	r, f := &m.reach, &j.Facts
	remote := f.Workplace == job.Remote
	switch {
	case r.remoteOnly && f.Workplace != "" && !remote && !slices.ContainsFunc(f.Places, isRemote):
		return s.drop(GatePlace, "the work is %s, and you need remote work", f.Workplace)
	case remote && len(r.countries) > 0 && !slices.ContainsFunc(r.countries, func(c string) bool { return !slices.Contains(f.ExcludedCountries, c) }):
		return s.drop(GatePlace, "remote, but not from %s", countryNames(r.countries))
	case len(r.homes) == 0:
		return r.remoteFit(j, s)
	case len(f.Places) == 0:
		return r.unplacedFit(j, s) * r.territoryFit(j, s)
	}
	// Where some places are marked remote, the others are offices.
	remote = remote && !slices.ContainsFunc(f.Places, isRemote)
	var best option
	for _, p := range f.Places {
		if o := r.option(p, remote || p.Remote, f.Workplace); o.kind > best.kind || o.kind == commute && o.km < best.km {
			best = o
		}
	}
	if best.kind == commute && best.at.City != "" || best.kind == unreachable {
		return r.describe(best, j, s)
	}
	return r.describe(best, j, s) * r.territoryFit(j, s)
}

// territoryFit doubts a job whose title names a territory without the person's home: most such jobs go to someone who lives there.
func (r *reach) territoryFit(j *job.Job, s *sheet) float64 {
	for _, territory := range j.Facts.Territory {
		if slices.ContainsFunc(r.homes, func(home job.Place) bool { return place.Meets(territory, home) }) {
			return 1
		}
	}
	if len(j.Facts.Territory) == 0 {
		return 1
	}
	s.tradeoff("its title names %s, where you do not live", placeNames(j.Facts.Territory))
	return 0.5
}

func isRemote(p job.Place) bool { return p.Remote }

// option finds the best way for the person to work at one of a job's places.
func (r *reach) option(p job.Place, remote bool, workplace job.Workplace) option {
	best := option{at: p}
	for _, home := range r.homes {
		kind, km := unreachable, 0.0
		switch {
		case p.City != "" && home.City != "":
			if km = place.Km(p, home); km <= leeway*r.radiusKm {
				kind = commute
			}
		case place.Holds(home, p):
			kind = commute
		case place.Holds(p, home) || p.City == "" && p.Area != "" && home.Area != "":
			kind = somewhereAround
		}
		switch {
		case remote && kind != unreachable:
			kind = remoteOpen
		case remote && p.Country != "" && p.Country == home.Country:
			kind = remoteElsewhere
		case r.remoteOnly && workplace != "" && workplace != job.Remote:
			kind = unreachable
		case r.remoteOnly && kind == commute && p.City != "":
			kind = officeAtHome
			if home.City == "" {
				kind = unreachable
			}
		case r.remoteOnly && kind == commute:
			kind = somewhereAround
		}
		if kind > best.kind || kind == commute && km < best.km {
			best.kind, best.km = kind, km
		}
	}
	return best
}

// Near reports whether a job's place is in or around a wanted one, as a search filter means it. For
// remote work, a place that holds the wanted one counts too.
func Near(p, wanted job.Place, remote bool) bool {
	if p.City != "" && wanted.City != "" {
		return place.Km(p, wanted) <= DefaultRadiusKm
	}
	return place.Holds(wanted, p) || remote && place.Holds(p, wanted)
}

func (r *reach) describe(o option, j *job.Job, s *sheet) float64 {
	switch o.kind {
	case commute:
		switch {
		case o.km > r.radiusKm:
			s.tradeoff("in %s, about %.0f km away: at the edge of your %.0f km", placeName(o.at), o.km, r.radiusKm)
			return 0.6
		case o.km < 5:
			s.reason("in %s", placeName(o.at))
		default:
			s.reason("in %s, %.0f km from you", placeName(o.at), o.km)
		}
		return 1 - 0.1*o.km/max(r.radiusKm, 1)
	case remoteOpen:
		s.reason("remote, open to %s", placeName(o.at))
		return 1
	case somewhereAround:
		s.tradeoff("names only %s, so ask where the work is done", placeName(o.at))
		if j.Facts.Workplace != "" && j.Facts.Workplace != job.Remote {
			return 0.4 // an office somewhere in a country is seldom in one's own city
		}
		return unstated
	case remoteElsewhere:
		s.tradeoff("remote, but listed in %s: check that you may work from where you live", placeName(o.at))
		return 0.5
	case officeAtHome:
		s.tradeoff("in %s, and says nothing of remote work", placeName(o.at))
		return 0.2
	case unreachable:
	}
	places := placeNames(j.Facts.Places)
	switch {
	case j.Facts.Workplace == job.Remote:
		return s.drop(GatePlace, "remote only from %s", places)
	case r.remoteOnly:
		return s.drop(GatePlace, "in %s, with no remote option open to you", places)
	}
	return s.drop(GatePlace, "in %s, more than %.0f km from %s", places, r.radiusKm, placeNames(r.homes))
}

// unplacedFit judges a job that names no place that we know.
func (r *reach) unplacedFit(j *job.Job, s *sheet) float64 {
	f := &j.Facts
	if len(f.ExcludedCountries) > 0 && f.Workplace == job.Remote {
		s.reason("remote from outside %s", countryNames(f.ExcludedCountries))
		return unstated
	}
	fit := unstated
	if f.Workplace == job.Remote {
		s.tradeoff("remote, but does not say from which countries")
	} else {
		s.tradeoff("place not stated")
		fit -= 0.1
	}
	switch {
	case len(r.countries) == 0:
	case f.HintedCountry != "" && !slices.Contains(r.countries, f.HintedCountry):
		s.tradeoff("its text points to %s", countryNames{f.HintedCountry})
		fit /= 2
	case f.Pay != nil && f.Pay.Currency != "" && !slices.ContainsFunc(r.countries, func(c string) bool { return place.Currency(c) == f.Pay.Currency }):
		s.detail("pay in %s suggests another country", f.Pay.Currency)
		fit /= 2
	}
	return fit
}

// remoteFit judges a job for a person who needs remote work and has not said where they live.
func (r *reach) remoteFit(j *job.Job, s *sheet) float64 {
	switch f := &j.Facts; {
	case f.Workplace == job.Remote || slices.ContainsFunc(f.Places, isRemote):
		s.reason("remote")
		return 1
	case slices.ContainsFunc(f.Places, func(p job.Place) bool { return p.City != "" }):
		return s.drop(GatePlace, "in %s, with no remote option", placeNames(f.Places))
	}
	s.tradeoff("says nothing of remote work")
	return unstated
}

// These types format only when they are printed.
type (
	placeName    job.Place
	placeNames   []job.Place
	countryNames []string
)

func (p placeName) String() string {
	switch {
	case p.City != "":
		return p.City
	case p.Region != "":
		return p.Region
	case p.Country != "":
		return place.CountryName(p.Country)
	case p.Area == job.Worldwide:
		return "anywhere"
	}
	return p.Area
}

func (places placeNames) String() string {
	var names []string
	for _, p := range places {
		if name := placeName(p).String(); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return some(names, 3)
}

func (countries countryNames) String() string {
	places := make(placeNames, len(countries))
	for i, country := range countries {
		places[i].Country = country
	}
	return places.String()
}
