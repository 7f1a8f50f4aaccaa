package app

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store"
	"jobsift/internal/track"
)

const (
	// pruneBatch is how many jobs one transaction removes.
	pruneBatch = 500
	// pruneExamples is how many of the jobs a result names.
	pruneExamples = 20
)

// PruneInput says which closed jobs to remove.
type PruneInput struct {
	OlderThan string `json:"older_than,omitempty" jsonschema:"Closed before this date, or longer ago than this age; 180d unless given"`
	Runs      bool   `json:"runs,omitempty" jsonschema:"Also remove the recorded runs of that age"`
	DryRun    bool   `json:"dry_run,omitempty"`
	Compact   bool   `json:"compact,omitempty" jsonschema:"Then shrink the file"`
	Counted   string `json:"counted,omitempty" jsonschema:"From a dry run: remove nothing unless the jobs are the same as then"`
}

// Pruned says what was removed, or would be.
type Pruned struct {
	Removed int  `json:"removed"`
	Kept    int  `json:"kept" jsonschema:"As old, but labelled or tracked"`
	Runs    int  `json:"runs_removed"`
	DryRun  bool `json:"dry_run"`
	// Before is the time that OlderThan stood for, and Counted a digest of the jobs' ids.
	Before  string      `json:"closed_before"`
	Counted string      `json:"counted"`
	Jobs    []PrunedJob `json:"jobs" jsonschema:"The 20 that closed last"`
}

// PrunedJob names a job that was removed, or would be.
type PrunedJob struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Company  string `json:"company"`
	ClosedAt string `json:"closed_at"`
}

// Prune removes old closed jobs.
var Prune = Define(Spec{
	Name: "prune", Title: "Remove old closed jobs", Writes: true, Destructive: true,
	Description: "Removes jobs that closed long ago, but never one with a label or an application.",
}, (*App).prune)

func (a *App) prune(ctx context.Context, in PruneInput) (Pruned, error) {
	before, err := Since(cmp.Or(in.OlderThan, "180d"), a.Now())
	if err != nil {
		return Pruned{}, err
	}
	jobs, err := a.prunable(ctx, before)
	if err != nil {
		return Pruned{}, err
	}
	old, err := a.Store.ClosedBefore(ctx, before)
	if err != nil {
		return Pruned{}, err
	}
	out := Pruned{Removed: len(jobs), DryRun: in.DryRun, Before: job.Stamp(before), Counted: digestOfJobs(jobs)}
	if in.Counted != "" && in.Counted != out.Counted {
		return Pruned{}, job.Errorf(job.CheckFailed, "the old jobs have changed since they were counted, so none was removed").
			WithHint("Count them again.")
	}
	for _, j := range jobs[:min(len(jobs), pruneExamples)] {
		out.Jobs = append(out.Jobs, PrunedJob{ID: j.ID, Title: j.Title, Company: j.Company, ClosedAt: job.Stamp(j.ClosedAt)})
	}
	if !in.DryRun {
		out.Removed, err = a.removeJobs(ctx, jobs, before)
	}
	out.Kept = old - out.Removed
	if err == nil && in.Runs {
		out.Runs, err = a.Store.RunsBefore(ctx, before)
	}
	if err == nil && in.Runs && !in.DryRun {
		err = a.Store.Write(ctx, func(tx *store.Tx) error { return tx.PruneRuns(ctx, before) })
	}
	if err == nil && in.Compact && !in.DryRun {
		err = a.Store.Compact(ctx)
	}
	return out, err
}

// prunable leaves out every job that an application is to or, where that is in doubt, may be to.
func (a *App) prunable(ctx context.Context, before time.Time) ([]*job.Job, error) {
	if err := a.linkApplications(ctx); err != nil {
		return nil, err
	}
	applications, err := a.Store.Applications(ctx)
	if err != nil {
		return nil, err
	}
	jobs, err := a.Store.Prunable(ctx, before)
	return slices.DeleteFunc(jobs, track.NewIndex(applications).MayBeTo), err
}

func digestOfJobs(jobs []*job.Job) string {
	digest := sha256.New()
	for _, j := range jobs {
		digest.Write([]byte(j.ID + "\n"))
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil))
}

func (a *App) removeJobs(ctx context.Context, jobs []*job.Job, before time.Time) (removed int, err error) {
	for batch := range slices.Chunk(jobs, pruneBatch) {
		count := 0
		err := a.Store.Write(ctx, func(tx *store.Tx) error {
			for _, j := range batch {
				// Asked again under the lock, so that a label given a moment ago still protects its job.
				still, err := tx.StillPrunable(ctx, j.N, before)
				if still {
					count++
					err = tx.Prune(ctx, j.N)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return removed, err
		}
		removed += count
		time.Sleep(store.Gap)
	}
	if removed == 0 {
		return 0, nil
	}
	return removed, a.Store.Write(ctx, func(tx *store.Tx) error { return tx.DeleteStrayPostingKeys(ctx) })
}
