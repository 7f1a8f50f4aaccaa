package recruiter

import (
	"context"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/kit"
	"jobsift/internal/llm"
	"jobsift/internal/message"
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
	Questions []kit.Question `json:"questions"`
	ModelOutcome
}

// DraftInterview gives questions aimed at a candidate's gaps.
var DraftInterview = app.Define(app.Spec{
	Name: "draft_interview", Title: "Draft interview questions", Toolsets: screenToolset, Long: true,
	Description: "Gives up to 10 interview questions for one candidate: first at the requirements that the resume does not show " +
		"or only lists, then at its strengths, each with the resume's line to ask about.",
}, draftInterview)

func draftInterview(a *app.App, ctx context.Context, in InterviewInput) (out Interview, err error) {
	open, err := openCandidates(ctx, a, in.list())
	if err != nil {
		return out, err
	}
	models, err := newScreenModels(ctx, a, in.ModelUse, open.Staged, false)
	if err != nil {
		return out, err
	}
	defer models.noteCost(ctx, a)
	candidate := open.picked[0]
	out.Person = candidate.Person
	out.Questions = open.ranking.Interview(candidate)
	err = models.ask(ctx, "interview", 1, message.New("these are the standard questions"), func(meter *llm.Meter) error {
		tailored, err := open.ranking.TailorInterview(ctx, models.client, meter, candidate)
		if err == nil {
			out.Questions = tailored
		}
		return err
	})
	if err != nil {
		return out, err
	}
	var asked []string
	for _, q := range out.Questions {
		asked = append(asked, q.Question.String())
	}
	out.ModelOutcome = models.ModelOutcome
	return out, open.log(ctx, a, screen.Step{Action: "interview", Output: strings.Join(asked, "\n")})
}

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
	Name: "read_shortlist", Title: "Read the shortlist closely", Toolsets: screenToolset, Long: true,
	Description: "Reads each shortlisted resume whole: the career, how long and how lately each required skill was used, strengths " +
		"and concerns with quotes, and a suggestion. It decides nothing; decide_candidates records what the person chooses.",
}, readShortlist)

func readShortlist(a *app.App, ctx context.Context, in DeepReadInput) (out DeepReadOutput, err error) {
	open, err := openShortlist(ctx, a, in)
	if err != nil {
		return out, err
	}
	models, err := newScreenModels(ctx, a, in.ModelUse, open.Staged, false)
	if err != nil {
		return out, err
	}
	defer models.noteCost(ctx, a)
	for _, c := range open.picked {
		out.Readings = append(out.Readings, open.ranking.Read(c))
	}
	market := ""
	if in.WebSearch {
		if out.Market, err = screen.SearchMarket(ctx, a.Config.Screen, open.ranking.Job); err != nil {
			models.warn(err, message.New("there is no market context"))
		} else {
			market = out.Market.Text
		}
	}
	err = models.ask(ctx, "read", len(open.picked), message.New("the rest were read without it"), func(meter *llm.Meter) error {
		return open.ranking.Assess(ctx, models.client, meter, open.picked, out.Readings, market)
	})
	if err != nil {
		return out, err
	}
	out.ModelOutcome = models.ModelOutcome
	return out, open.Update(ctx, a.Store, a.Now(), func(v *screen.Review) {
		for _, reading := range out.Readings {
			output := strings.TrimSpace("Suggested: " + string(reading.Suggested) + ". " + reading.Assessment)
			v.Steps = append(v.Steps, screen.Step{At: job.Stamp(a.Now()), Action: "deep_read", Candidates: []string{reading.ID}, Output: output})
		}
	})
}

func openShortlist(ctx context.Context, a *app.App, in DeepReadInput) (open openedReview, err error) {
	const usualSize = 5
	if len(in.Candidates) > 0 {
		return openCandidates(ctx, a, CandidatesRef{in.ReviewRef, in.Candidates})
	}
	_, size, err := app.Page{Limit: in.Limit}.Bounds(ctx, usualSize)
	if err != nil {
		return open, err
	}
	if open, err = openReview(ctx, a, in.ReviewRef); err != nil {
		return open, err
	}
	open.picked = open.ranking.Shortlist(size)
	return open, nil
}

// ChatInput is a recruiter's message.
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
	Name: "chat_review", Title: "Ask a model about the shortlist", Toolsets: screenToolset, Long: true, Spends: true, OpenWorld: true,
	Description: "Puts a question about the shortlist to the owner's model, which sees the resumes without names or contacts. " +
		"It spends tokens, so it needs the model toolset too.",
}, chatReview)

func chatReview(a *app.App, ctx context.Context, in ChatInput) (out ChatOutput, err error) {
	if in.Message, err = cleanTyped("message", in.Message, true); err != nil {
		return out, err
	}
	models, err := newScreenModels(ctx, a, ModelUse{modeStaged, in.MaxTokens}, true, false)
	if err != nil {
		return out, err
	}
	if err := models.client.Ready(); err != nil {
		return out, err
	}
	open, err := openReview(ctx, a, in.ReviewRef)
	if err != nil {
		return out, err
	}
	meter := llm.NewMeter("chat")
	step, err := open.ranking.Chat(ctx, models.client, meter, open.Steps, in.Message)
	models.ModeUsed = modeStaged
	models.Stages = []job.Stage{meter.Stage(1, 1)}
	models.takeClientWarnings()
	models.noteCost(ctx, a)
	if err != nil {
		return out, err
	}
	return ChatOutput{step.Output, models.ModelOutcome}, open.log(ctx, a, step)
}
