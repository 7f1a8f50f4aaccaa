package ingest

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/normalize/place"
	"jobsift/internal/source"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// seekers gives the profiles as a source searches for them: with its own titles and places, where it has any.
func (s *Sync) seekers(src *store.Source) []job.Profile {
	profiles := slices.Clone(s.Profiles)
	if len(profiles) == 0 {
		profiles = []job.Profile{{}}
	}
	for i := range profiles {
		if len(src.Titles) > 0 {
			profiles[i].TargetTitles = src.Titles
		}
		if len(src.Places) > 0 {
			profiles[i].Locations = src.Places
			profiles[i].RemoteRequired = false
		}
	}
	return profiles
}

func radiusKm(p *job.Profile) float64 {
	if radius := p.Radius(); radius != nil {
		return *radius
	}
	return match.DefaultRadiusKm
}

// searches gives what to ask of a source that can be searched. The profiles take turns, best title first, so that a
// budget that runs out has served them all.
func (s *Sync) searches(kind *source.Kind, src *store.Source) []source.Query {
	if !kind.Searches {
		return nil
	}
	var lists [][]source.Query
	for _, p := range s.seekers(src) {
		// A title that the user chose for this source is sent as it is.
		lists = append(lists, crossed(p.TargetTitles, wheres(kind, &p), len(src.Titles) == 0 && !kind.RemoteWork))
	}
	var queries []source.Query
	seen := map[source.Query]bool{{}: true}
	for i := 0; slices.ContainsFunc(lists, func(list []source.Query) bool { return i < len(list) }); i++ {
		for _, list := range lists {
			if i >= len(list) {
				continue
			}
			key := list[i]
			key.What = words.Key(key.What)
			if !seen[key] {
				seen[key] = true
				queries = append(queries, list[i])
			}
		}
	}
	return queries
}

// wheres gives a query for each of a person's places, as far as the kind takes places. Remote work is sought in the whole country.
func wheres(kind *source.Kind, p *job.Profile) (queries []source.Query) {
	local := kind.ByPlace && !p.RemoteRequired
	if !kind.ByPlace && !kind.ByCountry && len(kind.Countries) == 0 {
		return []source.Query{{}}
	}
	for _, location := range p.Locations {
		found := place.Parse(location)
		if len(found) == 0 && local && !strings.Contains(words.Fold(location), "remot") {
			queries = append(queries, source.Query{Where: location, RadiusKm: radiusKm(p)})
		}
		for _, home := range found {
			query := source.Query{Country: home.Country}
			if local {
				query.Where = cmp.Or(home.City, home.Region)
				query.Region = home.Region
			}
			if local && home.City != "" {
				query.RadiusKm = radiusKm(p)
			}
			queries = append(queries, query)
		}
	}
	if len(queries) == 0 {
		return []source.Query{{}}
	}
	return queries
}

// crossed pairs every title with every place; with translate, first in that country's language.
func crossed(titles []string, places []source.Query, translate bool) (queries []source.Query) {
	if len(titles) == 0 {
		return places
	}
	for _, title := range titles {
		for _, query := range places {
			if translate && query.Country != "" {
				query.What = localTitle(title, query.Country)
			}
			if query.What != "" {
				queries = append(queries, query)
			}
			query.What = title
			queries = append(queries, query)
		}
	}
	return queries
}

// titles gives every title that is sought at a source.
func (s *Sync) titles(src *store.Source) []string {
	titles := slices.Clone(src.Titles)
	for _, p := range s.Profiles {
		titles = append(titles, p.TargetTitles...)
	}
	return titles
}

// narrowing gives a query for the places that a large board offers near the people: its sites, else its regions or countries.
// It is the zero Query if the board offers none.
func (s *Sync) narrowing(src *store.Source, offered []source.PlaceFilter) source.Query {
	var best source.Query
	bestHasCities := false
	for _, filter := range offered {
		var ids []string
		hasCities := false
		for _, option := range filter.Options {
			for _, at := range place.Parse(option.Name) {
				if s.reaches(src, at) {
					ids = append(ids, option.ID)
					hasCities = hasCities || at.City != ""
					break
				}
			}
		}
		if len(ids) > 0 && (best.Filter == "" || hasCities && !bestHasCities) {
			slices.Sort(ids)
			best = source.Query{Filter: filter.Name, Options: strings.Join(ids, ",")}
			bestHasCities = hasCities
		}
	}
	return best
}

// reaches reports whether someone lives in a place, or within their radius of it.
func (s *Sync) reaches(src *store.Source, at job.Place) bool {
	for _, p := range s.seekers(src) {
		for _, location := range p.Locations {
			for _, home := range place.Parse(location) {
				if place.Holds(at, home) || place.Holds(home, at) || at.City != "" && home.City != "" && place.Km(at, home) <= radiusKm(&p) {
					return true
				}
			}
		}
	}
	return false
}
