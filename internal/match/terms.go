package match

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/job"
)

// terms is what a person asks of the contract: its form, its pay and a visa.
type terms struct {
	types []job.EmploymentType
	// least is the minimum pay, as a range with one end; its Min is 0 when there is none.
	least job.Pay
	rates map[string]float64
	visa  bool
}

func newTerms(p job.Profile, homeCurrency string) terms {
	t := terms{types: p.EmploymentTypes, rates: p.ExchangeRates, visa: p.NeedsSponsorship}
	if least := p.MinimumSalary; least != nil {
		t.least = job.Pay{Min: least.Amount, Max: least.Amount, Currency: cmp.Or(least.Currency, homeCurrency), Period: cmp.Or(least.Period, job.Year)}
	} else if p.MinimumSalaryBRL > 0 {
		t.least = job.Pay{Min: p.MinimumSalaryBRL, Max: p.MinimumSalaryBRL, Currency: "BRL", Period: job.Month}
	}
	return t
}

func (t *terms) matter() bool { return len(t.types) > 0 || t.least.Min > 0 || t.visa }

// termsFit is the mean over the terms that the profile sets.
func (m *Matcher) termsFit(j *job.Job, s *sheet) float64 {
	t, sum, count := &m.terms, 0.0, 0.0
	if len(t.types) > 0 {
		sum, count = sum+t.typeFit(j.Facts.EmploymentType, s), count+1
	}
	if t.least.Min > 0 {
		sum, count = sum+t.payFit(j.Facts.Pay, s), count+1
	}
	if t.visa {
		sum, count = sum+visaFit(j.Facts.Sponsorship, s), count+1
	}
	return sum / count
}

type typeName job.EmploymentType

func (t typeName) String() string { return strings.ReplaceAll(string(t), "_", "-") }

func (t *terms) typeFit(offered job.EmploymentType, s *sheet) float64 {
	switch {
	case offered == "":
		s.detail("employment type not stated")
		return unstated
	case !slices.Contains(t.types, offered):
		return s.drop(GateEmployment, "the job is %s, which your employment_types leave out", typeName(offered))
	}
	s.detail("%s", typeName(offered))
	return 1
}

// termUnknown is the fit of pay or sponsorship that the person needs and the posting leaves open.
const termUnknown = 0.5

func (t *terms) payFit(pay *job.Pay, s *sheet) float64 {
	if pay == nil {
		s.tradeoff("pay not stated")
		return termUnknown
	}
	rate := 1.0
	if pay.Currency != t.least.Currency && t.least.Currency != "" {
		rate = t.rates[pay.Currency]
	}
	low, high := pay.Yearly()
	least, _ := t.least.Yearly()
	switch low, high = low*rate, high*rate; {
	case pay.Period == "" || pay.Currency == "":
		s.tradeoff("pay of %s lacks a currency or a period to compare it by", pay)
	case rate == 0:
		s.tradeoff("pay is in %s: add it to exchange_rates to compare it with your %s", pay.Currency, &t.least)
	case high > 0 && high < least:
		return s.drop(GatePay, "pays %s, below your %s", pay, &t.least)
	case low >= least:
		s.reason("pay meets your minimum")
		return 1
	case high > 0:
		s.tradeoff("only the upper part of the pay range meets your %s", &t.least)
		return termUnknown + (1-termUnknown)*(high-least)/(high-low)
	default:
		s.tradeoff("pay starts below your %s", &t.least)
	}
	return termUnknown
}

func visaFit(sponsors *bool, s *sheet) float64 {
	switch {
	case sponsors == nil:
		s.tradeoff("says nothing of visa sponsorship")
		return termUnknown
	case !*sponsors:
		return s.drop(GateSponsorship, "the posting says that it does not sponsor visas")
	}
	s.reason("sponsors visas")
	return 1
}
