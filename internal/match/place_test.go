package match

import (
	"fmt"
	"strings"
	"testing"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

func TestRemoteLimitsGate(t *testing.T) {
	limited := func(required, excluded []job.Place, offices string) job.Facts {
		f := job.Facts{Workplace: job.Remote, RequiredRegions: required, ExcludedRegions: excluded}
		f.Places = append(place.Parse("Remote - US; Remote - Canada"), place.Parse(offices)...)
		return f
	}
	pacific := place.TimeZones("Pacific", false)
	for _, c := range []struct {
		name, home string
		facts      job.Facts
		dropped    string
	}{
		{"a listed state", "Dayton, OH", limited(place.Parse("Ohio; Texas"), nil, ""), ""},
		{"another state", "Boise, ID", limited(place.Parse("Ohio; Texas"), nil, ""), "remote only from Ohio, Texas"},
		{"a country that is not limited", "Halifax, NS", limited(place.Parse("Ohio"), nil, ""), ""},
		{"a person who names no state", "United States", limited(place.Parse("Ohio"), place.Parse("Texas"), ""), ""},
		{"a state that is ruled out", "Denver, CO", limited(nil, place.Parse("Colorado"), ""), "remote, but not from Colorado"},
		{"an office within reach", "Denver, CO", limited(nil, place.Parse("Colorado"), "Boulder, CO"), ""},
		{"the time zone", "Reno, NV", limited(pacific, nil, ""), ""},
		{"another time zone", "Toronto, ON", limited(pacific, nil, ""), "remote only from Pacific Time"},
	} {
		got := ""
		if drop := judge(job.Profile{Locations: []string{c.home}}, c.facts).DroppedBy; drop != nil {
			got = fmt.Sprint(*drop)
		}
		if (got == "") != (c.dropped == "") || !strings.Contains(got, c.dropped) {
			t.Errorf("%s: dropped by %q, want %q", c.name, got, c.dropped)
		}
	}
}

func TestAnAmbiguousTownIsKeptForEachReading(t *testing.T) {
	read := place.Read("Cambridge", nil)
	f := job.Facts{Places: read.Places, PossiblePlaces: read.Possible}
	for home, kept := range map[string]bool{"Ely, UK": true, "Boston, MA": true, "Guelph, ON": true, "Denver, CO": false} {
		if got := judge(job.Profile{Locations: []string{home}}, f); (got.DroppedBy == nil) != kept {
			t.Errorf("from %s: %+v", home, got)
		}
	}
}

func TestOwnStateComesBeforeTheCountry(t *testing.T) {
	p := job.Profile{Locations: []string{"Duluth, MN"}}
	score := func(location string) float64 { return judge(p, job.Facts{Places: place.Parse(location)}).Score }
	if city, state, country := score("Duluth, MN"), score("Minnesota"), score("United States"); city <= state || state <= country+2 {
		t.Errorf("city %.1f, state %.1f, country %.1f", city, state, country)
	}
}

func TestDistancesAreInThePersonsUnit(t *testing.T) {
	got := judge(job.Profile{Locations: []string{"Denver, CO"}, RadiusMiles: new(30.0)}, job.Facts{Places: place.Parse("Boulder, CO")})
	if reasons := fmt.Sprint(got.Reasons); !strings.Contains(reasons, "25 miles from you") {
		t.Errorf("reasons: %s", reasons)
	}
}
