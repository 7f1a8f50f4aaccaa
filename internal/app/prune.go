package app

import (
	"cmp"
	"context"
	"time"

	"jobsift/internal/store"
)

// pruneBatch is how many jobs one transaction removes.
const pruneBatch = 500

// PruneInput says which closed jobs to remove.
type PruneInput struct {
	OlderThan string `json:"older_than,omitempty" jsonschema:"Closed before this date, or longer ago than this age; 180d unless given"`
	DryRun    bool   `json:"dry_run,omitempty"`
	Compact   bool   `json:"compact,omitempty" jsonschema:"Then shrink the file"`
}

// Pruned says what was removed, or would be.
type Pruned struct {
	Removed int  `json:"removed"`
	Kept    int  `json:"kept" jsonschema:"As old, but labelled or tracked"`
	DryRun  bool `json:"dry_run"`
}

// Prune removes old closed jobs.
var Prune = Define(Spec{
	Name: "prune", Title: "Remove old closed jobs", Writes: true, Destructive: true,
	Description: "Removes jobs that closed long ago, but never one with a label or an application.",
}, func(a *App, ctx context.Context, in PruneInput) (Pruned, error) {
	before, err := Since(cmp.Or(in.OlderThan, "180d"), a.Now())
	if err != nil {
		return Pruned{}, err
	}
	out := Pruned{DryRun: in.DryRun}
	old, err := a.Store.ClosedBefore(ctx, before)
	if err == nil && in.DryRun {
		ns, err := a.Store.Prunable(ctx, before, -1)
		return Pruned{len(ns), old - len(ns), true}, err
	}
	for removed := pruneBatch; err == nil && removed == pruneBatch; time.Sleep(store.Gap) {
		// The choice is made under the lock, so a label given a moment ago still protects its job.
		err = a.Store.Write(ctx, func(tx *store.Tx) error {
			ns, err := tx.Prunable(ctx, before, pruneBatch)
			for removed = 0; err == nil && removed < len(ns); removed++ {
				err = tx.Prune(ctx, ns[removed])
			}
			return err
		})
		out.Removed += removed
	}
	if err == nil && out.Removed > 0 {
		err = a.Store.Write(ctx, func(tx *store.Tx) error { return tx.DeleteStrayPostingKeys(ctx) })
	}
	if out.Kept = max(0, old-out.Removed); err == nil && in.Compact {
		err = a.Store.Compact(ctx)
	}
	return out, err
})
