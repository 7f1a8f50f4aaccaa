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
}

// InsightsOutput describes a person's market.
type InsightsOutput struct {
	Profile string `json:"profile,omitempty"`
	insight.Report
	Hint message.Message `json:"hint,omitzero"`
}

// GetInsights sums up the stored jobs in a person's line of work and place.
var GetInsights = Define(Spec{
	Name: "get_insights", Title: "Describe a person's job market", Toolsets: []Toolset{ToolsetJobs},
	Description: "For a profile's line of work and place: pay percentiles by currency, who is hiring, how long such jobs stay open, and which " +
		"missing skills the jobs that otherwise fit ask for. It describes the stored jobs, not the whole market: always tell the person the sample sizes.",
}, func(a *App, ctx context.Context, in InsightsInput) (out InsightsOutput, err error) {
	request, name, err := a.rankRequest(ctx, in.ProfileRef)
	if err != nil {
		return out, err
	}
	tally := insight.NewTally(request.Profile, homeCurrency(request.Profile), request.Now)
	err = a.Store.Read(ctx, func(st *store.Reader) error {
		lastN, _, err := st.Extent(ctx)
		if err != nil || lastN == 0 {
			out.Hint = emptyStoreHint()
			return err
		}
		return survey(ctx, st, request, tally)
	})
	if out.Profile, out.Report = name, tally.Report(); out.OpenJobs == 0 && out.Hint.IsZero() {
		out.Hint = message.New("No open job is in this line of work and place. Widen the profile, or add sources with %s.", message.Do("add_source"))
	}
	return out, err
})

// surveyedWork is the least similarity that counts as a person's line of work. The gate is set for recall,
// and would let the pay of neighbouring professions into the percentiles.
const surveyedWork = 0.7

// survey passes the jobs in a person's line of work and place to the tally. Their minimum pay must not gate these, or it would cut the percentiles.
func survey(ctx context.Context, st *store.Reader, request rank.Request, tally *insight.Tally) error {
	p := request.Profile
	whole, err := rank.NewMatcher(ctx, st, request)
	if err != nil {
		return err
	}
	setting := match.Setting{Now: request.Now, Knowledge: request.Knowledge}
	wide := job.Profile{TargetTitles: p.TargetTitles, Skills: p.Skills, Locations: p.Locations, RadiusKm: p.RadiusKm, RemoteRequired: p.RemoteRequired}
	market, level := match.New(wide, setting), match.New(job.Profile{Seniority: p.Seniority, YearsExperience: p.YearsExperience}, setting)
	var ns []int64
	for _, band := range append(market.Bands(true), match.Band{Query: match.ClosedJobs}) {
		found, err := st.Gated(ctx, band.Query)
		if err != nil {
			return err
		}
		ns = append(ns, found...)
	}
	slices.Sort(ns)
	return st.Cards(ctx, slices.Compact(ns), func(j *job.Job) {
		open := *j
		open.ClosedAt = time.Time{}
		if _, gate := market.Ceiling(&open); gate != "" || slices.ContainsFunc(market.Judge(&open, match.Text{}).Factors, isOtherWork) {
			return
		}
		fit := insight.InMarket
		if _, gate := whole.Ceiling(&open); gate == "" {
			fit = insight.PassesGates
		} else if _, gate := level.Ceiling(&open); gate == "" {
			fit = insight.AtLevel
		}
		tally.Add(j, fit)
	})
}

func isOtherWork(f match.Factor) bool {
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
