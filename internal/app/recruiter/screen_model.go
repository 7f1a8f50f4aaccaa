package recruiter

import (
	"context"
	"fmt"
	"slices"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/screen"
)

const (
	modeDeterministic = string(rank.ModeDeterministic)
	modeStaged        = string(rank.ModeStaged)
)

// ScreenModes lists the values of ModelUse.Mode.
var ScreenModes = []string{modeDeterministic, modeStaged}

// ModelUse says whether a model takes part in a step of a review. It never sees a name or a contact.
type ModelUse struct {
	Mode      string `json:"mode,omitempty" jsonschema:"deterministic, or staged to bring in a model, which needs the model toolset. A later step follows its review unless told"`
	MaxTokens int    `json:"max_tokens,omitempty" jsonschema:"The most tokens to spend"`
}

// ModelOutcome says what became of a model's part. When it fails, the answer that needs none stands.
type ModelOutcome struct {
	ModeUsed     string            `json:"mode_used"`
	FallbackUsed bool              `json:"fallback_used"`
	Warnings     []message.Message `json:"warnings"`
	Stages       []job.Stage       `json:"model_stages,omitempty"`
}

// screenModels is one step's use of the models.
type screenModels struct {
	ModelOutcome
	client         *llm.Client
	chat, semantic bool
}

// newScreenModels checks what was asked for against what the caller may spend. staged is the mode of the review, if there is one.
func newScreenModels(ctx context.Context, a *app.App, use ModelUse, staged, semantic bool) (*screenModels, error) {
	mode, err := app.OneOf("mode", use.Mode, ScreenModes)
	if err != nil {
		return nil, err
	}
	maySpend := app.CallerOf(ctx).Has(app.ToolsetModel)
	m := &screenModels{chat: mode == modeStaged || mode == "" && staged && maySpend, semantic: semantic}
	m.ModeUsed = modeDeterministic
	if !m.chat && !m.semantic {
		return m, nil
	}
	if !maySpend {
		return nil, job.Errorf(job.PermissionDenied, "spending tokens is not enabled").
			WithHint("Leave out %s and %s, or the owner can start the server with %s.",
				message.Argument("mode", ""), message.Argument("semantic", ""), message.Setting("toolsets", "screen,model"))
	}
	if err := app.TakeModelTurn(ctx); err != nil {
		return nil, err
	}
	m.client, err = a.ModelClient(use.MaxTokens)
	return m, err
}

// try runs a model's part, and turns its failure into a warning that says what happened instead.
// Only the caller's leaving is an error.
func (m *screenModels) try(ctx context.Context, ready func() error, instead message.Message, part func() (job.Stage, error)) error {
	err := ready()
	if err == nil {
		var stage job.Stage
		stage, err = part()
		m.Stages = append(m.Stages, stage)
		if stage.Name != screen.StageEmbed && stage.Out > 0 {
			m.ModeUsed = modeStaged
		}
	}
	m.takeClientWarnings()
	if err != nil {
		m.FallbackUsed = true
		m.warn(err, instead)
	}
	return ctx.Err()
}

func (m *screenModels) warn(err error, instead message.Message) {
	failure := job.AsError(err)
	m.Warnings = append(m.Warnings, message.Join(" ", message.New("%s; %s.", failure.Message, instead), failure.Hint))
}

func (m *screenModels) takeClientWarnings() {
	for _, warning := range m.client.Warnings() {
		if !slices.Contains(message.Strings(m.Warnings), fmt.Sprint(warning)) {
			m.Warnings = append(m.Warnings, message.New("%s", warning))
		}
	}
}

// ask is try for a question to the chat model about so many things; it does nothing unless that model was asked for.
func (m *screenModels) ask(ctx context.Context, name string, about int, instead message.Message, part func(*llm.Meter) error) error {
	if !m.chat {
		return nil
	}
	return m.try(ctx, m.client.Ready, instead, func() (job.Stage, error) {
		meter := llm.NewMeter(name)
		if err := part(meter); err != nil {
			return meter.Stage(about, 0), err
		}
		return meter.Stage(about, about), nil
	})
}

// rerank replaces what models added to an earlier ranking with what those that are asked for say.
func (m *screenModels) rerank(ctx context.Context, r *screen.Ranking) (err error) {
	r.WithoutModels()
	if m.semantic {
		err = m.try(ctx, m.client.ReadyToEmbed, message.New("ranked without embeddings"),
			func() (job.Stage, error) { return r.AddMeaning(ctx, m.client) })
	}
	if m.chat && err == nil {
		err = m.try(ctx, m.client.Ready, message.New("those whom the model did not judge keep their scores"),
			func() (job.Stage, error) { return r.Rerank(ctx, m.client) })
	}
	return err
}

// noteCost records a step that used a model as a run.
func (m *screenModels) noteCost(ctx context.Context, a *app.App) {
	if len(m.Stages) > 0 {
		run := a.StartRun(ctx, "review")
		run.Mode = m.ModeUsed
		run.Stages = m.Stages
		run.Finish(nil)
	}
}
