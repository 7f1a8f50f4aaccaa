package app

import (
	"context"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
)

// RestoreInput is a backup to go back to.
type RestoreInput struct {
	File Upload `json:"-"`
}

// Restored names the copy of what the store held before.
type Restored struct {
	Previous string `json:"previous"`
}

// Restore replaces all that the store holds with a backup's content, while it is in use.
var Restore = Define(Spec{
	Name: "restore", Title: "Restore a backup", Writes: true, Destructive: true, Long: true,
	Description: "Replaces the store's content with a backup's, after leaving a copy of the present content beside it.",
}, (*App).restore)

func (a *App) restore(ctx context.Context, in RestoreInput) (out Restored, err error) {
	if in.File.Body == nil {
		return out, job.Errorf(job.InvalidArgument, "no backup was given").WithHint("Give the file of one.")
	}
	if out.Previous, err = a.Store.Restore(ctx, in.File.Name, in.File.Body, a.Now()); err != nil {
		return out, err
	}
	// The backup may be from an older release.
	_, err = ingest.Reread(ctx, a.Store, a.Now(), CallerOf(ctx).Report)
	return out, err
}
