package pages

import (
	"slices"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/store"
)

const (
	// summedRuns is how far back the page looks; every visit to the shortlist is a run.
	summedRuns = 2000
	runRows    = 50
)

type runRow struct {
	job.Run
	Spent *spending
}

type runsPage struct {
	Rows []runRow
	// Summed counts the runs behind Spent, and Matching those of the tab.
	Summed, Matching int
	Spent            *spending
	Tab              string
	Kinds            []string
	Cache            store.CacheStats
}

var runsView = newView[runsPage]("runs.html")

func showRuns(v *visit) error {
	out, err := call(v, app.ListRuns, app.RunsInput{ID: v.field("id"), Page: app.Page{Limit: summedRuns}})
	if err != nil {
		return err
	}
	page := runsPage{Summed: len(out.Runs), Tab: v.field("kind")}
	if page.Cache, err = call(v, app.CacheStats, struct{}{}); err != nil {
		return err
	}
	var stages []job.Stage
	for _, run := range out.Runs {
		row := runRow{run, spent(v, run.Stages)}
		stages = append(stages, run.Stages...)
		page.Kinds = append(page.Kinds, run.Kind)
		withModel := row.Spent.Tokens+row.Spent.CacheHits > 0 || run.Status == string(job.ModelUnavailable)
		if page.Tab == "" || page.Tab == run.Kind || page.Tab == "model" && withModel {
			page.Rows = append(page.Rows, row)
		}
	}
	slices.Sort(page.Kinds)
	page.Kinds = slices.Compact(page.Kinds)
	page.Spent = spent(v, stages)
	page.Matching = len(page.Rows)
	page.Rows = page.Rows[:min(len(page.Rows), runRows)]
	return runsView.render(v, "Runs", page)
}

func clearCache(v *visit) error {
	out, err := call(v, app.ClearCache, app.ClearCacheInput{Kind: v.field("kind"), Model: v.field("model")})
	if err != nil {
		return err
	}
	v.say("Cleared %s.", plural(out.Cleared, "cached result"))
	return v.redirect("/app/runs")
}
