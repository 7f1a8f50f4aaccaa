package app

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/normalize/place"
	"jobsift/internal/words"
)

// Filters narrow a list of jobs. Unlike gates, they keep only jobs that are known to match.
type Filters struct {
	Place          string             `json:"place,omitempty" jsonschema:"A city (with 50 km around it), region, country or area"`
	Workplace      job.Workplace      `json:"workplace,omitempty"`
	Remote         bool               `json:"remote,omitempty" jsonschema:"Only remote jobs; with place, those open to it"`
	Seniority      job.Level          `json:"seniority,omitempty"`
	EmploymentType job.EmploymentType `json:"employment_type,omitempty"`
	Company        string             `json:"company,omitempty"`
	MinSalary      float64            `json:"min_salary,omitempty" jsonschema:"Least yearly pay that the range must reach"`
	Currency       string             `json:"currency,omitempty" jsonschema:"Only pay in this ISO 4217 currency; for min_salary, the place's or the profile's unless given"`
	Since          string             `json:"since,omitempty" jsonschema:"Posted on or after a date (2026-03-01) or within an age (7d)"`
}

// jobFilter is Filters, checked and resolved.
type jobFilter struct {
	Filters
	includeClosed bool
	places        []job.Place
	company       []string
	since, now    time.Time
}

func (f Filters) resolve(now time.Time) (s jobFilter, err error) {
	var failed [4]error
	f.Workplace, failed[0] = OneOf("workplace", f.Workplace, job.Workplaces)
	f.Seniority, failed[1] = OneOf("seniority", f.Seniority, job.Levels)
	f.EmploymentType, failed[2] = OneOf("employment_type", f.EmploymentType, job.EmploymentTypes)
	s.since, failed[3] = Since(f.Since, now)
	if err := cmp.Or(failed[:]...); err != nil {
		return s, err
	}
	if f.Remote && f.Workplace != "" && f.Workplace != job.Remote {
		return s, job.Errorf(job.InvalidArgument, "a job cannot be both remote and %s", f.Workplace).WithHint("Give one of the two.")
	} else if f.Remote {
		f.Workplace = job.Remote
	}
	f.Currency = strings.ToUpper(strings.TrimSpace(f.Currency))
	if f.Currency != "" && !place.IsCurrency(f.Currency) {
		return s, job.Errorf(job.InvalidArgument, "%q is not a currency", words.Clip(f.Currency, 20)).WithHint("Give its ISO code, such as EUR or USD.")
	}
	if f.MinSalary < 0 {
		return s, job.Errorf(job.InvalidArgument, "the least pay cannot be negative").WithHint("Give a year's pay, such as 60000.")
	}
	s.Filters = f
	s.company = words.Split(f.Company)
	s.places = place.Parse(words.Clip(f.Place, 300))
	s.now = now
	if f.Place != "" && len(s.places) == 0 {
		return s, job.Errorf(job.InvalidArgument, "%q is not a place that jobsift knows", words.Clip(f.Place, 60)).
			WithHint("Name a city with its country, a region, a country or an area such as Europe. Remote work has a filter of its own.")
	}
	return s, nil
}

// resolveFilters also gives a note on the currency that a least pay was taken to be in.
func (a *App) resolveFilters(ctx context.Context, f Filters, ref ProfileRef) (jobFilter, message.Message, error) {
	filter, err := f.resolve(a.Now())
	if err != nil {
		return filter, message.Message{}, err
	}
	note, err := a.settleCurrency(ctx, &filter, ref)
	return filter, note, err
}

// Since reads a date, or an age such as 36h, 7d, 2w or 6m, as the moment that it names. Empty gives the zero time.
func Since(text string, now time.Time) (time.Time, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if t, err := time.Parse(layout, text); err == nil {
			return t, nil
		}
	}
	const day = 24 * time.Hour
	digits := strings.TrimRight(text, "hdwmy")
	unit := map[string]time.Duration{"h": time.Hour, "d": day, "": day, "w": 7 * day, "m": 30 * day, "y": 365 * day}[text[len(digits):]]
	if n, err := strconv.Atoi(digits); err == nil && n >= 0 && unit > 0 && time.Duration(n) <= 100*365*day/unit {
		return now.Add(-time.Duration(n) * unit), nil
	}
	return time.Time{}, job.Errorf(job.InvalidArgument, "%q is neither a date nor an age", words.Clip(text, 40)).WithHint("Write 2026-03-01, or 36h, 7d, 2w, 6m or 1y.")
}

// query finds in the gate index at least the jobs that the jobFilter keeps.
func (s *jobFilter) query() string {
	queries := []string{match.PlaceQuery(s.places, match.DefaultRadiusKm)}
	for _, fact := range []string{string(s.Workplace), string(s.Seniority), string(s.EmploymentType)} {
		if fact != "" {
			queries = append(queries, match.FactQuery(fact))
		}
	}
	if s.includeClosed {
		return "(" + match.AllOf(queries...) + ") OR " + match.ClosedJobs
	}
	return match.AllOf(queries...)
}

func (s *jobFilter) keeps(j *job.Job) bool {
	f := &j.Facts
	return (s.includeClosed || j.ClosedAt.IsZero() && !j.Expired(s.now)) &&
		(s.Workplace == "" || f.Workplace == s.Workplace) &&
		(s.Seniority == "" || f.Seniority == s.Seniority) &&
		(s.EmploymentType == "" || f.EmploymentType == s.EmploymentType) &&
		(s.Company == "" || words.HasPhrase(words.Split(j.Company), s.company)) &&
		!j.PostedAt.Before(s.since) && s.keepsPay(f.Pay) && s.keepsPlace(f.Places)
}

func (s *jobFilter) keepsPay(pay *job.Pay) bool {
	if pay == nil {
		return s.MinSalary == 0 && s.Currency == ""
	}
	return max(pay.Yearly()) >= s.MinSalary && (s.Currency == "" || strings.EqualFold(pay.Currency, s.Currency))
}

func (s *jobFilter) keepsPlace(places []job.Place) bool {
	return len(s.places) == 0 || slices.ContainsFunc(places, func(p job.Place) bool {
		return slices.ContainsFunc(s.places, func(wanted job.Place) bool { return match.Near(p, wanted, s.Workplace == job.Remote) })
	})
}
