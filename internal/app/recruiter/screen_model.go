package recruiter

import (
	"context"
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/screen"
)

// ScreenModes lists the values of ModelUse.Mode.
var ScreenModes = []string{string(rank.ModeDeterministic), string(rank.ModeStaged)}

// ModelUse says whether a model takes part in a step of a review. It never sees a name or a contact.
type ModelUse struct {
	Mode      string `json:"mode,omitempty" jsonschema:"deterministic, or staged to bring in a model, which needs the model toolset. A later step follows its review unless told"`
	MaxTokens int    `json:"max_tokens,omitempty" jsonschema:"The most tokens to spend"`
}

// ModelOutcome says what became of a model's part. When it fails, the answer that needs none stands.
type ModelOutcome struct {
	ModeUsed     string      `json:"mode_used"`
	FallbackUsed bool        `json:"fallback_used"`
	Warnings     []string    `json:"warnings"`
	Stages       []job.Stage `json:"model_stages,omitempty"`
}

// newScreenModels is one step's use of the models.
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
	may := app.CallerOf(ctx).Has(app.ToolsetModel)
	m := &screenModels{chat: mode == string(rank.ModeStaged) || mode == "" && staged && may, semantic: semantic}
	if m.ModeUsed = string(rank.ModeDeterministic); !m.chat && !m.semantic {
		return m, nil
	}
	if !may {
		return nil, job.Errorf(job.PermissionDenied, "spending tokens is not enabled").WithHint("Leave out %s and %s, or have the owner start the server with %s.",
			message.Argument("mode", ""), message.Argument("semantic", ""), message.Setting("toolsets", "screen,model"))
	}
	if err := app.TakeModelTurn(ctx); err != nil {
		return nil, err
	}
	m.client, err = a.ModelClient(use.MaxTokens)
	return m, err
}

// try runs a model's part, and turns its failure into a warning. Only the caller's leaving is an error.
func (m *screenModels) try(ctx context.Context, ready func() error, without string, part func() (job.Stage, error)) error {
	err := ready()
	if err == nil {
		var stage job.Stage
		stage, err = part()
		if m.Stages = append(m.Stages, stage); stage.Name != screen.StageEmbed && stage.Out > 0 {
			m.ModeUsed = string(rank.ModeStaged)
		}
	}
	for _, warning := range m.client.Warnings() {
		if !slices.Contains(m.Warnings, warning) {
			m.Warnings = append(m.Warnings, warning)
		}
	}
	if err != nil {
		failure := job.AsError(err)
		m.FallbackUsed, m.Warnings = true, append(m.Warnings, strings.TrimSpace(failure.Error()+"; "+without+". "+failure.Hint.String()))
	}
	return ctx.Err()
}

// ask is try for a question to the chat model about so many things; it does nothing unless that model was asked for.
func (m *screenModels) ask(ctx context.Context, name string, about int, without string, part func(*llm.Meter) error) error {
	if !m.chat {
		return nil
	}
	return m.try(ctx, m.client.Ready, without, func() (job.Stage, error) {
		meter := llm.NewMeter(name)
		if err := part(meter); err != nil {
			return meter.Stage(about, 0), err
		}
		return meter.Stage(about, about), nil
	})
}

// refine replaces what models added to an earlier ranking with what those asked for now say.
func (m *screenModels) refine(ctx context.Context, r *screen.Ranking) (err error) {
	if r.WithoutModels(); m.semantic {
		err = m.try(ctx, m.client.ReadyToEmbed, "ranked without embeddings", func() (job.Stage, error) { return r.AddMeaning(ctx, m.client) })
	}
	if m.chat && err == nil {
		err = m.try(ctx, m.client.Ready, "those whom the model did not judge keep their scores", func() (job.Stage, error) { return r.Rerank(ctx, m.client) })
	}
	return err
}

// noteCost records a step that used a model as a run.
func noteCost(ctx context.Context, a *app.App, m *screenModels) {
	if len(m.Stages) > 0 {
		run := a.StartRun(ctx, "review")
		run.Mode, run.Stages = m.ModeUsed, m.Stages
		run.Finish(nil)
	}
}
