package recruiter

import (
	"context"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/message"
	"jobsift/internal/screen"
	"jobsift/internal/words"
)

// RefineInput changes a review's requirements.
type RefineInput struct {
	ReviewRef
	Changes string `json:"changes" jsonschema:"Such as: +kafka +3 years of Python !RN ?machine learning -php. Or plain words"`
	Limit   int    `json:"limit,omitempty" jsonschema:"Most rows to return, 1 to 25"`
	ModelUse
	// Exact takes the place of Changes. It names one requirement by its whole text, whatever signs that holds.
	Exact *screen.Change `json:"-"`
}

// RefineOutput is what a refinement did, who moved, and the new ranking.
type RefineOutput struct {
	Changes []message.Message `json:"changes"`
	Moved   []screen.Move     `json:"moved"`
	ScreenOutput
}

// RefineReview amends the requirements and ranks again.
var RefineReview = app.Define(app.Spec{
	Name: "refine_review", Title: "Change a review's requirements", Toolsets: screenToolset, Writes: true, Long: true,
	Description: "Changes the requirements, ranks again and says who moved. +x makes x a must-have and ?x a nice-to-have. " +
		"!x makes it a knock-out: those who do not meet it stay listed, last, with the reason. -x drops the requirement, " +
		"or if there is none, counts x against a candidate. Decisions are kept.",
}, refineReview)

func refineReview(a *app.App, ctx context.Context, in RefineInput) (out RefineOutput, err error) {
	_, limit, err := app.Page{Limit: in.Limit}.Bounds(ctx, usualRows)
	if err != nil {
		return out, err
	}
	if in.Exact != nil {
		in.Changes = in.Exact.Sign + in.Exact.What
	}
	if in.Changes, err = cleanTyped("change", in.Changes, true); err != nil {
		return out, err
	}
	open, err := openReview(ctx, a, in.ReviewRef)
	if err != nil {
		return out, err
	}
	models, err := newScreenModels(ctx, a, in.ModelUse, open.Staged, open.Semantic && app.CallerOf(ctx).Has(app.ToolsetModel))
	if err != nil {
		return out, err
	}
	defer models.noteCost(ctx, a)
	changes, err := readChanges(ctx, in, open.ranking, models)
	if err != nil {
		return out, err
	}
	if out.Changes, err = open.Job.Apply(changes); err != nil {
		return out, err
	}
	after, err := screen.Rank(ctx, &a.Store.Reader, open.Review, open.ranking.Pool, a.Now())
	if err != nil {
		return out, err
	}
	if err := models.rerank(ctx, after); err != nil {
		return out, err
	}
	out.Moved = after.MovesSince(open.ranking, limit)
	err = open.Update(ctx, a.Store, a.Now(), func(v *screen.Review) {
		v.RecordRefinement(after, job.Stamp(a.Now()), in.Changes, strings.Join(message.Strings(out.Changes), "; "))
	})
	out.ScreenOutput = reviewPage(ctx, open.Review, after, after.Candidates, 0, limit)
	out.ModelOutcome = models.ModelOutcome
	return out, err
}

// readChanges takes signs as they stand. Plain words go to the model if there is one, else to the vocabulary.
func readChanges(ctx context.Context, in RefineInput, ranking *screen.Ranking, models *screenModels) (changes []screen.Change, err error) {
	if in.Exact != nil {
		// Once a requirement is gone, dropping it again would count it against people.
		if !ranking.Job.Has(in.Exact.What) {
			return nil, job.Errorf(job.NotFound, "%q is not a requirement", words.Clip(in.Exact.What, 60)).
				WithHint("It may have been dropped already.")
		}
		return []screen.Change{*in.Exact}, nil
	}
	changes = screen.ParseChanges(in.Changes)
	if changes != nil {
		return changes, nil
	}
	err = models.ask(ctx, "interpret", 1, message.New("only the skills in your words were taken"), func(meter *llm.Meter) (err error) {
		changes, err = ranking.Interpret(ctx, models.client, meter, in.Changes)
		return err
	})
	if err != nil || len(changes) > 0 && !models.FallbackUsed {
		return changes, err
	}
	changes = screen.GuessChanges(in.Changes)
	if len(changes) == 0 {
		return nil, job.Errorf(job.InvalidArgument, "no skill, licence or number of years was recognised in those words").
			WithHint("Write +skill, -skill, ?skill or !skill; any words may follow a sign. A review with a model also reads plain words.")
	}
	return changes, nil
}
