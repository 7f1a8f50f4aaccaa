package insight

import (
	"cmp"
	"math"

	"jobsift/internal/job"
)

// Pay is the spread of the middles of stated ranges, for full-time work.
type Pay struct {
	Currency string     `json:"currency"`
	Period   job.Period `json:"period"`
	Spread
	Converted int `json:"converted,omitempty" jsonschema:"How many of the sample came through exchange_rates"`
}

// payTally gathers pay in the person's own period and, where they gave a rate, their own currency.
type payTally struct {
	currency string
	period   job.Period
	rates    map[string]float64
	// amounts and converted are by currency.
	amounts   map[string][]float64
	converted map[string]int
}

func newPayTally(p job.Profile, currency string) *payTally {
	t := &payTally{currency: currency, period: job.Year, rates: p.ExchangeRates, amounts: map[string][]float64{}, converted: map[string]int{}}
	if least := p.MinimumSalary; least != nil {
		t.currency = cmp.Or(least.Currency, currency)
		t.period = cmp.Or(least.Period, job.Year)
	} else if p.MinimumSalaryBRL > 0 {
		t.currency = "BRL"
		t.period = job.Month
	}
	return t
}

func (t *payTally) add(facts *job.Facts) {
	pay := facts.Pay
	if pay == nil || pay.Currency == "" || pay.Period == "" || facts.EmploymentType == job.Internship {
		return
	}
	// A part-time month says nothing of a full-time one, but its hour does.
	if facts.EmploymentType == job.PartTime && pay.Period != job.Hour && pay.Period != job.Day {
		return
	}
	low, high := pay.Yearly()
	middle := (cmp.Or(low, high) + cmp.Or(high, low)) / 2 / t.period.PerYear()
	currency := pay.Currency
	if rate := t.rates[currency]; rate > 0 && t.currency != "" && currency != t.currency {
		middle *= rate
		currency = t.currency
		t.converted[currency]++
	}
	t.amounts[currency] = append(t.amounts[currency], middle)
}

func (t *payTally) report() []Pay {
	parts := 1.0
	if t.period == job.Hour {
		parts = 100
	}
	pay := map[string]*Pay{}
	for currency, amounts := range t.amounts {
		pay[currency] = &Pay{Currency: currency, Period: t.period, Spread: *spread(amounts, parts), Converted: t.converted[currency]}
	}
	weight := func(p *Pay) int {
		if p.Currency == t.currency {
			return math.MaxInt
		}
		return p.Sample
	}
	return leading(pay, func(a, b *Pay) int {
		return cmp.Or(cmp.Compare(weight(b), weight(a)), cmp.Compare(a.Currency, b.Currency))
	})
}
