package app

import (
	"context"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/store"
)

// MergeInput names the jobs that are one vacancy.
type MergeInput struct {
	JobIDs []string `json:"job_ids" jsonschema:"Two or more job ids"`
}

// UnmergeInput names a job that holds more than one vacancy.
type UnmergeInput struct {
	JobID    string   `json:"job_id"`
	Postings []string `json:"postings,omitempty" jsonschema:"The postings that leave together, by source or link; with none, each becomes a job"`
}

// MergedJob is a job with its postings.
type MergedJob struct {
	job.Summary
	Links []job.Link `json:"links"`
}

// MergeOutput holds the jobs as they now stand.
type MergeOutput struct {
	Jobs []MergedJob `json:"jobs"`
}

// MergeJobs overrules the search for duplicates where it missed one.
var MergeJobs = Define(Spec{
	Name: "merge_jobs", Title: "Make one job of several", Writes: true,
	Description: "Joins jobs that are one vacancy. Every id stays valid, and labels and applications are kept. unmerge_job undoes it.",
}, func(a *App, ctx context.Context, in MergeInput) (MergeOutput, error) {
	if len(in.JobIDs) < 2 {
		return MergeOutput{}, job.Errorf(job.InvalidArgument, "a merge needs two jobs or more").WithHint("Take their ids from a search or a ranking.")
	}
	n, err := ingest.Merge(ctx, a.Store, a.Now(), in.JobIDs)
	if err != nil {
		return MergeOutput{}, err
	}
	return a.mergedJobs(ctx, []int64{n})
})

// UnmergeJob overrules the search for duplicates where it joined two vacancies.
var UnmergeJob = Define(Spec{
	Name: "unmerge_job", Title: "Split a job", Writes: true,
	Description: "Splits a job's postings into separate jobs, or tells a repost apart from the earlier job. Later imports do not join them again.",
}, func(a *App, ctx context.Context, in UnmergeInput) (MergeOutput, error) {
	ns, err := ingest.Unmerge(ctx, a.Store, a.Now(), in.JobID, in.Postings)
	if err != nil {
		return MergeOutput{}, err
	}
	return a.mergedJobs(ctx, ns)
})

func (a *App) mergedJobs(ctx context.Context, ns []int64) (out MergeOutput, err error) {
	err = a.Store.Read(ctx, func(st *store.Reader) error {
		jobs, err := st.Jobs(ctx, ns)
		for i := 0; err == nil && i < len(jobs); i++ {
			var details Details
			details, err = a.details(ctx, st, jobs[i])
			out.Jobs = append(out.Jobs, MergedJob{details.Summary, details.Links})
		}
		return err
	})
	return out, err
}
