package recruiter

import (
	"cmp"
	"context"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/screen"
)

// InterviewInput asks for questions to put to one person.
type InterviewInput struct {
	CandidateRef
	ModelUse
}

// Interview is a list of questions, the most pressing first.
type Interview struct {
	*screen.Person
	Questions []screen.Question `json:"questions"`
	ModelOutcome
}

// DraftInterview gives questions aimed at a candidate's gaps.
var DraftInterview = app.Define(app.Spec{
	Name: "draft_interview", Title: "Draft interview questions", Toolsets: []app.Toolset{app.ToolsetScreen}, Long: true,
	Description: "Gives up to 10 interview questions for one candidate, aimed at the requirements that the resume does not show or only lists.",
}, func(a *app.App, ctx context.Context, in InterviewInput) (out Interview, err error) {
	review, ranking, candidates, err := openCandidates(ctx, a, in.list())
	if err != nil {
		return out, err
	}
	models, err := newScreenModels(ctx, a, in.ModelUse, review.Staged, false)
	if err != nil {
		return out, err
	}
	defer noteCost(ctx, a, models)
	out.Person, out.Questions = candidates[0].Person, ranking.Interview(candidates[0])
	if err := models.ask(ctx, "interview", 1, "these are the standard questions", func(meter *llm.Meter) error {
		tailored, err := ranking.TailorInterview(ctx, models.client, meter, candidates[0])
		if err == nil {
			out.Questions = tailored
		}
		return err
	}); err != nil {
		return out, err
	}
	var asked []string
	for _, q := range out.Questions {
		asked = append(asked, q.Question)
	}
	out.ModelOutcome = models.ModelOutcome
	return out, logStep(ctx, a, review, screen.Step{Action: "interview", Output: strings.Join(asked, "\n")}, candidates...)
})

// DeepReadInput asks for a close look at the shortlist.
type DeepReadInput struct {
	ReviewRef
	Candidates []string `json:"candidates,omitempty" jsonschema:"Each an id, a rank, a file or a name. Unless given: the advanced, then the best who are not rejected"`
	Limit      int      `json:"limit,omitempty" jsonschema:"The size of that shortlist; 5 unless given"`
	ModelUse
	// WebSearch starts the owner's search server, which no agent may do.
	WebSearch bool `json:"-"`
}

// DeepReadOutput is one reading for each candidate.
type DeepReadOutput struct {
	Readings []screen.Reading `json:"readings"`
	Market   *screen.Market   `json:"market,omitempty"`
	ModelOutcome
}

// ReadShortlist reads each shortlisted resume whole.
var ReadShortlist = app.Define(app.Spec{
	Name: "read_shortlist", Title: "Read the shortlist closely", Toolsets: []app.Toolset{app.ToolsetScreen}, Long: true,
	Description: "Reads each shortlisted resume whole: the career, how long and how lately each required skill was used, strengths and concerns with quotes, and a " +
		"suggestion. It decides nothing; decide_candidates records what the person chooses.",
}, readShortlist)

func readShortlist(a *app.App, ctx context.Context, in DeepReadInput) (out DeepReadOutput, err error) {
	_, limit, err := app.Page{Limit: in.Limit}.Bounds(ctx, 5)
	if err != nil {
		return out, err
	}
	var review *screen.Review
	var ranking *screen.Ranking
	var candidates []*screen.Candidate
	if len(in.Candidates) > 0 {
		review, ranking, candidates, err = openCandidates(ctx, a, CandidatesRef{in.ReviewRef, in.Candidates})
	} else if review, ranking, err = openReview(ctx, a, in.ReviewRef); err == nil {
		candidates = ranking.Shortlist(limit)
	}
	if err != nil {
		return out, err
	}
	models, err := newScreenModels(ctx, a, in.ModelUse, review.Staged, false)
	if err != nil {
		return out, err
	}
	defer noteCost(ctx, a, models)
	if out.Readings, err = ranking.DeepRead(ctx, candidates); err != nil {
		return out, err
	}
	if in.WebSearch {
		if out.Market, err = screen.SearchMarket(ctx, a.Config.Screen, ranking.Brief); err != nil {
			models.Warnings = append(models.Warnings, "there is no market context: "+job.AsError(err).WithItsHint().String())
		}
	}
	if err := models.ask(ctx, "read", len(candidates), "the rest were read without it", func(meter *llm.Meter) error {
		return ranking.Assess(ctx, models.client, meter, candidates, out.Readings, cmp.Or(out.Market, &screen.Market{}).Text)
	}); err != nil {
		return out, err
	}
	out.ModelOutcome = models.ModelOutcome
	return out, review.Update(ctx, a.Store, a.Now(), func(v *screen.Review) {
		for _, reading := range out.Readings {
			v.Steps = append(v.Steps, screen.Step{
				At: job.Stamp(a.Now()), Action: "deep_read", Candidates: []string{reading.ID}, Output: strings.TrimSpace("Suggested: " + string(reading.Suggested) + ". " + reading.Assessment),
			})
		}
	})
}

// ChatInput is a reviewer's message.
type ChatInput struct {
	ReviewRef
	Message   string `json:"message"`
	MaxTokens int    `json:"max_tokens,omitempty" jsonschema:"The most tokens to spend"`
}

// ChatOutput is the model's answer.
type ChatOutput struct {
	Answer string `json:"answer"`
	ModelOutcome
}

// ChatReview asks the model about the shortlist.
var ChatReview = app.Define(app.Spec{
	Name: "chat_review", Title: "Ask a model about the shortlist", Toolsets: []app.Toolset{app.ToolsetScreen}, Long: true, Spends: true, OpenWorld: true,
	Description: "Puts a question about the shortlist to the owner's model, which sees the resumes without names or contacts. It spends tokens, so it needs the model toolset too.",
}, func(a *app.App, ctx context.Context, in ChatInput) (out ChatOutput, err error) {
	if in.Message, err = typed("message", in.Message, true); err != nil {
		return out, err
	}
	models, err := newScreenModels(ctx, a, ModelUse{ScreenModes[1], in.MaxTokens}, true, false)
	if err == nil {
		err = models.client.Ready()
	}
	if err != nil {
		return out, err
	}
	review, ranking, err := openReview(ctx, a, in.ReviewRef)
	if err != nil {
		return out, err
	}
	meter := llm.NewMeter("chat")
	step, err := ranking.Chat(ctx, models.client, meter, review.Steps, in.Message)
	models.ModeUsed, models.Warnings, models.Stages = ScreenModes[1], models.client.Warnings(), []job.Stage{meter.Stage(1, 1)}
	if noteCost(ctx, a, models); err != nil {
		return out, err
	}
	return ChatOutput{step.Output, models.ModelOutcome}, logStep(ctx, a, review, step)
})
