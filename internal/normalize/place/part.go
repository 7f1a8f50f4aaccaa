package place

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/place/gazetteer"
)

//go:embed data/parts.tsv
var partRows string

// countryPart is several regions under one name, such as the Midwest or Pacific Time.
type countryPart struct {
	job.Place
	regions []string
}

var parts = sync.OnceValue(func() (all []countryPart) {
	for row := range rows(partRows) {
		p := countryPart{Place: job.Place{Country: row[0], Region: row[1]}}
		for code := range strings.FieldsSeq(row[2]) {
			p.regions = append(p.regions, atlas().region(p.Country, code))
		}
		all = append(all, p)
	}
	return all
})

// Part finds a part of a country by its name, and gives it as a region.
func Part(country, name string) (job.Place, bool) {
	for _, entry := range gazetteer.Topic.Entries(language.English) {
		if entry.Kind == "part" && strings.EqualFold(entry.Phrase, name) {
			name = entry.Value
		}
	}
	for _, p := range parts() {
		if p.Country == country && strings.EqualFold(p.Region, name) {
			return p.Place, true
		}
	}
	return job.Place{}, false
}

// TimeZones gives the time zones that a text names, each as a part of every country that has it. With between set,
// it adds those that lie between them. The text must be known to speak of time zones: "central" and "MT" count.
func TimeZones(text string, between bool) []job.Place {
	var named []string
	for _, word := range gazetteer.Words(text) {
		for _, entry := range gazetteer.Topic.Entries(language.English) {
			if entry.Kind == "zone" && (entry.Phrase == word.Key || entry.Phrase == word.Raw) {
				named = append(named, entry.Value)
			}
		}
	}
	all := parts()
	var zones []job.Place
	for i, p := range all {
		isNamed := func(other countryPart) bool {
			return other.Country == p.Country && slices.Contains(named, other.Region)
		}
		if isNamed(p) || between && slices.ContainsFunc(all[:i], isNamed) && slices.ContainsFunc(all[i:], isNamed) {
			zones = append(zones, p.Place)
		}
	}
	return zones
}

// Meets reports whether a home may lie in a territory, which can be a Part or a time zone.
func Meets(territory, home job.Place) bool {
	return Holds(territory, home) || Holds(home, territory) || slices.ContainsFunc(parts(), func(p countryPart) bool {
		return p.Country == home.Country && p.Country == territory.Country && p.Region == territory.Region &&
			slices.Contains(p.regions, home.Region)
	})
}
