package app

import (
	"context"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/resume"
)

// JobFit is a job's requirements, each held against one person.
type JobFit struct {
	job.Summary
	Verdict      job.Verdict     `json:"verdict" jsonschema:"strong, stretch or no"`
	Score        float64         `json:"score"`
	Requirements []match.Row     `json:"requirements"`
	DroppedBy    *match.Drop     `json:"dropped_by,omitempty"`
	Hint         message.Message `json:"hint,omitzero"`
}

// GetFit gives the whole table behind a job's verdict.
var GetFit = Define(Spec{
	Name: "get_job_fit", Title: "Hold a job's requirements against a person", Toolsets: []Toolset{ToolsetJobs},
	Description: "Lists what one job requires, in the posting's own lines. Each is met, partly, not_shown or not_met, with evidence quoted " +
		"from the person's resume or profile. not_shown means only that the resume is silent. Costs no tokens.",
}, func(a *App, ctx context.Context, in ExplainInput) (JobFit, error) {
	j, request, err := a.explainRequest(ctx, in)
	if err != nil {
		return JobFit{}, err
	}
	judged, err := a.judge(ctx, request, j)
	if err != nil {
		return JobFit{}, err
	}
	out := JobFit{Summary: judged.Summary, Verdict: judged.Verdict, Score: judged.Score, Requirements: judged.Requirements, DroppedBy: judged.DroppedBy}
	if caller := CallerOf(ctx); !caller.Owner || caller.Brief {
		for i := range out.Requirements {
			out.Requirements[i].Evidence = workEvidence(&out.Requirements[i])
		}
	}
	switch {
	case len(out.Requirements) == 0:
		out.Hint = message.New("The posting states no requirement that jobsift could read. Read it whole with %s.", message.Do("get_job_details"))
	case request.Profile.Career == nil:
		out.Hint = message.New("This profile has no resume, so it shows few requirements. Add one with %s.", message.Do("save_profile"))
	}
	return out, nil
})

// workEvidence is what of a row's evidence a client may read. A summary or a loose section can tell of a person's private life.
func workEvidence(row *match.Row) []string {
	var quotes []string
	for i, quote := range row.Evidence {
		if part := row.Sources[i].Part; part != job.PartSummary && part != job.PartOther {
			quotes = append(quotes, resume.WithoutContacts(quote))
		}
	}
	return quotes
}
