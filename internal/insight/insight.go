// Package insight sums up a person's corner of the job market: pay, employers, how long jobs stay open, and the skills that they lack.
// It is pure, and every figure comes with the size of its sample.
package insight

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
	"jobsift/internal/normalize/skill"
)

// listed is how many employers, skills and currencies a report names.
const listed = 10

// Report is what the jobs in a person's line of work and place show.
type Report struct {
	OpenJobs int `json:"open_jobs" jsonschema:"Open jobs in the person's line of work and place, an employer's copies of a role counted once"`
	// Pay has one entry a currency: the person's own, then the largest sample first.
	Pay        []Pay      `json:"pay"`
	PayAtLevel []Pay      `json:"pay_at_level" jsonschema:"The same for the jobs that the person's level does not rule out; empty if that is all of them"`
	Employers  int        `json:"employers"`
	Hiring     []Employer `json:"hiring"`
	// DaysOpen is absent until a job has been seen to close.
	DaysOpen *Spread `json:"days_open,omitempty" jsonschema:"From posting to closing, of the jobs seen to close"`
	DaysOld  *Spread `json:"days_old,omitempty" jsonschema:"The age of the jobs that are still open"`
	// FittingJobs is the sample of MissingSkills.
	FittingJobs   int            `json:"fitting_jobs" jsonschema:"Open jobs that pass every gate"`
	MissingSkills []MissingSkill `json:"missing_skills"`
}

// Spread gives the percentiles of a sample.
type Spread struct {
	Sample int     `json:"sample"`
	P10    float64 `json:"p10"`
	P25    float64 `json:"p25"`
	Median float64 `json:"median"`
	P75    float64 `json:"p75"`
	P90    float64 `json:"p90"`
}

// Pay is the spread of the middles of stated ranges, for full-time work.
type Pay struct {
	Currency string     `json:"currency"`
	Period   job.Period `json:"period"`
	Spread
	Converted int `json:"converted,omitempty" jsonschema:"How many of the sample came through exchange_rates"`
}

// Employer is a company with open jobs.
type Employer struct {
	Company string `json:"company"`
	Jobs    int    `json:"jobs"`
}

// MissingSkill is one that fitting jobs ask for and the profile lacks.
type MissingSkill struct {
	Skill    string `json:"skill"`
	Jobs     int    `json:"jobs"`
	Required int    `json:"required" jsonschema:"Jobs that say it is required"`
	OnlyGap  int    `json:"only_gap" jsonschema:"Jobs that ask for nothing else that the person lacks"`
}

// Fit says how far a job in the person's line of work and place suits them.
type Fit int

// The fits. Each includes those before it.
const (
	InMarket Fit = iota
	AtLevel
	PassesGates
)

// Tally gathers jobs one at a time, and keeps none of them.
type Tally struct {
	now      time.Time
	currency string
	period   job.Period
	rates    map[string]float64
	held     map[string]bool

	// roles holds the best fit with which each role has been counted.
	roles             map[string]Fit
	pay               [AtLevel + 1]map[string]*amounts
	employers         map[string]*Employer
	missing           map[string]*MissingSkill
	daysOpen, daysOld []float64
	fitting           int
}

type amounts struct {
	values    []float64
	converted int
}

// NewTally starts a report for a person. currency is the one that their exchange_rates convert into.
func NewTally(p job.Profile, currency string, now time.Time) *Tally {
	t := &Tally{
		now: now, currency: currency, period: job.Year, rates: p.ExchangeRates, held: map[string]bool{}, roles: map[string]Fit{},
		pay: [...]map[string]*amounts{{}, {}}, employers: map[string]*Employer{}, missing: map[string]*MissingSkill{},
	}
	if least := p.MinimumSalary; least != nil {
		t.currency, t.period = cmp.Or(least.Currency, currency), cmp.Or(least.Period, job.Year)
	} else if p.MinimumSalaryBRL > 0 {
		t.currency, t.period = "BRL", job.Month
	}
	for _, entry := range slices.Concat(p.Skills, p.Credentials, p.Languages, p.TargetTitles) {
		for _, name := range skill.Resolve(entry) {
			for _, held := range append([]string{name}, skill.Implied(name)...) {
				t.held[held] = true
			}
		}
	}
	return t
}

