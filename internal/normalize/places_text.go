package normalize

import (
	"iter"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/place"
)

// readResidence reads where a remote worker may live. The text adds to locations that name only cities, and narrows an area.
func (r *reading) readResidence() {
	for s, h := range r.body.residences() {
		if h.Value == "must" && s.denied(h.From, 6) {
			continue
		}
		said := place.Opening(s.Text(h.To, h.To+longestList), r.Facts.Places)
		quote := s.Quote(h.From, h.To+4, longestQuote)
		if h.Value == "closed" {
			for _, p := range said.Places {
				if p.Region == "" && p.City == "" && p.Country != "" {
					r.exclude([]string{p.Country}, job.FromText, quote)
				}
			}
		} else if h.Value != "site" {
			r.exclude(said.Excluded, job.FromText, quote)
		}
	}
	declared := r.Facts.Places
	switch {
	case !slices.ContainsFunc(declared, isWide):
		if !r.placeFromTitle() && !r.placeFromText("must", "only") {
			r.placeFromText("may")
		}
	case len(declared) == 1 && declared[0].Area != "":
		places, quote := r.residence("must", "only")
		outside := slices.ContainsFunc(places, func(p job.Place) bool { return p.Area != "" || !place.Holds(declared[0], p) })
		if len(places) > 0 && !outside {
			r.Evidence[slices.IndexFunc(r.Evidence, func(e job.Evidence) bool { return e.Fact == "places" })].Overruled = true
			r.Facts.Places = nil
			r.place(places, job.FromText, quote)
		}
	}
	r.readInvitation()
}

// readInvitation keeps a job for everyone if its text invites the whole world, and limits nobody.
func (r *reading) readInvitation() {
	if limited, _ := r.residence("must", "only"); len(limited) > 0 || len(r.Facts.Places) == 0 {
		return
	}
	for s, h := range r.body.residences() {
		if h.Value == "world" && !s.denied(h.From, 6) {
			world := []job.Place{{Area: job.Worldwide, Remote: true}}
			r.addPlaces("possible_places", &r.Facts.PossiblePlaces, world, claim{origin: job.FromText, quote: s.Quote(h.From, h.To, longestQuote)})
			return
		}
	}
}

// residences gives the first phrases that a list of places may follow. Their number is bounded because each costs a resolution.
func (t text) residences() iter.Seq2[*sentence, language.Hit] {
	return func(yield func(*sentence, language.Hit) bool) {
		n := 0
		for s, h := range t.hits("residence") {
			n++
			if n > mostLists || !yield(s, h) {
				return
			}
		}
	}
}

// placeFromTitle reads a title such as "Tester (Remote, Canada)".
func (r *reading) placeFromTitle() bool {
	for s, h := range r.title.hits("mode") {
		if said := place.Opening(s.Text(h.To, len(s.Tokens)), nil); len(said.Places) > 0 {
			r.place(said.Places, job.Declared, r.Title)
			return true
		}
	}
	return false
}

func (r *reading) placeFromText(kinds ...string) bool {
	places, quote := r.residence(kinds...)
	r.place(places, job.FromText, quote)
	return len(places) > 0
}

// residence gives the first list of places that follows a phrase of one of the kinds in residence.txt.
func (r *reading) residence(kinds ...string) (places []job.Place, quote string) {
	for s, h := range r.body.residences() {
		// Pay bands and perks name places too.
		if !slices.Contains(kinds, h.Value) || s.denied(h.To, 8) || s.Has("wage") || s.Has("aside") {
			continue
		}
		list := s.Text(h.To, h.To+longestList)
		if h.Value == "only" {
			list = s.Text(0, h.From)
		}
		said := place.Opening(list, r.Facts.Places)
		worldwide := len(said.Places) == 1 && said.Places[0].Area == job.Worldwide
		// A remote job that names a city is not opened to the world by a line about the employer.
		wished := s.Has("condition") && !slices.ContainsFunc(said.Places, isWide)
		if len(said.Places) > 0 && !said.Hinted && !wished && (!worldwide || len(r.Facts.Places) == 0) {
			return said.Places, s.Quote(h.From, h.To+6, longestQuote)
		}
	}
	return nil, ""
}
