package ingest

import (
	"maps"
	"slices"
	"testing"

	"jobsift/internal/language"
	"jobsift/internal/source"
)

func TestLocalTitles(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ title, country, want string }{
		{"Staff Nurse", "DE", "Pflegefachkraft"},
		{"ICU Nurse", "SE", "Sjuksköterska"},
		{"Senior Accountant", "FR", "Comptable"},
		{"Soldador", "PL", "Spawacz"},
		{"Welder", "GB", ""},
		{"Welder", "JP", ""},
		{"Wizard", "DE", ""},
	} {
		if got := localTitle(c.title, c.country); got != c.want {
			t.Errorf("%s in %s: got %q, want %q", c.title, c.country, got, c.want)
		}
	}
}

func TestEverySearchTitleAndFieldIsInTheVocabulary(t *testing.T) {
	t.Parallel()
	for _, entry := range searchWords.Entries(language.Any) {
		if entry.Kind == "search" && occupationOf(entry.Value) == "" {
			t.Errorf("%s: %q is no occupation", entry.File, entry.Value)
		}
	}
	named := slices.Clone(onSiteFields)
	for _, kind := range source.Kinds {
		named = append(named, kind.Fields...)
	}
	known := slices.Collect(maps.Values(fields()))
	for _, field := range named {
		if !slices.Contains(known, field) {
			t.Errorf("%q is no field", field)
		}
	}
}
