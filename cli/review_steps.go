package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/app/recruiter"
	"jobsift/internal/sanitize"
	"jobsift/internal/screen"
)

// take calls one of a review's operations and shows its result.
func take[I, O any](ctx context.Context, r *reviewer, op app.Operation[I, O], in I, render func(*view, O)) error {
	out, err := call(ctx, r.session, op, in)
	if err != nil {
		return err
	}
	return show(r.session, out, render)
}

// several reads "1,2 5" as three candidates.
func several(args []string) []string {
	return strings.FieldsFunc(strings.Join(args, ","), func(r rune) bool { return r == ',' })
}

func (r *reviewer) one(args []string) recruiter.CandidateRef {
	return recruiter.CandidateRef{ReviewRef: r.ref, Candidate: strings.Join(args, " ")}
}

func (r *reviewer) refine(ctx context.Context, args []string) error {
	return take(ctx, r, recruiter.RefineReview, recruiter.RefineInput{ReviewRef: r.ref, Changes: strings.Join(args, " "), Limit: r.top, ModelUse: r.use}, renderRefinement)
}

// decide takes the first word as who and the rest as the note, unless the rest is nothing but more ranks.
func (r *reviewer) decide(ctx context.Context, decision screen.Decision, args []string) error {
	named := 1
	if strings.Trim(strings.Join(args, ""), "0123456789,") == "" {
		named = len(args)
	}
	in := recruiter.DecideInput{Decision: decision, Note: strings.Join(append(args[named:len(args):len(args)], r.note), " ")}
	in.CandidatesRef = recruiter.CandidatesRef{ReviewRef: r.ref, Candidates: several(args[:named])}
	return take(ctx, r, recruiter.DecideCandidates, in, func(v *view, out recruiter.DecideOutput) {
		renderChoices(v, out.Decided, out.ReviewSummary)
	})
}

func renderChoices(v *view, choices []screen.Choice, review recruiter.ReviewSummary) {
	for _, choice := range choices {
		v.linef("%s %s", pad(string(choice.Decision), 9), sanitize.Printable(dotted(choice.Name, choice.File, choice.Note)))
	}
	v.linef("Of %d: %d advanced, %d held, %d rejected.", review.Candidates, review.Advanced, review.Held, review.Rejected)
}

func (r *reviewer) compare(ctx context.Context, args []string) error {
	return take(ctx, r, recruiter.CompareCandidates, recruiter.CandidatesRef{ReviewRef: r.ref, Candidates: several(args)}, renderComparison)
}

func (r *reviewer) explain(ctx context.Context, args []string) error {
	return take(ctx, r, recruiter.ExplainCandidate, r.one(args), renderCandidateScore)
}

func (r *reviewer) interview(ctx context.Context, args []string) error {
	return take(ctx, r, recruiter.DraftInterview, recruiter.InterviewInput{CandidateRef: r.one(args), ModelUse: r.use}, renderInterview)
}

func (r *reviewer) deepRead(ctx context.Context, args []string) error {
	in := recruiter.DeepReadInput{ReviewRef: r.ref, Candidates: several(args), Limit: r.top, ModelUse: r.use, WebSearch: r.webSearch}
	return take(ctx, r, recruiter.ReadShortlist, in, renderReadings)
}

func (r *reviewer) chat(ctx context.Context, args []string) error {
	return take(ctx, r, recruiter.ChatReview, recruiter.ChatInput{ReviewRef: r.ref, Message: strings.Join(args, " "), MaxTokens: r.use.MaxTokens}, func(v *view, out recruiter.ChatOutput) {
		v.wrap("", out.Answer)
		renderOutcome(v, out.ModelOutcome)
	})
}

func (r *reviewer) done(ctx context.Context, args []string) error {
	in := recruiter.FinishInput{ReviewRef: r.ref, Files: r.files}
	if log := cmp.Or(strings.Join(args, " "), r.log); log != "" {
		a, err := r.app(ctx)
		if err != nil {
			return err
		}
		folder, err := a.OpenFolder(filepath.Dir(log))
		if err != nil {
			return err
		}
		defer func() { _ = folder.Close() }()
		in.Files, in.Path = folder, filepath.Base(log)
	}
	return take(ctx, r, recruiter.FinishReview, in, func(v *view, out recruiter.FinishOutput) {
		renderChoices(v, out.Decisions, out.ReviewSummary)
		v.linef("The decision log is %s.", out.Log)
	})
}
