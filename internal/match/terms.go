package match

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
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
func (m *Matcher) termsFit(j *job.Job, n *notes) float64 {
	t := &m.terms
	var sum, count float64
	if len(t.types) > 0 {
		sum += t.typeFit(j.Facts.EmploymentType, n)
		count++
	}
	if t.least.Min > 0 {
		sum += t.payFit(normalize.PayFor(&j.Facts, m.reach.homes), n)
		count++
	}
	if t.visa {
		sum += visaFit(j.Facts.Sponsorship, n)
		count++
	}
	return sum / count
}

type typeName job.EmploymentType

func (t typeName) String() string { return strings.ReplaceAll(string(t), "_", "-") }

func (t *terms) typeFit(offered job.EmploymentType, n *notes) float64 {
	switch {
	case offered == "":
		n.detail("employment type not stated")
		return likelyFit
	case !slices.Contains(t.types, offered):
		return n.drop(GateEmployment, "the job is %s, which you did not ask for", typeName(offered))
	}
	n.detail("%s", typeName(offered))
	return 1
}

// termUnknown is the fit of pay or sponsorship that the person needs and the posting leaves open.
const termUnknown = 0.5

func (t *terms) payFit(pay *job.Pay, n *notes) float64 {
	if pay == nil {
		n.tradeoff("pay not stated")
		return termUnknown
	}
	rate := 1.0
	if pay.Currency != t.least.Currency && t.least.Currency != "" {
		rate = t.rates[pay.Currency]
	}
	low, high := pay.Yearly()
	low *= rate
	high *= rate
	least, _ := t.least.Yearly()
	switch {
	case pay.Period == "" || pay.Currency == "":
		n.tradeoff("pay of %s lacks a currency or a period to compare it by", pay)
	case rate == 0:
		n.tradeoff("pay is in %s: give your profile an exchange rate to compare it with your %s", pay.Currency, &t.least)
	case high > 0 && high < least:
		return n.drop(GatePay, "pays %s, below your %s", pay, &t.least)
	case low >= least:
		n.reason("pay meets your minimum")
		return 1
	case high > 0:
		n.tradeoff("only the upper part of the pay range meets your %s", &t.least)
		return termUnknown + (1-termUnknown)*(high-least)/(high-low)
	default:
		n.tradeoff("pay starts below your %s", &t.least)
	}
	return termUnknown
}

func visaFit(sponsors *bool, n *notes) float64 {
	switch {
	case sponsors == nil:
		n.tradeoff("says nothing of visa sponsorship")
		return termUnknown
	case !*sponsors:
		return n.drop(GateSponsorship, "the posting says that it does not sponsor visas")
	}
	n.reason("sponsors visas")
	return 1
}
