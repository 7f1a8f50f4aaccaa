package place

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place/gazetteer"
)

//go:embed data/postcodes.tsv
var postcodeRows string

// postcode is where a postal code may lie: in a country, or in a region, in a district or around a town of it.
type postcode struct {
	job.Place
	district string
	// unique marks a form that only one country has.
	unique bool
}

// postcodeForm finds the codes of a country. Its group "start" is looked up in postcodes.tsv, "district" is the code of
// a district, and "cut" is taken out of the location, because its letters would read as words.
type postcodeForm struct {
	country string
	pattern *regexp.Regexp
	unique  bool
}

var postcodeForms = sync.OnceValue(func() []postcodeForm {
	const end = `\s*(?:$|[,;)]|US)`
	// France's overseas départements are countries of their own in the tables.
	overseas := func(country, number string) postcodeForm {
		return postcodeForm{country, regexp.MustCompile(`\(` + number + `(?:\d\d)?\)$|^` + number + ` - \pL`), true}
	}
	return []postcodeForm{
		overseas("GP", "971"), overseas("MQ", "972"), overseas("GF", "973"), overseas("RE", "974"), overseas("YT", "976"),
		{"CA", regexp.MustCompile(`\b(?P<cut>(?P<start>[A-Y])\d[A-Z] ?\d[A-Z]\d)\b`), true},
		{"GB", regexp.MustCompile(`\b(?P<cut>(?P<start>[A-Z]{1,2})\d[A-Z\d]? ?\d[A-Z]{2})\b`), true},
		{"CA", regexp.MustCompile(`\b(?P<cut>(?P<start>[ABCGHJ-NPRSTV])\d[A-Z])` + end), false},
		{"GB", regexp.MustCompile(`\b(?P<cut>(?P<start>[A-Z]{1,2})\d[A-Z\d]?)(?:` + end + `| [A-Z][a-z])`), false},
		{"IE", regexp.MustCompile(`\b(?P<cut>[AC-FHKNPRTV-Y]\d[\dW] ?[A-Z][A-Z\d]{3})\b`), true},
		{"NL", regexp.MustCompile(`\b(?P<cut>[1-9]\d{3} ?(?:[A-MO-RT-Z][A-Z]|[NS][A-DF-VX-Z]))(?:,? \pL|$)`), false},
		{"BR", regexp.MustCompile(`\b\d{5}-\d{3}\b`), true},
		{"PT", regexp.MustCompile(`\b\d{4}-\d{3}\b`), true},
		{"PL", regexp.MustCompile(`(?:^|[ ,])\d\d-\d{3}\b`), true},
		{"SE", regexp.MustCompile(`(?:^|, )\d{3} \d\d \pL`), true},
		{"IN", regexp.MustCompile(`\pL[ ,-]+[1-8]\d\d ?\d{3}` + end), false},
		{"US", regexp.MustCompile(`\pL,? (?P<start>\d{3})\d\d(?:-\d{4})?` + end), false},
		{"AU", regexp.MustCompile(`\pL,? (?P<start>\d)\d{3}` + end), false},
		{"FR", regexp.MustCompile(`\b(?P<district>\d\d)\d{3}\b`), false},
		{"FR", regexp.MustCompile(`(?:^|\(|- )(?P<district>\d\d)(?:\)| - |$)`), false},
		{"DE", regexp.MustCompile(`(?:^|, |D-)\d{5} \pL+$`), false},
	}
})

// cutPostcodes gives a location without its postal codes, and where they may lie. Five digits have several readings.
func cutPostcodes(text string) (string, []postcode) {
	if !strings.ContainsAny(text, "0123456789") {
		return text, nil
	}
	var found []postcode
	for _, form := range postcodeForms() {
		match := form.pattern.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		group := func(name string) string {
			if at := form.pattern.SubexpIndex(name); at >= 0 {
				return match[at]
			}
			return ""
		}
		places := []job.Place{{Country: form.country}}
		if start := group("start"); start != "" {
			places = postcodePlaces(form.country, start)
		}
		for _, p := range places {
			found = append(found, postcode{Place: p, district: group("district"), unique: form.unique})
		}
		if cut := group("cut"); cut != "" && len(places) > 0 {
			text = strings.Replace(text, cut, "", 1)
		}
	}
	return text, found
}

func postcodePlaces(country, start string) []job.Place {
	var places []job.Place
	for row := range rows(postcodeRows) {
		if row[0] != country {
			continue
		}
		for span := range strings.FieldsSeq(row[2]) {
			first, last, isRange := strings.Cut(span, "-")
			if start == first || isRange && first <= start && start <= last {
				places = append(places, atlas().places(country+"/"+row[1])...)
			}
		}
	}
	return places
}

// force is what a meaning gains by agreeing with the code.
func (p postcode) force(m meaning) float64 {
	const agrees, sameCountry, postalAreaKm = 10, 3, 70
	var force float64
	switch {
	case m.Country != p.Country:
		return 0
	case p.City != "" && m.City != "":
		force = agrees * max(0, 1-Km(p.Place, m.Place)/postalAreaKm/2)
	case p.district != "" && p.district == m.district, p.Region != "" && p.Region == m.Region:
		force = agrees
	case p.district == "" && p.Region == "":
		force = sameCountry
	}
	if p.unique {
		force += agrees
	}
	return force
}

// surePostcode gives a postcode whose country is in no doubt: by its form, as "EC2A 4NE", or by the context, as "07 - Baix".
func (s *scanned) surePostcode(c *Context) (postcode, bool) {
	for _, p := range s.postcodes {
		if p.unique || p.district != "" && c.outerForce(meaning{Place: p.Place}) >= inLanguage {
			return p, true
		}
	}
	return postcode{}, false
}

// place is where the code alone puts a job.
func (p postcode) place() job.Place {
	if found := cities.Find(gazetteer.DistrictKey(p.Country, p.district)); len(found) > 0 {
		return job.Place{Country: p.Country, Region: atlas().region(p.Country, found[0].Admin)}
	}
	return p.Place
}

// rulesOut reports whether a town cannot have this code.
func (p postcode) rulesOut(m meaning) bool {
	return m.City != "" && m.size < majorCity && (m.Country != p.Country || p.district != "" && m.district != p.district)
}
