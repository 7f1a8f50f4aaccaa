package match

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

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

func (r *reach) dropShutOut(f *job.Facts, n *notes) float64 {
	if at := slices.IndexFunc(f.ExcludedRegions, r.livesIn); at >= 0 {
		return n.drop(GatePlace, "remote, but not from %s", placeName(f.ExcludedRegions[at]))
	}
	return n.drop(GatePlace, "remote only from %s", placeNames(f.RequiredRegions))
}

// territoryFit doubts a job whose title names a territory without the person's home: most such jobs go to someone who lives there.
func (r *reach) territoryFit(j *job.Job, n *notes) float64 {
	for _, territory := range j.Facts.Territory {
		if slices.ContainsFunc(r.homes, func(home job.Place) bool { return place.Meets(territory, home) }) {
			return 1
		}
	}
	if len(j.Facts.Territory) == 0 {
		return 1
	}
	n.tradeoff("its title names %s, where you do not live", placeNames(j.Facts.Territory))
	return 0.5
}

// remoteFit judges a job for a person who needs remote work and has not said where they live.
func (r *reach) remoteFit(j *job.Job, n *notes) float64 {
	switch f := &j.Facts; {
	case f.Workplace == job.Remote || slices.ContainsFunc(f.Places, isRemote):
		n.reason("remote")
		return 1
	case slices.ContainsFunc(f.Places, func(p job.Place) bool { return p.City != "" }):
		return n.drop(GatePlace, "in %s, with no remote option", placeNames(f.Places))
	}
	n.tradeoff("says nothing of remote work")
	return unstated
}

// isInExcludedCountry reports whether a remote job is closed to every country that the person lives in.
func (r *reach) isInExcludedCountry(f *job.Facts) bool {
	isOpen := func(country string) bool { return !slices.Contains(f.ExcludedCountries, country) }
	return len(r.countries) > 0 && !slices.ContainsFunc(r.countries, isOpen)
}