// Add counts a job of the person's line of work and place, open or closed. A talent pool is no vacancy, and is left out.
func (t *Tally) Add(j *job.Job, fit Fit) {
	const day = 24
	if j.Facts.TalentPool {
		return
	}
	if !j.ClosedAt.IsZero() {
		t.daysOpen = append(t.daysOpen, max(0, j.ClosedAt.Sub(j.Since()).Hours()/day))
		return
	}
	role := cmp.Or(j.RoleKey, j.ID)
	counted, seen := t.roles[role]
	if !seen {
		counted = InMarket - 1
	}
	for step := counted + 1; step <= fit; step++ {
		if t.roles[role] = step; step == PassesGates {
			t.addGaps(j)
		} else {
			t.addPay(t.pay[step], &j.Facts)
		}
	}
	if seen {
		return
	}
	t.daysOld = append(t.daysOld, max(0, t.now.Sub(j.Since()).Hours()/day))
	if key := duplicate.Employer(j.Company); key != "" {
		t.employers[key] = cmp.Or(t.employers[key], &Employer{Company: j.Company})
		t.employers[key].Jobs++
	}
}

func (t *Tally) addPay(into map[string]*amounts, facts *job.Facts) {
	pay := facts.Pay
	// A part-time month says nothing of a full-time one, but its hour does.
	if pay == nil || pay.Currency == "" || pay.Period == "" || facts.EmploymentType == job.Internship ||
		facts.EmploymentType == job.PartTime && pay.Period != job.Hour && pay.Period != job.Day {
		return
	}
	low, high := pay.Yearly()
	middle, currency, converted := (cmp.Or(low, high)+cmp.Or(high, low))/2/t.period.PerYear(), pay.Currency, 0
	if rate := t.rates[currency]; rate > 0 && t.currency != "" && currency != t.currency {
		middle, currency, converted = middle*rate, t.currency, 1
	}
	sample := cmp.Or(into[currency], &amounts{})
	sample.values, sample.converted, into[currency] = append(sample.values, middle), sample.converted+converted, sample
}

func (t *Tally) addGaps(j *job.Job) {
	t.fitting++
	gaps := slices.DeleteFunc(slices.Clone(j.Facts.Skills), func(s job.Skill) bool { return t.held[s.Name] || skill.Soft(s.Name) })
	for _, gap := range gaps {
		missing := cmp.Or(t.missing[gap.Name], &MissingSkill{Skill: gap.Name})
		t.missing[gap.Name] = missing
		if missing.Jobs++; gap.Need == job.Required {
			missing.Required++
		}
		if len(gaps) == 1 {
			missing.OnlyGap++
		}
	}
}

// Report sums up the jobs added so far.
func (t *Tally) Report() Report {
	r := Report{
		OpenJobs: len(t.roles), Pay: t.payReport(t.pay[InMarket]), PayAtLevel: t.payReport(t.pay[AtLevel]), Employers: len(t.employers),
		DaysOpen: spread(t.daysOpen, 1), DaysOld: spread(t.daysOld, 1), FittingJobs: t.fitting,
	}
	if slices.Equal(r.Pay, r.PayAtLevel) {
		r.PayAtLevel = nil
	}
	r.Hiring = leading(t.employers, func(a, b *Employer) int { return cmp.Or(b.Jobs-a.Jobs, cmp.Compare(a.Company, b.Company)) })
	r.MissingSkills = leading(t.missing, func(a, b *MissingSkill) int {
		return cmp.Or(b.Jobs-a.Jobs, b.Required-a.Required, cmp.Compare(a.Skill, b.Skill))
	})
	return r
}

func (t *Tally) payReport(byCurrency map[string]*amounts) []Pay {
	parts := 1.0
	if t.period == job.Hour {
		parts = 100
	}
	pay := map[string]*Pay{}
	for currency, sample := range byCurrency {
		pay[currency] = &Pay{Currency: currency, Period: t.period, Spread: *spread(sample.values, parts), Converted: sample.converted}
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

func leading[T any](all map[string]*T, order func(a, b *T) int) (first []T) {
	for _, item := range slices.SortedFunc(maps.Values(all), order)[:min(len(all), listed)] {
		first = append(first, *item)
	}
	return first
}

// spread interpolates percentiles between neighbours, and rounds them to so many parts of one. It is nil for no values.
func spread(values []float64, parts float64) *Spread {
	if len(values) == 0 {
		return nil
	}
	slices.Sort(values)
	at := func(share float64) float64 {
		whole, between := math.Modf(share * float64(len(values)-1))
		low, high := values[int(whole)], values[min(int(whole)+1, len(values)-1)]
		return math.Round((low+(high-low)*between)*parts) / parts
	}
	return &Spread{Sample: len(values), P10: at(0.1), P25: at(0.25), Median: at(0.5), P75: at(0.75), P90: at(0.9)}
}
