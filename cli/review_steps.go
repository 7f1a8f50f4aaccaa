package cli

import (
	"context"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/app/recruiter"
	"jobsift/internal/sanitize"
	"jobsift/internal/savefile"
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
	in := recruiter.RefineInput{ReviewRef: r.ref, Changes: strings.Join(args, " "), Limit: r.top, ModelUse: r.use}
	return take(ctx, r, recruiter.RefineReview, in, renderRefinement)
}

func (r *reviewer) knockOut(ctx context.Context, args []string) error {
	return r.refine(ctx, []string{screen.SignKnockOut + strings.Join(args, " ")})
}

func (r *reviewer) writeNote(ctx context.Context, args []string) error {
	in := recruiter.DecideInput{Note: strings.Join(args[1:], " "), ClearNote: len(args) == 1}
	in.CandidatesRef = recruiter.CandidatesRef{ReviewRef: r.ref, Candidates: several(args[:1])}
	return take(ctx, r, recruiter.DecideCandidates, in, renderDecided)
}

func renderDecided(v *view, out recruiter.DecideOutput) {
	renderChoices(v, out.Decided, out.ReviewSummary)
}

// decide takes the first word as who and the rest as the note, unless the rest is nothing but more ranks.
func (r *reviewer) decide(ctx context.Context, decision screen.Decision, args []string) error {
	named := 1
	if strings.Trim(strings.Join(args, ""), "0123456789,") == "" {
		named = len(args)
	}
	in := recruiter.DecideInput{Decision: decision, Note: strings.Join(append(args[named:len(args):len(args)], r.note), " ")}
	in.CandidatesRef = recruiter.CandidatesRef{ReviewRef: r.ref, Candidates: several(args[:named])}
	return take(ctx, r, recruiter.DecideCandidates, in, renderDecided)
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
	in := recruiter.ChatInput{ReviewRef: r.ref, Message: strings.Join(args, " "), MaxTokens: r.use.MaxTokens}
	return take(ctx, r, recruiter.ChatReview, in, func(v *view, out recruiter.ChatOutput) {
		v.wrap("", out.Answer)
		renderOutcome(v, out.ModelOutcome)
	})
}

// done writes the log to the file that --log names, or in the loop, that follows the word.
func (r *reviewer) done(ctx context.Context, args []string) error {
	in := recruiter.FinishInput{ReviewRef: r.ref, Files: r.files}
	log := r.log
	if log == nil {
		// The loop is reading the terminal, so nothing can be asked: a file that exists is refused.
		log = &outputFile{path: strings.Join(args, " ")}
	} else if err := log.check(); err != nil {
		return err
	}
	if log.path != "" {
		in.Save = func(data []byte) (string, error) {
			if r.log == nil {
				return screen.AbsolutePath(log.path), savefile.Write(log.path, data, savefile.Options{})
			}
			return screen.AbsolutePath(log.path), log.write(data)
		}
	}
	return take(ctx, r, recruiter.FinishReview, in, func(v *view, out recruiter.FinishOutput) {
		renderChoices(v, out.Decisions, out.ReviewSummary)
		if out.Log != "" {
			v.linef("The decision log is %s.", out.Log)
		}
		v.notef("%s", out.Hint)
	})
}
