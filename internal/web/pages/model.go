package pages

import (
	"net/url"
	"slices"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/rank"
)

// spending is what a run's stages cost together.
type spending struct {
	job.Stage
	Tokens int
	// Currency is that of the prices in the settings; it may be empty.
	Currency string
}

func spent(v *visit, stages []job.Stage) *spending {
	total := app.TotalOf(stages)
	return &spending{total, total.PromptTokens + total.CompletionTokens, v.App.Settings().Model.PriceCurrency}
}

type modelPage struct {
	listHead
	Form  url.Values
	Modes []choice
	// Plan is nil where no model is set.
	Plan     *app.ModelPlan
	Embeds   bool
	Currency string
}

var modelView = newView[modelPage]("model.html")

func modelInput(v *visit, p person) (in app.ModelRankInput, err error) {
	in = app.ModelRankInput{RankInput: app.RankInput{ProfileRef: p.ref()}, Mode: rank.Mode(v.field("mode")), Semantic: v.checked("semantic")}
	if in.Limit, err = v.number("top"); err == nil {
		in.MaxTokens, err = v.number("max_tokens")
	}
	return in, err
}

// showModelPlan tells what a run would send and cost before the person starts it.
func showModelPlan(v *visit, p person) error {
	settings := v.App.Settings().Model
	page := modelPage{
		listHead: listHead{p, "model"}, Form: v.r.Form, Modes: choices([]rank.Mode{rank.ModeStaged, rank.ModeAgent}, v.field("mode")),
		Embeds: settings.EmbeddingModel != "", Currency: settings.PriceCurrency,
	}
	if settings.Name == "" {
		return modelView.render(v, "Rank with a model", page)
	}
	in, err := modelInput(v, p)
	if err != nil {
		return err
	}
	plan, err := call(v, app.PlanModelRanking, in)
	if err != nil {
		return err
	}
	for _, warning := range plan.Warnings {
		v.warn("%s", sentence(warning))
	}
	page.Plan = &plan
	return modelView.render(v, "Rank with a model", page)
}

func rankWithModel(v *visit, p person) error {
	in, err := modelInput(v, p)
	if err != nil {
		return err
	}
	if v.checked("count") {
		query := url.Values{}
		for _, name := range []string{"mode", "top", "max_tokens", "semantic", profileField} {
			query.Set(name, v.field(name))
		}
		return v.redirect("/app/shortlist/model?" + query.Encode())
	}
	p.Here = "/app/shortlist"
	return start(v, "Ranking with the model", app.RankWithModel, in, func(v *visit, out app.RankOutput, err error) error {
		if err != nil {
			return stopped(v, err, "/app/shortlist/model")
		}
		v.shownPerson = p
		// The page can be opened again after its jobs were labelled.
		grades, err := gradesOf(v, p)
		if err != nil {
			return err
		}
		rows := slices.Clone(out.Results)
		for i := range rows {
			rows[i].Label = grades[rows[i].ID]
		}
		return shortlistPage{listHead: listHead{p, "model"}, Spent: spent(v, out.Stages)}.render(v, out, rows)
	})
}

type answerPage struct {
	listHead
	Question string
	app.AskOutput
	Spent *spending
}

var answerView = newView[answerPage]("answer.html")

func ask(v *visit, p person) error {
	in := app.AskInput{Question: v.field("question"), ProfileRef: p.ref()}
	p.Here = "/app/shortlist/model"
	return start(v, "Asking the model", app.Ask, in, func(v *visit, out app.AskOutput, err error) error {
		if err != nil {
			return stopped(v, err, p.Here)
		}
		for _, warning := range out.Warnings {
			v.warn("%s", sentence(warning))
		}
		return answerView.render(v, "The model's answer", answerPage{listHead{p, "model"}, in.Question, out, spent(v, out.Stages)})
	})
}
