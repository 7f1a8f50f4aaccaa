package place

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/job"
)

//go:embed data/parts.tsv
var partRows string

// countryPart is several regions under one name, such as the Midwest.
type countryPart struct {
	country        string
	names, regions []string
}

var parts = sync.OnceValue(func() (all []countryPart) {
	regions := map[string]string{}
	for row := range rows(regionRows) {
		regions[row[0]+row[1]] = row[2]
	}
	for row := range rows(partRows) {
		p := countryPart{country: row[0], names: strings.Split(row[1], "|")}
		for code := range strings.FieldsSeq(row[2]) {
			p.regions = append(p.regions, regions[p.country+code])
		}
		all = append(all, p)
	}
	return all
})

// Part finds a part of a country by its name, and gives it as a region.
func Part(country, name string) (job.Place, bool) {
	for _, p := range parts() {
		if p.country == country && slices.ContainsFunc(p.names, func(n string) bool { return strings.EqualFold(n, name) }) {
			return job.Place{Country: country, Region: p.names[0]}, true
		}
	}
	return job.Place{}, false
}

// Meets reports whether a home may lie in a territory, which can be a Part.
func Meets(territory, home job.Place) bool {
	return Holds(territory, home) || Holds(home, territory) || slices.ContainsFunc(parts(), func(p countryPart) bool {
		return p.country == home.Country && p.country == territory.Country && p.names[0] == territory.Region && slices.Contains(p.regions, home.Region)
	})
}
