package normalize

import (
	"strings"
	"testing"

	"jobsift/internal/job"
)

func TestAJobInManyCitiesKeepsThemAll(t *testing.T) {
	cities := "Albuquerque, New Mexico|Birmingham, Alabama|Charlotte, North Carolina|Des Moines, Iowa|Indianapolis, Indiana|" +
		"Jacksonville, Florida|Louisville, Kentucky|Milwaukee, Wisconsin|Minneapolis, Minnesota|Oklahoma City, Oklahoma|" +
		"Philadelphia, Pennsylvania|Providence, Rhode Island|Sacramento, California|Salt Lake City, Utah|Tallahassee, Florida"
	for _, separator := range []string{", United States; ", " | ", " / ", " or ", "\n"} {
		p := Posting(&job.Record{Title: "Clerk", Locations: []string{strings.ReplaceAll(cities, "|", separator)}})
		if got := p.Facts.Places; len(got) != 15 || got[14].City != "Tallahassee" || len(p.Findings) > 0 {
			t.Errorf("with %q: %s; findings %v", separator, placeNames(got), p.Findings)
		}
	}
	endless := Posting(&job.Record{Title: "Clerk", Locations: []string{strings.Repeat("Leeds; ", 4000)}})
	if len(endless.Findings) != 1 || endless.Findings[0].Kind != job.FindingCut {
		t.Errorf("a location past the limit has the findings %v", endless.Findings)
	}
}

func TestThePostingSettlesAnAmbiguousName(t *testing.T) {
	first := func(f job.Facts) string {
		return f.Places[0].String() + strings.Repeat("?", min(len(f.PossiblePlaces), 1))
	}
	check(t, "places", first, []example{
		{"nothing settles it", says("", "Cambridge"), "Cambridge, England, GB?"},
		{"the text names it in full", says("Join our Cambridge, MA laboratory.", "Cambridge"), "Cambridge, Massachusetts, US"},
		{"the text names its region", says("We serve all of Maine.", "Portland"), "Portland, Maine, US"},
		{"a benefit", says("We match your 401(k).", "Birmingham"), "Birmingham, Alabama, US"},
		{"the currency", says("Salary: NZD 80,000 a year.", "Hamilton"), "Hamilton, Waikato, NZ"},
		{"the link", with(says("", "Newcastle"), func(r *job.Record) { r.URL = "https://jobs.example.com.au/1" }), "Newcastle, New South Wales, AU"},
		{"the file", with(says("", "Liverpool"), func(r *job.Record) { r.Nearby = []job.Place{{Country: "AU"}} }), "Liverpool, New South Wales, AU"},
	})
}

func TestRemoteLimits(t *testing.T) {
	regions := func(places []job.Place) string {
		var names []string
		for _, p := range places {
			names = append(names, p.Region)
		}
		return strings.Join(names, ", ")
	}
	us := func(description string) job.Record { return says(description, "Remote - US") }
	check(t, "required_regions", func(f job.Facts) string { return regions(f.RequiredRegions) }, []example{
		{"a list of names", us("Candidates must reside in Oregon, Idaho or New York."), "Oregon, Idaho, New York"},
		{"a list of codes", us("We can only hire in the following states: AZ, IN, OR, TX."), "Arizona, Indiana, Oregon, Texas"},
		{"a list of lines", us("You must live in one of these states:\n- Ohio\n- Utah\nWe offer a laptop and a desk."), "Ohio, Utah"},
		{"one state", us("This position is open only to residents of Michigan."), "Michigan"},
		{"provinces", says("Applicants must be based in Ontario or British Columbia.", "Remote - Canada"), "Ontario, British Columbia"},
		{"Portuguese", says("É necessário residir em Minas Gerais.", "Remoto"), "Minas Gerais"},
		{"the location", says("", "Remote - Texas", "Remote - Ohio"), "Texas, Ohio"},
		{"a state or a city", says("", "Washington - Remote"), "Washington, District of Columbia"},
		{"a time zone", us("You need to live in the Mountain time zone."), "Mountain Time"},
		{"two zones", us("Must reside in EST or CST."), "Central Time, Eastern Time"},
		{"a range of zones", us("You must be based between the Mountain and Eastern time zones."), "Mountain Time, Central Time, Eastern Time"},
		{"a zone in the location", says("", "Remote - US (Pacific Time)"), "Pacific Time"},
		{"a zone's hours are no limit", us("You must be based in the US and work Eastern time zone hours."), ""},
		{"a wish is none", us("Candidates who live in Texas are preferred."), ""},
		{"a notice is none", us("Residents of California have rights under our privacy policy."), ""},
		{"the text opens the country", says("Work from anywhere in the United States.", "Remote - Texas"), ""},
		{"another location does", says("", "Remote - Texas", "Remote - US"), ""},
		{"an office job has none", says("You must live in Ohio.", "Dayton, OH"), ""},
	})
	check(t, "excluded_regions", func(f job.Facts) string { return regions(f.ExcludedRegions) }, []example{
		{"an exception", us("We hire in all states except California and New York."), "California, New York"},
		{"a refusal", us("We are unable to hire in the following states: AK, HI, WA."), "Alaska, Hawaii, Washington"},
		{"its residents", us("This role is not available to residents of Colorado."), "Colorado"},
		{"the states first", us("Candidates residing in Illinois or Maine are not eligible."), "Illinois, Maine"},
		{"a province", says("Work remotely anywhere in Canada, excluding Quebec.", "Remote"), "Quebec"},
		{"the location", says("", "Remote - US (excluding CO, NY)"), "Colorado, New York"},
		{"a pay band", us("The salary is $90,000 in all states except California."), ""},
	})
}
