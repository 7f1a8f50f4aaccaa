package normalize

import (
	"strings"
	"testing"

	"jobsift/internal/job"
)

func TestWorkplace(t *testing.T) {
	declared := func(word, description string) job.Record {
		return with(says(description), func(r *job.Record) { r.Workplace = word })
	}
	check(t, "workplace", func(f job.Facts) string { return string(f.Workplace) }, []example{
		{"a city alone says nothing", says("Keep our books."), ""},
		{"the location", says("We have a hybrid work model.", "Remote - US"), "remote"},
		{"one remote location is enough", says("", "Berlin (Hybrid)", "Remote"), "remote"},
		{"anywhere", says("", "Anywhere"), "remote"},
		{"the title", titled("Analyst (Hybrid)", ""), "hybrid"},
		{"a travel perk is not remote", says("We work from the office Tuesday to Thursday. Perk: work remotely from any country for 20 days a year."), "hybrid"},
		{"the text overrules a flag", flaggedRemote(says("You will be on site in our Chicago office two days a week.")), "hybrid"},
		{"a flag alone", flaggedRemote(says("")), "remote"},
		{"a flag beside an office proves nothing", flaggedRemote(says("", "Chicago Office")), ""},
		{"a denial", says("This is not a remote position; the work is done at our plant five days a week."), "onsite"},
		{"remote as the subject of the work", titled("Remote Sensing Analyst", "Process satellite images, fully on-site in our lab."), "onsite"},
		{"hybrid as the subject of the work", says("You will run our hybrid cloud. This role is a hybrid of sales and support."), ""},
		{"a lunch is no rule", says("Lunch in the office 5 days a week."), ""},
		{"office days make on-site hybrid", says("This role is onsite. We are in the office 3 days per week."), "hybrid"},
		{"the whole week", says("We are in the office Monday to Friday."), "onsite"},
		{"a rule for some of the staff", says("This role is remote. If you live nearby, you come to the office 2 days a week."), "remote"},
		{"a line of labels", says("Chicago | Hybrid | Full-time"), "hybrid"},
		{"a board's word", declared("OnSite", ""), "onsite"},
		{"a statement beats a board's word", declared("on_site", "This position is fully remote."), "remote"},
		{"no board defaults to hybrid", declared("Hybrid", "This role is on-site in Chicago."), "hybrid"},
		{"a form's no", says("Remote: No"), "onsite"},
		{"a form's word", says("Remote policy: Hybrid"), "hybrid"},
		{"Portuguese", says("Vaga 100% remota."), "remote"},
		{"Spanish", says("Modalidad: presencial"), "onsite"},
		{"German", says("Du kannst 2 Tage pro Woche im Homeoffice arbeiten."), "hybrid"},
		{"French", says("Deux jours de télétravail par semaine."), "hybrid"},
		{"Dutch", says("Je werkt volledig remote."), "remote"},
	})
}

