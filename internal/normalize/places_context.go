package normalize

import (
	"net/url"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

// genericDomains are countries' domains that companies everywhere use.
var genericDomains = strings.Fields("AI IO CO ME TV LY GG SO TO FM SH CC WS AM IM IS LA")

// placeContext gathers what the rest of a posting says of where it is. It is asked for only when a location is ambiguous.
func (r *reading) placeContext(s site) *place.Context {
	c := &place.Context{Known: s.address, Nearby: r.record.Nearby, Language: r.outline.Language, Currency: r.statedCurrency()}
	for _, h := range r.body.hits("country") {
		c.Countries = append(c.Countries, h.Value)
	}
	if country := countryOfLink(r.URL); country != "" {
		c.Countries = append(c.Countries, country)
	}
	for _, p := range slices.Concat(s.Places, s.Possible) {
		if p.City == "" {
			continue
		}
		c.Known = place.Add(slices.Clip(c.Known), r.namedInFull(p.City)...)
		if p.Region != "" && p.Region != p.City && strings.Contains(r.Text, p.Region) {
			c.Known = place.Add(c.Known, job.Place{Country: p.Country, Region: p.Region})
		}
	}
	return c
}

// namedInFull gives a city as the description names it with its region or country: "our Cambridge, MA office".
func (r *reading) namedInFull(city string) []job.Place {
	const longestAddress = 80
	at := strings.Index(r.Text, city+", ")
	if at < 0 {
		return nil
	}
	said := place.Opening(r.Text[at:min(len(r.Text), at+longestAddress)], nil)
	if said.Ambiguous || len(said.Places) == 0 || said.Places[0].City != city {
		return nil
	}
	return said.Places[:1]
}

// statedCurrency is the first currency that the posting names beyond doubt; a bare $ is none.
func (r *reading) statedCurrency() string {
	if r.record.Pay != nil && place.IsCurrency(r.record.Pay.Currency) {
		return r.record.Pay.Currency
	}
	for _, t := range []text{scan(r.line("salary", r.record.PayText)), r.body} {
		for _, h := range t.hits("currency") {
			if place.IsCurrency(h.Value) {
				return h.Value
			}
		}
	}
	return ""
}

// countryOfLink reads a country from a link's domain, as in seek.com.au, or from its first label, as in ca.indeed.com.
func countryOfLink(link string) string {
	parsed, err := url.Parse(link)
	if err != nil {
		return ""
	}
	labels := strings.Split(strings.ToUpper(parsed.Hostname()), ".")
	for i, label := range []string{labels[len(labels)-1], labels[0]} {
		switch {
		case i > 0 && label == "HR":
			// hr.example.com is a personnel department's.
		case label == "UK":
			return "GB"
		case len(label) == 2 && place.Currency(label) != "" && !slices.Contains(genericDomains, label):
			return label
		}
	}
	return ""
}
