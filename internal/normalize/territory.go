package normalize

import (
	"regexp"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

var (
	// titleBreak is where a title's qualifier may start.
	titleBreak = regexp.MustCompile(`[,()\[\]|/:!–—]| - |- | (?:in|to|em|en|&|and|or) `)
	// leadingCoast is the one kind of territory that is plain at the start of a title, where "Central" and "Georgia" are not.
	leadingCoast = regexp.MustCompile(`(?i)^\w+ coast\b`)
	// aroundPart are the words that stand beside the name of a part, as in "Remote US East Region".
	aroundPart = regexp.MustCompile(`(?i)\b(?:remote|USA?|region|territory|area|based)\b`)
	// placeCodes are the short codes that mean a place even in a title.
	placeCodes = strings.Fields("US USA UK UKI EU EEA CEE UAE GCC ANZ APJ")
)

// readTerritory finds the regions, countries and areas that the qualifiers of a title name. Cities and
// most short codes are passed over: too many are also words, as Mobile, IT and GTM are.
func (r *reading) readTerritory() {
	if r.Facts.Workplace != job.Remote && len(r.Facts.Places) > 0 && !slices.ContainsFunc(r.Facts.Places, isWide) {
		return
	}
	var names []string
	qualifiers := titleBreak.Split(r.Title, -1)[1:]
	if coast := leadingCoast.FindString(r.Title); coast != "" {
		qualifiers = append(qualifiers, coast)
	}
	for _, qualifier := range qualifiers {
		for _, p := range r.territoryIn(strings.TrimSpace(qualifier)) {
			if !slices.Contains(r.Facts.Territory, p) {
				r.Facts.Territory, names = append(r.Facts.Territory, p), append(names, p.String())
			}
		}
	}
	// "US - West" is the West.
	all := slices.Clone(r.Facts.Territory)
	r.Facts.Territory = slices.DeleteFunc(r.Facts.Territory, func(outer job.Place) bool {
		return slices.ContainsFunc(all, func(inner job.Place) bool { return inner != outer && place.Holds(outer, inner) })
	})
	if len(names) > 0 {
		r.cite("territory", claim{value: strings.Join(names, "; "), origin: job.Declared, quote: r.Title})
	}
}

func (r *reading) territoryIn(qualifier string) []job.Place {
	name := strings.TrimSpace(aroundPart.ReplaceAllString(qualifier, ""))
	for _, p := range r.Facts.Places {
		if part, ok := place.Part(p.Country, name); ok {
			return []job.Place{part}
		}
	}
	first, _, _ := strings.Cut(qualifier, " ")
	if len(first) <= 3 && first == strings.ToUpper(first) && !slices.Contains(placeCodes, first) {
		return nil
	}
	said := place.Opening(qualifier, r.Facts.Places)
	if said.Hinted {
		return nil
	}
	return slices.DeleteFunc(said.Places, func(p job.Place) bool { return !isWide(p) || p.Area == job.Worldwide })
}
