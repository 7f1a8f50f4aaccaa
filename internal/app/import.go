package app

import (
	"context"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
)

// ImportInput names the files and folders to import.
type ImportInput struct {
	Paths []string `json:"paths"`
}

// Import reads postings from files into the store.
var Import = define(Spec{Name: "import", Title: "Import files", Description: "Reads postings from files and folders.", Writes: true},
	func(a *App, ctx context.Context, in ImportInput) (ingest.Counts, error) {
		run := a.startRun(ctx, "import")
		counts, err := ingest.Import(ctx, a.Store, a.Now(), in.Paths)
		run.Stages = []job.Stage{{Name: "store", In: counts.New + counts.Changed + counts.Unchanged + counts.Skipped, Out: counts.New + counts.Changed}}
		run.finish(err)
		return counts, err
	})
