package normalize

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

// readTerritory finds the regions, countries and areas that the qualifiers of a title name. Cities and
// most short codes are passed over: too many are also words, as Mobile, IT and GTM are.
func (r *reading) readTerritory() {
	if r.Facts.Workplace != job.Remote && len(r.Facts.Places) > 0 && !slices.ContainsFunc(r.Facts.Places, isWide) {
		return
	}
	var all []job.Place
	for i := range r.title {
		for _, q := range r.title[i].qualifiers() {
			all = place.Add(all, r.territoryIn(&r.title[i], q)...)
		}
	}
	// "US - West" is the West.
	for _, outer := range all {
		if !slices.ContainsFunc(all, func(inner job.Place) bool { return inner != outer && place.Holds(outer, inner) }) {
			r.Facts.Territory = append(r.Facts.Territory, outer)
		}
	}
	if len(r.Facts.Territory) > 0 {
		r.cite("territory", claim{value: placeNames(r.Facts.Territory), origin: job.Declared, quote: r.Title})
	}
}

// qualifier is the tokens of a title from up to to.
type qualifier struct{ from, to int }

// qualifiers cuts a title at punctuation and at words such as "in". What opens the title is none, unless it is a coast:
// "Central" and "Georgia" are not plainly places there.
func (s *sentence) qualifiers() []qualifier {
	var found []qualifier
	from := -1
	for at := range len(s.Tokens) + 1 {
		word, _ := s.First("territory", at, at+1)
		if word.Value == "opening" {
			found = append(found, qualifier{word.From, word.To})
		}
		isWord := word.Value == "before" || s.isWord(at, ":")
		if at < len(s.Tokens) && !isWord && (at == 0 || !s.breaksBefore(at)) {
			continue
		}
		if from >= 0 && from < at {
			found = append(found, qualifier{from, at})
		}
		from = at
		if isWord {
			from++
		}
	}
	return found
}

// breaksBefore tells punctuation from the hyphen within a name, as in Mid-Atlantic.
func (s *sentence) breaksBefore(at int) bool {
	return strings.ContainsAny(s.Gap(at), ",()[]|/!–—") || s.Gap(at) == "-" && strings.Contains(s.Text(at-1, at+1), "- ")
}

func (r *reading) territoryIn(s *sentence, q qualifier) []job.Place {
	is := func(value string, at int) bool {
		for h := range s.All("territory") {
			if h.Value == value && h.From == at {
				return true
			}
		}
		return false
	}
	name := q
	for name.from < name.to && is("beside", name.from) {
		name.from++
	}
	for name.from < name.to && is("beside", name.to-1) {
		name.to--
	}
	for _, p := range r.Facts.Places {
		if part, ok := place.Part(p.Country, s.Text(name.from, name.to)); ok {
			return []job.Place{part}
		}
	}
	if first := s.Text(q.from, q.from+1); len(first) > 1 && len(first) <= 3 && first == strings.ToUpper(first) && !is("code", q.from) {
		return nil
	}
	said := place.Opening(s.Text(q.from, q.to), r.Facts.Places)
	if said.Hinted {
		return nil
	}
	return slices.DeleteFunc(said.Places, func(p job.Place) bool { return !isWide(p) || p.Area == job.Worldwide })
}
