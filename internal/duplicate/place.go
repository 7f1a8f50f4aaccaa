package duplicate

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
	"jobsift/internal/words"
)

// cityStates are countries that are one labour market, whatever district a board names.
var cityStates = []string{"SG", "HK", "MO", "MC", "GI"}

// site is a place. One with no Country is an area, or unknown.
type site struct{ Country, Region, City uint16 }

func (f *Fingerprint) locate(p *job.Posting) {
	town, _, more := strings.Cut(p.Location, ",")
	f.Location = hash(words.Key(p.Location))
	f.Town = hash(words.Key(town))
	f.Bare = !more
	f.UnknownTown = more && len(place.Parse(town)) == 0
	f.OnlyCountry = len(p.Facts.Places) == 1 && p.Facts.Places[0].Region+p.Facts.Places[0].City == "" &&
		!strings.ContainsAny(p.Location, ",-(/0123456789")
	for i, at := range p.Facts.Places[:min(len(p.Facts.Places), len(f.Sites))] {
		f.Sites[i] = site{short(at.Country), short(at.Region), short(words.Key(at.City))}
		switch {
		case slices.Contains(cityStates, at.Country):
			f.Sites[i] = site{Country: short(at.Country), City: short(at.Country)}
			f.UnknownTown = false
		case at.Country == "":
			f.Sites[i].Region = short(at.Area)
		case at.City == "" && f.UnknownTown && len(p.Facts.Places) == 1 && p.Facts.Workplace != job.Remote:
			// A town too small for the gazetteer is still not the next town.
			f.Sites[i].City = short(words.Key(town))
		}
	}
}

// place compares where the two are. One board spells a place one way, so there a difference is meant.
func (f *Fingerprint) place(other *Fingerprint, oneBoard bool) agreement {
	if !oneBoard {
		return f.placeAcrossBoards(other)
	}
	switch {
	case f.TitlePlace != other.TitlePlace && f.TitlePlace != 0 && other.TitlePlace != 0:
		return differs
	case f.Sites == other.Sites && f.Location == other.Location:
		return agrees
	case f.Sites == other.Sites && f.Sites[0].City != 0:
		// Two villages may both have been placed at the city that names their province.
		if f.Town == other.Town || !f.UnknownTown && !other.UnknownTown {
			return agrees
		}
	case !f.Direct && f.OnlyCountry != other.OnlyCountry && f.placeAcrossBoards(other) == silent:
		return silent
	}
	return differs
}

func (f *Fingerprint) placeAcrossBoards(other *Fingerprint) agreement {
	// A town with no region may have been resolved to its namesake.
	sameWords := f.Location == other.Location && f.TitlePlace == other.TitlePlace
	if f.Town != 0 && f.Town == other.Town && (f.Bare != other.Bare || sameWords) {
		return agrees
	}
	if f.Sites[0] == (site{}) || other.Sites[0] == (site{}) {
		oneWorkplace := f.Terms[0] != 0 && f.Terms[0] == other.Terms[0]
		if f.Sites == other.Sites && f.Location != 0 && other.Location != 0 && !oneWorkplace {
			return differs
		}
		return silent
	}
	found := differs
	for _, a := range f.Sites {
		for _, b := range other.Sites {
			switch {
			case a == site{} || b == site{}:
			case a == b:
				return agrees
			case a.holds(b) || b.holds(a):
				found = silent
			}
		}
	}
	return found
}

// holds reports whether inner may lie in s. An area may hold any country.
func (s site) holds(inner site) bool {
	if s.Country == 0 {
		return inner.Country != 0
	}
	return s.Country == inner.Country && (s.Region == 0 || s.Region == inner.Region) && (s.City == 0 || s.City == inner.City)
}
