// Package insight sums up a person's part of the job market (pay, employers, how long jobs stay open, and the skills that
// they lack) and what came of their applications. It is pure, and every figure comes with the size of its sample.
package insight

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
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
	// DaysOpen and DaysOld count only jobs with a posting date, and are absent without any.
	DaysOpen *Spread `json:"days_open,omitempty" jsonschema:"From posting to closing, of the dated jobs seen to close"`
	DaysOld  *Spread `json:"days_old,omitempty" jsonschema:"The age of the dated jobs that are still open"`
	// FittingJobs is the sample of MissingSkills.
	FittingJobs   int            `json:"fitting_jobs" jsonschema:"Open jobs that pass every gate"`
	MissingSkills []MissingSkill `json:"missing_skills"`
}

// Behind gives the row numbers of the jobs that were counted for an employer or a skill that the report names.
func (r *Report) Behind(company, skill string) []int64 {
	for _, employer := range r.Hiring {
		if employer.Company == company {
			return employer.Counted
		}
	}
	for _, gap := range r.MissingSkills {
		if gap.Skill == skill {
			return gap.Counted
		}
	}
	return nil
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

// Employer is a company with open jobs.
type Employer struct {
	Company string `json:"company"`
	Jobs    int    `json:"jobs"`
	// Counted are the row numbers of those jobs.
	Counted []int64 `json:"-"`
}

// Reach says how far a job in the person's line of work and place suits them.
type Reach int

// The reaches. Each includes those before it.
const (
	InMarket Reach = iota + 1
	AtLevel
	PassesGates
)

// Tally gathers jobs one at a time, and keeps only their row numbers.
type Tally struct {
	now time.Time
	// roles holds the furthest reach with which each role has been counted.
	roles             map[string]Reach
	pay, payAtLevel   *payTally
	employers         map[string]*Employer
	missing           map[string]*MissingSkill
	daysOpen, daysOld []float64
	fitting           []int64
}

// NewTally starts a report for a person. currency is the one that their exchange rates convert into.
func NewTally(p job.Profile, currency string, now time.Time) *Tally {
	return &Tally{
		now: now, roles: map[string]Reach{}, pay: newPayTally(p, currency), payAtLevel: newPayTally(p, currency),
		employers: map[string]*Employer{}, missing: map[string]*MissingSkill{},
	}
}

// Add counts a job of the person's line of work and place, open or closed. A talent pool is no vacancy, and is left out.
func (t *Tally) Add(j *job.Job, reach Reach) {
	if j.Facts.TalentPool {
		return
	}
	if !j.ClosedAt.IsZero() {
		t.daysOpen = appendDaysSincePosting(t.daysOpen, j, j.ClosedAt)
		return
	}
	role := cmp.Or(j.RoleKey, j.ID)
	counted := t.roles[role]
	t.roles[role] = max(counted, reach)
	if counted < InMarket {
		t.pay.add(&j.Facts)
		t.addEmployer(j)
		t.daysOld = appendDaysSincePosting(t.daysOld, j, t.now)
	}
	if counted < AtLevel && reach >= AtLevel {
		t.payAtLevel.add(&j.Facts)
	}
	if counted < PassesGates && reach == PassesGates {
		t.fitting = append(t.fitting, j.N)
	}
}

// appendDaysSincePosting leaves out a job without a posting date: the day on which it was first seen is none.
func appendDaysSincePosting(days []float64, j *job.Job, until time.Time) []float64 {
	const hoursADay = 24
	if j.PostedAt.IsZero() {
		return days
	}
	return append(days, max(0, until.Sub(j.Since()).Hours()/hoursADay))
}

func (t *Tally) addEmployer(j *job.Job) {
	key := duplicate.Employer(j.Company)
	if key == "" {
		return
	}
	employer := cmp.Or(t.employers[key], &Employer{Company: j.Company})
	employer.Jobs++
	employer.Counted = append(employer.Counted, j.N)
	t.employers[key] = employer
}

// Fitting gives the row numbers of the jobs that pass every gate, one a role. Each is then to be passed to AddGaps.
func (t *Tally) Fitting() []int64 { return t.fitting }

// Report sums up the jobs added so far.
func (t *Tally) Report() Report {
	r := Report{
		OpenJobs: len(t.roles), Pay: t.pay.report(), PayAtLevel: t.payAtLevel.report(), Employers: len(t.employers),
		DaysOpen: spread(t.daysOpen, 1), DaysOld: spread(t.daysOld, 1), FittingJobs: len(t.fitting),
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
		low := values[int(whole)]
		high := values[min(int(whole)+1, len(values)-1)]
		return math.Round((low+(high-low)*between)*parts) / parts
	}
	return &Spread{Sample: len(values), P10: at(0.1), P25: at(0.25), Median: at(0.5), P75: at(0.75), P90: at(0.9)}
}
