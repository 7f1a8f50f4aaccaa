package app

import (
	"cmp"
	"context"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/track"
)

// rankRequest gathers what a ranking needs to know of a person, and gives their profile's name.
func (a *App) rankRequest(ctx context.Context, ref ProfileRef) (rank.Request, string, error) {
	named, err := a.profile(ctx, ref)
	if err != nil {
		return rank.Request{}, "", err
	}
	caller := CallerOf(ctx)
	request := rank.Request{
		Profile: named.Profile, Now: a.Now(),
		HideApplications: !caller.Has(ToolsetTrack),
		HideDescriptions: !caller.Has(ToolsetJobs),
	}
	if request.Grades, err = a.Store.Grades(ctx, named.Name); err != nil {
		return request, "", err
	}
	request.Knowledge, err = a.Knowledge(ctx, named.Profile.TargetTitles)
	return request, named.Name, err
}

// shortlistRequest is rankRequest for a list of jobs to apply to. Those already applied to leave it, unless they are asked for by id.
func (a *App) shortlistRequest(ctx context.Context, in RankInput) (rank.Request, string, error) {
	request, name, err := a.rankRequest(ctx, in.ProfileRef)
	if err != nil {
		return request, "", err
	}
	if request.Gate, err = OneOf("gate", in.Gate, match.Gates); err != nil {
		return request, "", err
	}
	if in.Applied && request.HideApplications {
		return request, "", job.Errorf(job.PermissionDenied, "applications are private").
			WithHint("The owner can start the server with %s.", message.Setting("toolsets", string(ToolsetTrack)))
	}
	if !in.Applied && in.JobIDs == nil {
		request.Applied, err = a.appliedTo(ctx)
	}
	return request, name, err
}

// appliedTo gives the test of whether the person has applied to a job, or to the same title at the same employer; nil if they never applied.
func (a *App) appliedTo(ctx context.Context) (func(*job.Job) bool, error) {
	all, err := a.Store.Applications(ctx)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	index := track.NewIndex(all)
	return func(j *job.Job) bool {
		own := index.OfJob(j.N)
		found := cmp.Or(own, index.OfRole(j.Title, j.Company))
		if found == nil || found.Stage == job.StageSaved {
			return false
		}
		// A role that is posted anew after the application ended is a new chance.
		postedAnew := own == nil && found.Stage.Ended() && found.Since != "" && job.LocalDay(job.Stamp(j.PostedAt)) > found.Since
		return !postedAnew
	}, nil
}

// markApplications notes on each row the stage of the person's application, for a caller who may know of those.
func (a *App) markApplications(ctx context.Context, lists ...[]rank.Result) error {
	if !CallerOf(ctx).Has(ToolsetTrack) {
		return nil
	}
	var jobs []*job.Job
	for _, row := range slices.Concat(lists...) {
		jobs = append(jobs, row.Job)
	}
	stages, err := a.applicationsOf(ctx, jobs)
	for _, rows := range lists {
		for i := range rows {
			rows[i].Application = stages[rows[i].Job.N]
		}
	}
	return err
}
