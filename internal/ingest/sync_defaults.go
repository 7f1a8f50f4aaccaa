package ingest

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
	"jobsift/internal/source"
)

// onSiteFields are the fields in which the feeds of remote work have next to nothing.
var onSiteFields = []string{
	"agriculture", "care", "education", "health", "hospitality", "logistics", "manufacturing", "protection", "retail", "trades",
}

// KindsFor gives the feeds and searches that suit some of the profiles by country and line of work, whether or not their
// keys are set. With no profile, those are the feeds that need to know neither.
func KindsFor(profiles []job.Profile) (kinds []*source.Kind) {
	if len(profiles) == 0 {
		profiles = []job.Profile{{}}
	}
	for _, kind := range source.Kinds {
		open := kind.Class == source.ClassFeed || kind.Class == source.ClassKeyed
		if open && slices.ContainsFunc(profiles, func(p job.Profile) bool { return suits(kind, &p) }) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func suits(kind *source.Kind, p *job.Profile) bool {
	var countries, own []string
	for _, location := range p.Locations {
		for _, home := range place.Parse(location) {
			countries = append(countries, home.Country)
		}
	}
	for _, title := range p.TargetTitles {
		own = append(own, fields()[occupationOf(title)])
	}
	switch {
	case kind.RemoteWork:
		return p.RemoteRequired || len(own) == 0 || slices.ContainsFunc(own, func(f string) bool { return !slices.Contains(onSiteFields, f) })
	case len(kind.Fields) > 0 && !overlap(kind.Fields, own):
		return false
	case len(kind.Countries) > 0:
		return overlap(kind.Countries, countries)
	}
	return len(own)+len(countries) > 0
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(item string) bool { return slices.Contains(b, item) })
}
