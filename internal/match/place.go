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
	homes      []job.Place
	countries  []string
	radiusKm   float64
	remoteOnly bool
	// inMiles says that the person gave their radius in miles, and reads distances so.
	inMiles  bool
	warnings []string
}

func newReach(p job.Profile) reach {
	r := reach{radiusKm: DefaultRadiusKm, remoteOnly: p.RemoteRequired, inMiles: p.RadiusMiles != nil}
	if km := p.Radius(); km != nil {
		r.radiusKm = *km
	}
	for _, location := range p.Locations {
		read := place.Read(location, nil)
		places := read.Places
		if len(read.Possible) > 0 && len(places) == 1 {
			r.warnings = append(r.warnings, fmt.Sprintf("the location %q was read as %s; add its region or country if you mean %s", location, places[0], read.Possible[0]))
		}
		if len(places) == 0 {
			r.warnings = append(r.warnings, fmt.Sprintf("the location %q is not a place that jobsift knows, so it was left out: name a nearby town and its country", location))
		}
		r.homes = append(r.homes, places...)
	}
	for _, home := range r.homes {
		if home.Country != "" && !slices.Contains(r.countries, home.Country) {
			r.countries = append(r.countries, home.Country)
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
	// somewhereAround names the person's country or area, and inOwnRegion their state; neither names a city.
	somewhereAround
	inOwnRegion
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
	case remote && r.isShutOut(f) && !r.livesNearOffice(f):
		return r.dropShutOut(f, s)
	case len(f.Places) == 0:
		return r.unplacedFit(j, s) * r.territoryFit(j, s)
	}
	// Where some places are marked remote, the others are offices.
	remote = remote && !slices.ContainsFunc(f.Places, isRemote)
	best := r.bestOption(f, f.Places, remote)
	if best.kind == unreachable && r.isShutOut(f) && slices.ContainsFunc(f.Places, isRemote) {
		return r.dropShutOut(f, s)
	}
	if other := r.bestOption(f, f.PossiblePlaces, remote); other.kind >= remoteOpen && best.kind <= remoteElsewhere {
		s.tradeoff("its location may mean %s or %s: check which", other.at, f.Places[0])
		return 0.5
	}
	if best.kind == commute && best.at.City != "" || best.kind == unreachable {
		return r.describe(best, j, s)
	}
	return r.describe(best, j, s) * r.territoryFit(j, s)
}

func (r *reach) bestOption(f *job.Facts, places []job.Place, remote bool) option {
	var best option
	for _, p := range places {
		if p.Remote && r.isShutOut(f) {
			continue
		}
		o := r.option(p, remote || p.Remote, f.Workplace)
		// The states that a job is open to outrank a list of cities in them.
		if o.kind == remoteElsewhere && slices.ContainsFunc(f.RequiredRegions, r.livesIn) {
			o = option{kind: remoteOpen, at: f.RequiredRegions[slices.IndexFunc(f.RequiredRegions, r.livesIn)]}
		}
		if o.kind > best.kind || o.kind == commute && o.km < best.km {
			best = o
		}
	}
	return best
}

func (r *reach) livesIn(region job.Place) bool {
	return slices.ContainsFunc(r.homes, func(home job.Place) bool { return place.Meets(region, home) })
}

// isShutOut reports whether a remote job's states or time zones rule out every home that the person has in its countries.
func (r *reach) isShutOut(f *job.Facts) bool {
	if len(f.RequiredRegions)+len(f.ExcludedRegions) == 0 {
		return false
	}
	shut := false
	for _, home := range r.homes {
		limited := slices.ContainsFunc(f.RequiredRegions, func(p job.Place) bool { return p.Country == home.Country })
		admitted := !limited || slices.ContainsFunc(f.RequiredRegions, func(p job.Place) bool { return place.Meets(p, home) })
		if admitted && !slices.ContainsFunc(f.ExcludedRegions, func(p job.Place) bool { return place.Holds(p, home) }) {
			return false
		}
		shut = true
	}
	return shut
}

func (r *reach) livesNearOffice(f *job.Facts) bool {
	return !r.remoteOnly && slices.ContainsFunc(f.Places, func(p job.Place) bool {
		return !p.Remote && p.City != "" && r.option(p, false, "").kind == commute
	})
}

func (r *reach) dropShutOut(f *job.Facts, s *sheet) float64 {
	if at := slices.IndexFunc(f.ExcludedRegions, r.livesIn); at >= 0 {
		return s.drop(GatePlace, "remote, but not from %s", placeName(f.ExcludedRegions[at]))
	}
	return s.drop(GatePlace, "remote only from %s", placeNames(f.RequiredRegions))
}

// distance writes kilometres in the person's own unit.
func (r *reach) distance(km float64) distance { return distance{km, r.inMiles} }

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
			km = place.Km(p, home)
			if km <= leeway*r.radiusKm {
				kind = commute
			}
		case place.Holds(home, p):
			kind = commute
		case p.Region != "" && place.Holds(p, home):
			kind = inOwnRegion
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
			s.tradeoff("in %s, about %s away: at the edge of your %s", placeName(o.at), r.distance(o.km), r.distance(r.radiusKm))
			return 0.6
		case o.km < 5:
			s.reason("in %s", placeName(o.at))
		default:
			s.reason("in %s, %s from you", placeName(o.at), r.distance(o.km))
		}
		return 1 - 0.1*o.km/max(r.radiusKm, 1)
	case remoteOpen:
		s.reason("remote, open to %s", placeName(o.at))
		return 1
	case somewhereAround, inOwnRegion:
		s.tradeoff("names only %s, so ask where the work is done", placeName(o.at))
		return vagueFit(o.kind, j.Facts.Workplace)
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
	return s.drop(GatePlace, "in %s, more than %s from %s", places, r.distance(r.radiusKm), placeNames(r.homes))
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
	distance     struct {
		km      float64
		inMiles bool
	}
)

func (d distance) String() string {
	if d.inMiles {
		return fmt.Sprintf("%.0f miles", d.km/job.KmPerMile)
	}
	return fmt.Sprintf("%.0f km", d.km)
}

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
