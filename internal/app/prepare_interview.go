package app

import (
	"context"
	"math"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/kit"
	"jobsift/internal/match"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// PrepareInput names a job, and the person who is to be interviewed for it.
type PrepareInput struct {
	JobID string `json:"job_id"`
	ProfileRef
}

// PrepareInterview gives likely questions with the person's own stories, and what to know and ask before an interview.
var PrepareInterview = Define(Spec{
	Name: "prepare_interview", Title: "Prepare for an interview",
	Description: "For one job: likely questions, each with the line of the resume to answer from; how to speak of each gap; " +
		"questions to ask; its pay beside that of stored jobs; the employer's other jobs. Add nothing that the resume does not say.",
}, (*App).prepareInterview)

func (a *App) prepareInterview(ctx context.Context, in PrepareInput) (out kit.Preparation, err error) {
	named, err := a.profile(ctx, in.ProfileRef)
	if err != nil {
		return out, err
	}
	j, err := a.Store.Job(ctx, in.JobID)
	if err != nil {
		return out, err
	}
	interview := kit.Interview{Title: j.Title, Company: j.Company, Career: named.Profile.Career}
	if interview.Requirements, err = a.Store.Requirements(ctx, j.N); err != nil {
		return out, err
	}
	interview.Fit = match.NewPerson(named.Profile, a.Now()).Fit(interview.Requirements)
	out = kit.Preparation{
		Job: j.Summary(a.Now()), Verdict: interview.Fit.Verdict,
		Questions: interview.ForCandidate(), Gaps: interview.Gaps(), ToAsk: interview.QuestionsToAsk(j, named.Profile),
	}
	market, err := a.insights(ctx, InsightsInput{ProfileRef: ProfileRef{Profile: marketOf(j, named.Profile)}})
	if err != nil && !job.HasCode(err, job.InvalidArgument) { // a title or place that no profile may hold has no market
		return out, err
	}
	out.Pay = kit.ComparePay(j.Facts.Pay, market.Report)
	out.OtherJobs, out.OtherJobCount, err = otherJobs(ctx, &a.Store.Reader, j)
	return out, err
}

// marketOf is the profile of someone who wants just this job: its work, level and place. A job that names no place takes the person's.
func marketOf(j *job.Job, person job.Profile) *job.Profile {
	market := &job.Profile{TargetTitles: []string{j.Title}, Seniority: j.Facts.Seniority, Locations: person.Locations}
	if len(j.Facts.Places) > 0 {
		market.Locations = nil
	}
	for _, place := range j.Facts.Places {
		market.Locations = append(market.Locations, place.String())
	}
	market.RemoteRequired = j.Facts.Workplace == job.Remote
	return market
}

// otherJobs gives the latest few of an employer's other open jobs, and counts them all. The copies of a role count once.
func otherJobs(ctx context.Context, st *store.Reader, j *job.Job) (latest []kit.OtherJob, count int, err error) {
	const most = 8
	if words.Key(j.Company) == "" {
		return nil, 0, nil
	}
	ns, err := st.Search([]store.Term{{Spellings: []string{j.Company}}}, store.InMetadata, 0).First(ctx, math.MaxInt)
	if err != nil {
		return nil, 0, err
	}
	jobs, err := st.Jobs(ctx, ns)
	slices.SortStableFunc(jobs, func(a, b *job.Job) int { return b.Since().Compare(a.Since()) })
	seen := map[string]bool{j.RoleKey: true}
	for _, other := range jobs {
		if words.Key(other.Company) != words.Key(j.Company) || !other.ClosedAt.IsZero() || other.Facts.TalentPool || seen[other.RoleKey] {
			continue
		}
		seen[other.RoleKey] = true
		count++
		if len(latest) < most {
			latest = append(latest, kit.OtherJob{ID: other.ID, Title: other.Title, Location: other.Location})
		}
	}
	return latest, count, err
}
