package app

import (
	"cmp"
	"context"
	"strings"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/message"
)

// CorrectInput names a pasted job, and what it should say. What is left out stays as it is.
type CorrectInput struct {
	JobID    string `json:"job_id"`
	Title    string `json:"title,omitempty"`
	Company  string `json:"company,omitempty"`
	Location string `json:"location,omitempty"`
	URL      string `json:"url,omitempty"`
	Text     string `json:"text,omitempty" jsonschema:"The whole description"`
}

// CorrectPosting mends what was read wrongly from a pasted posting.
var CorrectPosting = Define(Spec{
	Name: "correct_posting", Title: "Correct a pasted posting", Toolsets: []Toolset{ToolsetSetup}, Writes: true,
	Description: "Changes the title, company, location, link or text of a posting that add_posting stored. " +
		"What is left out stays, and the job keeps its id.",
}, func(a *App, ctx context.Context, in CorrectInput) (job.Summary, error) {
	if strings.TrimSpace(in.Title+in.Company+in.Location+in.URL+in.Text) == "" {
		return job.Summary{}, job.Errorf(job.InvalidArgument, "nothing to correct was given").
			WithHint("Give %s, %s or %s.", message.Argument("title", ""), message.Argument("company", ""), message.Argument("location", ""))
	}
	if err := checkPastedSize(in.Text); err != nil {
		return job.Summary{}, err
	}
	id, err := ingest.Correct(ctx, a.Store, a.Now(), in.JobID, func(record *job.Record) {
		record.Title = cmp.Or(strings.TrimSpace(in.Title), record.Title)
		record.Company = cmp.Or(in.Company, record.Company)
		record.URL = cmp.Or(in.URL, record.URL)
		record.Description = cmp.Or(strings.TrimSpace(in.Text), record.Description)
		if in.Location != "" {
			record.Locations = []string{in.Location}
		}
	})
	if err != nil {
		return job.Summary{}, err
	}
	j, err := a.Store.Job(ctx, id)
	if err != nil {
		return job.Summary{}, err
	}
	return j.Summary(a.Now()), a.linkApplications(ctx)
})

// RemovePostingInput names a pasted job.
type RemovePostingInput struct {
	JobID string `json:"job_id"`
}

// RemovePosting deletes a pasted job, and gives it as it was.
var RemovePosting = Define(Spec{
	Name: "remove_posting", Title: "Remove a pasted posting", Writes: true, Destructive: true,
	Description: "Deletes a job that was only pasted. One with a label or an application is refused.",
}, func(a *App, ctx context.Context, in RemovePostingInput) (job.Summary, error) {
	j, err := ingest.Remove(ctx, a.Store, in.JobID)
	if err != nil {
		return job.Summary{}, err
	}
	return j.Summary(a.Now()), nil
})