func TestPlaces(t *testing.T) {
	at := func(location, address, description string) job.Record {
		return with(says(description, location), func(r *job.Record) { r.Addresses = []string{address} })
	}
	// A star marks where a remote worker may live.
	show := func(f job.Facts) string {
		var all []string
		for _, p := range f.Places {
			all = append(all, p.String()+map[bool]string{true: "*"}[p.Remote])
		}
		return strings.Join(all, "; ")
	}
	check(t, "places", show, []example{
		{"a country to live in and an office", says("", "Remote - US", "Lisbon"), "US*; Lisbon, PT"},
		{"a placeholder", says("", "4 Locations"), ""},
		{"the address settles a name", at("Cambridge", "Massachusetts, USA", ""), "Cambridge, Massachusetts, US"},
		{"the address stands in for a placeholder", at("HQ", "Leeds, UK", ""), "Leeds, England, GB"},
		{"the address narrows a country for an office job", at("Thailand (Hybrid)", "Bangkok, Thailand", ""), "Bangkok, TH"},
		{"a remote job takes only its address's country", at("Remote", "Austin, Texas, USA", ""), "US*"},
		{"the text beats the address", at("Remote", "Austin, Texas, USA", "Work from anywhere in Europe."), "Europe*"},
		{"a time zone", says("", "Remote (CET +/- 2)"), "EMEA*"},
		{"where one must live", says("Fully remote. You must live in the United States.", "Remote"), "US*"},
		{"a place before only", says("US only.", "Remote"), "US*"},
		{"a list in prose", says("Fully remote within the US or Canada, and you like numbers.", "Remote"), "US*; CA*"},
		{"Portuguese", says("Vaga para quem mora em qualquer lugar do Brasil.", "Remoto"), "BR*"},
		{"the text narrows an area", says("You must be based in Spain or Portugal.", "Remote, EMEA"), "ES*; PT*"},
		{"the text does not widen a country", says("Our people work anywhere in the US or Canada.", "Remote - Canada"), "CA*"},
		{"an endless list costs bounded work", says(strings.Repeat("remote in Lisbon, San Jose, ", 3000), "Remote - Spain"), "ES*"},
		{"a pay band is no rule", says("For candidates located in Colorado, the salary is $90,000.", "Remote"), ""},
		{"the title", with(says("", "Remote"), func(r *job.Record) { r.Title = "Tester (Remote, Canada)" }), "CA*"},
		{"the description, when nothing else says", says("Our team, located in Lisbon, keeps the books.", "Headquarters"), "Lisbon, PT"},
	})
	check(t, "excluded_countries", func(f job.Facts) string { return strings.Join(f.ExcludedCountries, " ") }, []example{
		{"in the location", says("", "Remote (non-U.S.)"), "US"},
		{"in the text", says("We are unable to hire in France or Brazil.", "Remote"), "FR BR"},
		{"an exception", says("Work from anywhere in Europe except Switzerland.", "Remote"), "CH"},
		{"outside is not excluded", says("We cannot hire outside the United States.", "Remote"), ""},
	})
	titled := func(title, location string) job.Record {
		return job.Record{Title: title, Locations: []string{location}}
	}
	check(t, "territory", func(f job.Facts) string {
		var names []string
		for _, p := range f.Territory {
			names = append(names, p.Region+p.Country+p.Area)
		}
		return strings.Join(names, " ")
	}, []example{
		{"areas", titled("Sales Agent (Benelux/Nordics)", "Remote - Europe"), "Benelux Nordics"},
		{"a state", titled("Claims Adjuster in Ohio", "Remote - US"), "OhioUS"},
		{"the narrower of two", titled("Claims Adjuster - USA, West Region", "Remote - US"), "WestUS"},
		{"a coast before the role", titled("West Coast Claims Adjuster", "Remote - US"), "West CoastUS"},
		{"a part of another country", titled("Claims Adjuster, West", "Remote - Germany"), ""},
		{"codes that are words", titled("Recruiter, GTM / IT", "Remote - US"), ""},
		{"a city that is a word", titled("Designer, Mobile", "Remote - US"), ""},
		{"an office job serves it from afar", titled("Sales Agent, DACH", "Dublin, Ireland"), ""},
	})
	check(t, "hinted_country", func(f job.Facts) string { return f.HintedCountry }, []example{
		{"a benefit", says("We match your 401(k).", "Remote"), "US"},
		{"the employer's seat", says("We are a bakery based in Berlin.", "Remote"), "DE"},
		{"several countries", says("We match your 401(k) or RRSP.", "Remote"), ""},
		{"a global employer", says("Our team works across the world. We match your 401(k).", "Remote"), ""},
		{"a known place needs no hint", says("We match your 401(k)."), ""},
	})
}

func TestATextCanOpenARemoteJobWiderThanItsBoardSays(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		"We are open to applicants worldwide.":                                   true,
		"Open to people from around the world.":                                  true,
		"We are not open to applicants worldwide.":                               false,
		"Our customers are worldwide.":                                           false,
		"We are open to applicants worldwide. You must be based in the US, too.": false,
	} {
		p := Posting(&job.Record{Title: "Tester", Locations: []string{"Remote, United States"}, Description: text})
		if (len(p.Facts.PossiblePlaces) > 0) != want {
			t.Errorf("%q gives %v", text, p.Facts.PossiblePlaces)
		}
	}
	p := Posting(&job.Record{Title: "Tester", Locations: []string{"Remote"}, Description: "The role is open for candidates currently living in Ireland."})
	if len(p.Facts.Places) != 1 || p.Facts.Places[0].Country != "IE" {
		t.Errorf("got %v", p.Facts.Places)
	}
}
