package app

import (
	"context"

	"jobsift/internal/ingest"
)

// RereadOutput counts the postings that were read again.
type RereadOutput struct {
	Postings int `json:"postings"`
}

// Reread brings stored postings up to this release's normaliser.
var Reread = Define(Spec{
	Name: "reread_postings", Title: "Read stored postings again", Writes: true,
	Description: "Reads again, from their kept records, the postings that an older release read. No id changes. It resumes if it is cut short.",
}, func(a *App, ctx context.Context, _ struct{}) (out RereadOutput, err error) {
	out.Postings, err = ingest.Reread(ctx, a.Store, a.Now(), CallerOf(ctx).Report)
	return out, err
})
