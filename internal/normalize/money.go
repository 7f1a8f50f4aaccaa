package normalize

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/place"
)

// money is a row of wages.tsv.
type money struct {
	wage  float64
	signs []string
}

var moneys = sync.OnceValue(func() map[string]money {
	all := map[string]money{}
	for _, row := range table("wages.tsv") {
		wage, _ := strconv.ParseFloat(row[1], 64)
		all[row[0]] = money{wage, strings.Fields(strings.Join(row[2:], " "))}
	}
	return all
})

// A year's pay is believed between these multiples of a currency's usual wage, and is usual between the inner two.
const (
	leastWages      = 0.02
	leastUsualWages = 0.12
	mostUsualWages  = 6
	mostWages       = 30
)

// market is what a posting's places and language say about its money.
type market struct {
	// currencies are those of the job's countries.
	currencies []string
	language   language.Code
}

func marketOf(places []job.Place, written language.Code) market {
	m := market{language: written}
	for _, p := range places {
		if currency := place.Currency(p.Country); currency != "" && !slices.Contains(m.currencies, currency) {
			m.currencies = append(m.currencies, currency)
		}
	}
	return m
}

// complete fills in the currency and the period where the context leaves no doubt, and reports whether the result can be pay.
// A stated period stands. One nearby counts if it makes the pay a usual one, or if the figure's size suggests no other.
func (m market) complete(p job.Pay, said periods) (whole job.Pay, inferred []string, ok bool) {
	if p.Currency == "" || isSign(p.Currency) {
		p.Currency = m.currency(p, said)
		if p.Currency != "" {
			inferred = append(inferred, p.Currency)
		}
	}
	if said.stated != "" {
		p.Period = said.stated
		return p, inferred, believable(p)
	}
	bySize := m.period(p)
	for _, period := range said.nearby {
		p.Period = period
		if usual(p) || believable(p) && (bySize == "" || bySize == period || period == said.label && wages(p) > 1) {
			return p, inferred, true
		}
	}
	p.Period = bySize
	if bySize != "" {
		inferred = append(inferred, "per "+string(bySize))
	}
	return p, inferred, believable(p) && (bySize != "" || len(said.nearby) == 0)
}

// currency settles a shared sign, or no sign at all, by the job's country.
func (m market) currency(p job.Pay, said periods) string {
	sign := p.Currency
	if sign == "" && len(m.currencies) == 1 {
		return m.currencies[0]
	}
	if sign == "dollar" && slices.Contains(m.currencies, "USD") {
		return "USD"
	}
	for _, currency := range m.currencies {
		signs := moneys()[currency].signs
		if slices.Contains(signs, sign) {
			return currency
		}
		if sign == "dollar" && slices.Contains(signs, "peso") && len(m.currencies) == 1 {
			return m.pesosOrDollars(p, currency, said)
		}
	}
	return map[string]string{"dollar": "USD", "rupee": "INR", "yen": "JPY", "yuan": "CNY"}[sign]
}

// pesosOrDollars settles a $ in a country that writes its pesos so: they are pesos unless too few to live on.
// A yearly sum in English that would do as either stays without a currency.
func (m market) pesosOrDollars(p job.Pay, pesos string, said periods) string {
	p.Currency = pesos
	p.Period = append(said.nearby, job.Month)[0]
	if said.stated != "" {
		p.Period = said.stated
	}
	dollars := job.Pay{Min: p.Min, Max: p.Max, Currency: "USD", Period: job.Year}
	switch {
	case m.language == "es" && believable(p):
		return pesos
	case wages(p) < leastUsualWages:
		return "USD"
	case usual(dollars) && (p.Period == job.Year || !said.known() && wages(dollars) > 1):
		return ""
	}
	return pesos
}

// period tells from a figure's size what it is for; "" where it could be for several.
func (m market) period(p job.Pay) job.Period {
	wage := moneys()[p.Currency].wage
	if wage == 0 {
		return ""
	}
	// Where pay is also quoted by the week or the day, a middling figure proves nothing.
	weekly := slices.Contains([]string{"USD", "CAD", "GBP", "AUD", "NZD"}, p.Currency) &&
		(len(m.currencies) == 0 || slices.Contains(m.currencies, p.Currency))
	switch share := max(p.Min, p.Max) / wage; {
	case share >= 0.33:
		return job.Year
	case share >= 0.02 && share <= 0.25 && !weekly, share >= 0.006 && share < 0.02 && (p.Currency == "BRL" || p.Currency == "PEN"):
		return job.Month
	case share >= 0.00012 && share <= 0.0018 && (weekly || p.Currency == "EUR"):
		return job.Hour
	}
	return ""
}

// wages is a year of the pay's upper end, as a multiple of its currency's usual wage; 0 when that is not known.
func wages(p job.Pay) float64 {
	wage := moneys()[p.Currency].wage
	if wage == 0 {
		return 0
	}
	return max(p.Min, p.Max) * p.Period.PerYear() / wage
}

func usual(p job.Pay) bool { return wages(p) >= leastUsualWages && wages(p) <= mostUsualWages }

// believable reports whether someone could be paid so much. Without a period, it asks whether any would do.
func believable(p job.Pay) bool {
	top := max(p.Min, p.Max)
	wage := moneys()[p.Currency].wage
	switch {
	case wage == 0:
		return top >= 5 && top < 1e11
	case p.Period == "":
		return top*job.Hour.PerYear() >= wage*leastWages*5 && top <= wage*mostWages
	case p.Period == job.Year:
		return wages(p) >= leastWages*3 && wages(p) <= mostWages
	}
	return wages(p) >= leastWages && wages(p) <= mostWages/2
}
