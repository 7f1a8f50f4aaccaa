package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/rank"
)

// enoughFits is the fewest jobs past the gates at which the sources are taken to cover a person.
const enoughFits = 10

// InitInput starts from the stored profile, or from the one named.
type InitInput struct {
	ProfileName string `json:"profile_name,omitempty"`
	Endpoint    string `json:"endpoint,omitempty" jsonschema:"A scheme and host that replace those of the sources"`
	Limit       int    `json:"limit,omitempty"`
}

// InitOutput is each step's result. Without a profile there is no ranking.
type InitOutput struct {
	Added    []AddedSource   `json:"added"`
	Sync     SyncOutput      `json:"sync"`
	Ranking  *RankOutput     `json:"ranking,omitempty"`
	Coverage *Coverage       `json:"coverage,omitempty"`
	Hint     message.Message `json:"hint,omitzero"`
}

// Init goes from a stored profile to a first shortlist: AddDefaultSources, Sync, RankJobs and CheckCoverage in one call.
var Init = Define(Spec{
	Name: "init", Title: "Get a first shortlist", Description: "Adds the sources that suit the profile, syncs them and ranks.", Writes: true, OpenWorld: true, Long: true,
}, func(a *App, ctx context.Context, in InitInput) (out InitOutput, err error) {
	ranked := RankInput{ProfileRef: ProfileRef{ProfileName: in.ProfileName}, Page: Page{Limit: in.Limit}}
	named, err := a.profile(ctx, ranked.ProfileRef)
	unknown := job.HasCode(err, job.NotFound) && in.ProfileName == ""
	if err != nil && !unknown {
		return out, err
	}
	added, err := a.addDefaultSources(ctx, in.Endpoint)
	out.Added = added.Sources
	if err != nil {
		return out, err
	}
	CallerOf(ctx).Report.Send(job.Progress{Kind: "step", Message: "reading the sources, at the pace that each asks for"})
	if out.Sync, err = a.sync(ctx, SyncInput{Endpoint: in.Endpoint}); err != nil {
		return out, err
	}
	if unknown {
		out.Hint = message.New("There is no profile to rank for yet. Store a resume or a profile with %s.", message.Do("save_profile"))
		return out, nil
	}
	ranking, err := a.rank(ctx, ranked, 0, nil)
	if err != nil {
		return out, err
	}
	// The coverage says what to do about a short list, and knows more of the cause.
	ranking.Hint = message.Message{}
	out.Ranking = &ranking
	out.Coverage = new(a.coverageOf(named.Profile, ranking.Funnel))
	out.Hint = message.New("From now on, use %s and then %s to see what has arrived. Find employers' own boards with %s.",
		message.Do("sync_sources"), message.Do("rank_jobs").With("new", ""), message.Do("discover_sources"))
	missing, err := a.missingKinds(ctx, []job.Profile{named.Profile})
	out.Hint = message.Join(" ", out.Hint, unofficialOffer(missing))
	return out, err
})

// Coverage says whether the store holds enough jobs for a person, and if not, why and what to do.
type Coverage struct {
	Fitting int  `json:"fitting" jsonschema:"Open jobs that pass every gate"`
	Enough  bool `json:"enough"`
	// Missing is what the sources lack: occupation, place, or nothing when the profile's other wishes are the cause.
	Missing string            `json:"missing,omitempty" jsonschema:"occupation or place"`
	Finding string            `json:"finding,omitempty"`
	Advice  []message.Message `json:"advice"`
}

// CheckCoverage tells why few jobs fit a profile.
var CheckCoverage = Define(Spec{
	Name: "check_coverage", Title: "Check that the sources suit a person", Toolsets: []Toolset{ToolsetSetup},
	Description: "Tells whether enough stored jobs fit a stored profile. If not, says whether the sources miss its occupation or its place, and which sources to add.",
}, func(a *App, ctx context.Context, in ProfileName) (Coverage, error) {
	request, _, err := a.rankRequest(ctx, ProfileRef{ProfileName: in.Name})
	if err != nil {
		return Coverage{}, err
	}
	request.Top = 1
	ranking, err := rank.Deterministic(ctx, &a.Store.Reader, request)
	if err != nil {
		return Coverage{}, err
	}
	return a.coverageOf(request.Profile, ranking.Funnel), nil
})

func (a *App) coverageOf(p job.Profile, funnel rank.Funnel) Coverage {
	c := Coverage{Fitting: funnel.Passed, Enough: funnel.Passed >= enoughFits}
	if c.Enough {
		return c
	}
	left := func(gate match.Gate) int {
		if i := slices.IndexFunc(funnel.Gates, func(step rank.GateCount) bool { return step.Gate == gate }); i >= 0 {
			return funnel.Gates[i].Left
		}
		return funnel.Total
	}
	work := cmp.Or(strings.Join(p.TargetTitles[:min(len(p.TargetTitles), 2)], ", "), "this line of work")
	switch inField, inPlace := left(match.GateLineOfWork), left(match.GatePlace); {
	case inField < enoughFits:
		c.Missing = "occupation"
		c.Finding = fmt.Sprintf("Few jobs fit, because the sources miss this occupation (%s): only %d of their %d jobs come near it.", work, inField, funnel.Total)
	case inPlace < enoughFits:
		c.Missing = "place"
		c.Finding = fmt.Sprintf("Few jobs fit, because the sources miss this place (%s): it suits %d of their %d jobs in this line of work.",
			cmp.Or(strings.Join(p.Locations, "; "), "remote"), inPlace, inField)
	default:
		c.Finding = fmt.Sprintf("The sources hold %d jobs in this line of work and place; the profile's other wishes leave %d.", inPlace, funnel.Passed)
		c.Advice = []message.Message{message.New("See the near misses, and the wish that dropped each, with %s.", message.Do("rank_jobs").With("dropped", ""))}
		return c
	}
	c.Advice = []message.Message{
		message.New("Add the employers you would work for with %s. Hospitals, shops and factories often use Workday, SmartRecruiters or BambooHR.",
			message.Do("add_source")),
		message.New("Add a local or trade site's RSS feed with %s, or read an export with %s.", message.Do("add_sources"), message.Do("import")),
	}
	c.Advice = slices.Insert(c.Advice, 1, a.keyAdvice(p)...)
	return c
}
