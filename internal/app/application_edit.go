package app

import (
	"context"

	"jobsift/internal/job"
	"jobsift/internal/store"
	"jobsift/internal/track"
)

// EditApplicationInput corrects an application, or corrects or removes one of its entries.
type EditApplicationInput struct {
	JobID  string `json:"job_id" jsonschema:"A job's id, or an application's"`
	Entry  int    `json:"entry,omitempty" jsonschema:"The entry of a history line, note, contact, interview or document; leave it out for title, company and url"`
	Remove bool   `json:"remove,omitempty" jsonschema:"Remove the entry"`
	track.Correction
}

// EditApplication corrects or removes what was recorded.
var EditApplication = Define(Spec{
	Name: "edit_application", Title: "Correct an application", Toolsets: []Toolset{ToolsetTrack}, Writes: true, Destructive: true,
	Description: "Corrects an application's title, company or url; or corrects or removes one of its entries, by the number that " +
		"list_applications gives it. Only the fields that are given change. Removing the last history line undoes that move.",
}, (*App).editApplication)

func (a *App) editApplication(ctx context.Context, in EditApplicationInput) (out TrackOutput, err error) {
	if in.Remove && (in.Entry == 0 || in.Correction != track.Correction{}) {
		return out, job.Errorf(job.InvalidArgument, "removing takes the number of an entry, and no new values").
			WithHint("Either correct an entry or remove it.")
	}
	now := a.Now()
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		application, err := storedApplication(ctx, &tx.Reader, in.JobID)
		if err != nil {
			return err
		}
		if in.Remove {
			err = track.RemoveEntry(application, in.Entry, now)
		} else {
			err = track.Correct(application, in.Entry, in.Correction, now)
		}
		if err != nil {
			return err
		}
		if err := tx.PutApplication(ctx, application); err != nil {
			return err
		}
		// A corrected title, company or link may be that of a stored job.
		all, err := linkedApplications(ctx, tx, now)
		if err != nil {
			return err
		}
		out.Application = a.shownApplication(track.NewIndex(all).WithID(application.ID))
		return nil
	})
	return out, err
}

// ForgetInput names the application to remove.
type ForgetInput struct {
	JobID string `json:"job_id" jsonschema:"A job's id, or an application's"`
}

// ForgetApplication removes an application with all that is kept with it.
var ForgetApplication = Define(Spec{
	Name: "forget_application", Title: "Remove an application", Writes: true, Destructive: true,
	Description: "Removes an application with its history, notes, contacts, interviews and documents. The job stays.",
}, (*App).forgetApplication)

func (a *App) forgetApplication(ctx context.Context, in ForgetInput) (out TrackOutput, err error) {
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		found, err := storedApplication(ctx, &tx.Reader, in.JobID)
		if err != nil {
			return err
		}
		out.Application = *found
		return tx.DeleteApplication(ctx, found.ID)
	})
	return out, err
}
