package app

import (
	"context"
	"slices"
	"time"

	"jobsift/internal/insight"
	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/normalize/place"
	"jobsift/internal/rank"
	"jobsift/internal/store"
)

// InsightsInput names the person whose market is wanted.
type InsightsInput struct {
	ProfileRef
	// Employer or Skill asks for the jobs that were counted for that row of the report.
	Employer string `json:"-"`
	Skill    string `json:"-"`
}

// InsightsOutput describes a person's market.
type InsightsOutput struct {
	Profile string `json:"profile,omitempty"`
	insight.Report
	Applications *insight.Outcomes `json:"applications,omitempty" jsonschema:"What came of the applications; needs the toolset track"`
	// Counted are the jobs that the input's Employer or Skill asked for.
	Counted []job.Summary   `json:"-"`
	Hint    message.Message `json:"hint,omitzero"`
}

// GetInsights sums up the stored jobs in a person's line of work and place.
var GetInsights = Define(Spec{
	Name: "get_insights", Title: "Describe a person's job market", Toolsets: []Toolset{ToolsetJobs},
	Description: "For a profile's line of work and place: pay percentiles by currency, who is hiring, how long such jobs stay open, and " +
		"which missing skills the jobs that otherwise fit ask for. It describes the stored jobs, not the whole market: always tell the " +
		"person the sample sizes.",
}, (*App).insights)

func (a *App) insights(ctx context.Context, in InsightsInput) (out InsightsOutput, err error) {
	request, name, err := a.rankRequest(ctx, in.ProfileRef)
	if err != nil {
		return out, err
	}
	out.Profile = name
	err = a.Store.Read(ctx, func(st *store.Reader) error {
		matcher, err := rank.NewMatcher(ctx, st, request)
		if err != nil {
			return err
		}
		if out.Report, err = survey(ctx, st, request, matcher); err != nil {
			return err
		}
		if CallerOf(ctx).Has(ToolsetTrack) {
			if out.Applications, err = outcomes(ctx, st, matcher); err != nil {
				return err
			}
		}
		jobs, err := st.Jobs(ctx, out.Behind(in.Employer, in.Skill))
		if err != nil {
			return err
		}
		for _, j := range jobs {
			out.Counted = append(out.Counted, j.Summary(request.Now))
		}
		lastN, _, err := st.Extent(ctx)
		switch {
		case lastN == 0:
			out.Hint = emptyStoreHint()
		case out.OpenJobs == 0:
			out.Hint = message.New("No open job is in this line of work and place. Widen the profile, or add sources with %s.",
				message.Do("add_source"))
		}
		return err
	})
	return out, err
}

const (
	// surveyedWork is the least similarity that counts as a person's line of work. The gate is set for recall,
	// and would let the pay of neighbouring professions into the percentiles.
	surveyedWork = 0.7
	// gapBatch is how many jobs' requirements are held in memory at once.
	gapBatch = 500
)

// survey counts the jobs in a person's line of work and place. Their minimum pay must not gate these, or it would cut the
// percentiles.
func survey(ctx context.Context, st *store.Reader, request rank.Request, whole *match.Matcher) (insight.Report, error) {
	p := request.Profile
	setting := match.Setting{Now: request.Now, Knowledge: request.Knowledge}
	market := match.New(job.Profile{
		TargetTitles: p.TargetTitles, Skills: p.Skills, Locations: p.Locations, RadiusKm: p.Radius(), RemoteRequired: p.RemoteRequired,
	}, setting)
	level := match.New(job.Profile{Seniority: p.Seniority, YearsExperience: p.YearsExperience}, setting)
	var ns []int64
	for _, band := range append(market.Bands(true), match.Band{Query: match.ClosedJobs}) {
		found, err := st.Gated(ctx, band.Query)
		if err != nil {
			return insight.Report{}, err
		}
		ns = append(ns, found...)
	}
	slices.Sort(ns)
	tally := insight.NewTally(p, homeCurrency(p), request.Now)
	err := st.Cards(ctx, slices.Compact(ns), func(j *job.Job) {
		open := *j
		open.ClosedAt = time.Time{}
		switch {
		case !passes(market, &open) || slices.ContainsFunc(market.Judge(&open, match.Text{}).Factors, isOtherWork):
		case passes(whole, &open):
			tally.Add(j, insight.PassesGates)
		case passes(level, &open):
			tally.Add(j, insight.AtLevel)
		default:
			tally.Add(j, insight.InMarket)
		}
	})
	if err == nil {
		err = countGaps(ctx, st, whole.Person(), tally)
	}
	return tally.Report(), err
}

func passes(m *match.Matcher, j *job.Job) bool {
	_, gate := m.Ceiling(j)
	return gate == ""
}

func countGaps(ctx context.Context, st *store.Reader, person *match.Person, tally *insight.Tally) error {
	for batch := range slices.Chunk(tally.Fitting(), gapBatch) {
		requirements, err := st.RequirementsOf(ctx, batch)
		if err != nil {
			return err
		}
		for _, n := range batch {
			tally.AddGaps(n, requirements[n], person.Fit(requirements[n]).Requirements)
		}
	}
	return nil
}

func isOtherWork(f job.Factor) bool {
	return f.Name == string(match.GateLineOfWork) && f.Points < surveyedWork*f.Max
}

// homeCurrency is the money of the first country among a person's locations.
func homeCurrency(p job.Profile) string {
	for _, location := range p.Locations {
		for _, home := range place.Parse(location) {
			if home.Country != "" {
				return place.Currency(home.Country)
			}
		}
	}
	return ""
}
