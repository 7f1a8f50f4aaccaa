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
	// inMiles says that the person gave their radius in miles, or gave none and lives where roads are measured so.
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
			r.warnings = append(r.warnings, fmt.Sprintf(
				"the location %q was read as %s; add its region or country if you mean %s", location, places[0], read.Possible[0]))
		}
		if len(places) == 0 {
			r.warnings = append(r.warnings, fmt.Sprintf(
				"the location %q is not a place that jobsift knows, so it was left out: name a nearby town and its country", location))
		}
		r.homes = append(r.homes, places...)
	}
	for _, home := range r.homes {
		if home.Country != "" && !slices.Contains(r.countries, home.Country) {
			r.countries = append(r.countries, home.Country)
		}
	}
	if p.Radius() == nil && len(r.countries) > 0 {
		r.inMiles = r.countries[0] == "US" || r.countries[0] == "GB"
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

func (m *Matcher) placeFit(j *job.Job, n *notes) float64 {
	r, f := &m.reach, &j.Facts
	remote := f.Workplace == job.Remote
	switch {
	case r.remoteOnly && f.Workplace != "" && !remote && !slices.ContainsFunc(f.Places, isRemote):
		return n.drop(GatePlace, "the work is %s, and you need remote work", f.Workplace)
	case remote && r.isInExcludedCountry(f):
		return n.drop(GatePlace, "remote, but not from %s", countryNames(r.countries))
	case len(r.homes) == 0:
		return r.remoteFit(j, n)
	case remote && r.isShutOut(f) && !r.livesNearOffice(f):
		return r.dropShutOut(f, n)
	case len(f.Places) == 0:
		return r.unplacedFit(j, n) * r.territoryFit(j, n)
	}
	// Where some places are marked remote, the others are offices.
	remote = remote && !slices.ContainsFunc(f.Places, isRemote)
	best := r.bestOption(f, f.Places, remote)
	if best.kind == unreachable && r.isShutOut(f) && slices.ContainsFunc(f.Places, isRemote) {
		return r.dropShutOut(f, n)
	}
	if other := r.bestOption(f, f.PossiblePlaces, remote); other.kind >= remoteOpen && best.kind <= remoteElsewhere {
		n.tradeoff("its location may mean %s or %s: check which", other.at, f.Places[0])
		return 0.5
	}
	if best.kind == commute && best.at.City != "" || best.kind == unreachable {
		return r.describe(best, j, n)
	}
	return r.describe(best, j, n) * r.territoryFit(j, n)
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
