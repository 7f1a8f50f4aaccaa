package normalize

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

// readHintedCountry looks, in a posting that names no place, for the one country that its benefits,
// its laws or its employer's seat point to.
func (r *reading) readHintedCountry() {
	if len(r.Facts.Places) > 0 {
		return
	}
	for range r.body.hits("abroad") {
		return
	}
	var hints []claim
	for s, h := range r.body.hits("country") {
		hints = append(hints, s.claims(h, h.Value, 0))
	}
	for s, h := range r.body.residences() {
		if h.Value != "site" {
			continue
		}
		for _, p := range place.Opening(s.Text(h.To, h.To+longestList), nil).Places {
			hints = append(hints, s.claims(h, p.Country, 0))
		}
	}
	if len(hints) == 0 || hints[0].value == "" || slices.Contains(r.Facts.ExcludedCountries, hints[0].value) ||
		slices.ContainsFunc(hints, func(c claim) bool { return c.value != hints[0].value }) {
		return
	}
	hints[0].origin = job.Inferred
	r.Facts.HintedCountry = r.settle("hinted_country", hints[:1], 0)
}
