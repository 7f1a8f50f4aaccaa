package ingest

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/normalize/place"
	"jobsift/internal/source"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// searches gives what to ask of a source that can be searched: its own titles and places, else each profile's.
// The profiles take turns, best title first, so that a budget that runs out has served them all.
func (s *Sync) searches(kind *source.Kind, src *store.Source) []source.Query {
	if !kind.Searches {
		return nil
	}
	var lists [][]source.Query
	for _, p := range s.Profiles {
		titles, places := p.TargetTitles, p.Locations
		if len(src.Titles) > 0 {
			titles = src.Titles
		}
		if len(src.Places) > 0 {
			places = src.Places
		}
		lists = append(lists, crossed(kind, titles, places, p.RemoteRequired && len(src.Places) == 0))
	}
	if len(lists) == 0 {
		lists = append(lists, crossed(kind, src.Titles, src.Places, false))
	}
	var queries []source.Query
	seen := map[source.Query]bool{{}: true}
	for i := 0; slices.ContainsFunc(lists, func(list []source.Query) bool { return i < len(list) }); i++ {
		for _, list := range lists {
			if i >= len(list) {
				continue
			}
			key := list[i]
			if key.What = words.Key(key.What); !seen[key] {
				seen[key], queries = true, append(queries, list[i])
			}
		}
	}
	return queries
}

// crossed pairs every title with every place, for a kind that takes places. Remote work is sought in the whole country.
func crossed(kind *source.Kind, titles, places []string, remote bool) (queries []source.Query) {
	var wheres []source.Query
	for i := 0; kind.ByPlace && i < len(places); i++ {
		found := place.Parse(places[i])
		if len(found) == 0 && !remote && !strings.Contains(words.Fold(places[i]), "remot") {
			wheres = append(wheres, source.Query{Where: places[i]})
		}
		for _, p := range found {
			where := source.Query{Country: p.Country}
			if !remote {
				where.Where, where.Region = cmp.Or(p.City, p.Region), p.Region
			}
			wheres = append(wheres, where)
		}
	}
	if len(wheres) == 0 {
		wheres = []source.Query{{}}
	}
	if len(titles) == 0 {
		return wheres
	}
	for _, title := range titles {
		for _, query := range wheres {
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
