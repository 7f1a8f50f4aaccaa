package normalize

import (
	"slices"
	"strconv"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

// money is a row of wages.tsv.
type money struct {
	wage float64
	sign string
}

var moneys = sync.OnceValue(func() map[string]money {
	all := map[string]money{}
	for _, row := range table("wages.tsv") {
		wage, _ := strconv.ParseFloat(row[1], 64)
		all[row[0]] = money{wage, append(row, "")[2]}
	}
	return all
})

// A year's pay is believed between these multiples of a currency's usual wage.
const (
	leastWages = 0.02
	mostWages  = 30
)

// market is what a posting's places and language say about its money.
type market struct {
	// currencies are those of the job's countries.
	currencies []string
	spanish    bool
}

func marketOf(places []job.Place, written string) market {
	m := market{spanish: written == "Spanish"}
	for _, p := range places {
		if currency := place.Currency(p.Country); currency != "" && !slices.Contains(m.currencies, currency) {
			m.currencies = append(m.currencies, currency)
		}
	}
	return m
}

// complete fills in the currency and the period where the context leaves no doubt, and reports whether the result can be pay.
// Of the periods that the text offers, the first that the figure can be for is taken.
func (m market) complete(p job.Pay, periods []job.Period) (whole job.Pay, inferred []string, ok bool) {
	if p.Currency == "" || isSign(p.Currency) {
		if p.Currency = m.currency(p, periods); p.Currency != "" {
			inferred = append(inferred, p.Currency)
		}
	}
	for _, p.Period = range periods {
		if believable(p) {
			return p, inferred, true
		}
	}
	if p.Period = m.period(p); p.Period != "" {
		inferred = append(inferred, "per "+string(p.Period))
	}
	return p, inferred, believable(p) && (p.Period != "" || len(periods) == 0)
}

// currency settles a shared sign, or no sign at all, by the job's country.
func (m market) currency(p job.Pay, periods []job.Period) string {
	sign := p.Currency
	if sign == "" && len(m.currencies) == 1 {
		return m.currencies[0]
	}
	if sign == "dollar" && slices.Contains(m.currencies, "USD") {
		return "USD"
	}
	for _, currency := range m.currencies {
		shares := moneys()[currency].sign
		if sign != "" && shares == sign {
			return currency
		}
		// Pesos are written with $ too, but a posting in English that could mean dollars does.
		if sign == "dollar" && shares == "peso" {
			local, dollars := p, p
			local.Currency, dollars.Currency = currency, "USD"
			if len(periods) > 0 {
				local.Period, dollars.Period = periods[0], periods[0]
			}
			high, _ := dollars.Yearly()
			if believable(local) && (m.spanish || !believable(dollars) || high > 4*moneys()["USD"].wage) {
				return currency
			}
		}
	}
	return map[string]string{"dollar": "USD", "rupee": "INR", "yen": "JPY"}[sign]
}

// period tells from a figure's size what it is for; "" where it could be for several.
func (m market) period(p job.Pay) job.Period {
	wage := moneys()[p.Currency].wage
	if wage == 0 {
		return ""
	}
	// Where pay is also quoted by the week or the day, a middling figure proves nothing.
	weekly := slices.Contains([]string{"USD", "CAD", "GBP", "AUD", "NZD"}, p.Currency) && (len(m.currencies) == 0 || slices.Contains(m.currencies, p.Currency))
	switch share := max(p.Min, p.Max) / wage; {
	case share >= 0.33:
		return job.Year
	case share >= 0.02 && share <= 0.25 && !weekly, share >= 0.006 && share < 0.02 && p.Currency == "BRL":
		return job.Month
	case share >= 0.00012 && share <= 0.0018 && (weekly || p.Currency == "EUR"):
		return job.Hour
	}
	return ""
}

// believable reports whether someone could be paid so much. Without a period, it asks whether any would do.
func believable(p job.Pay) bool {
	top, wage := max(p.Min, p.Max), moneys()[p.Currency].wage
	switch {
	case wage == 0:
		return top >= 5 && top < 1e11
	case p.Period == "":
		return top*job.Hour.PerYear() >= wage*leastWages*5 && top <= wage*mostWages
	}
	yearly := top * p.Period.PerYear()
	if p.Period == job.Year {
		return yearly >= wage*leastWages*3 && yearly <= wage*mostWages
	}
	return yearly >= wage*leastWages && yearly <= wage*mostWages/2
}
