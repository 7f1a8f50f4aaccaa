package pages

import (
	"jobsift/internal/app"
)

// home leads to the first step that is still to do, or to today's work.
func home(v *visit) error {
	p, err := v.person()
	if err != nil {
		return err
	}
	if p.Name == "" {
		return v.redirect("/app/start")
	}
	return toFirstJobsOr(v, "/app/today")
}

// toFirstJobsOr leads to the step that adds jobs while there are none, and otherwise to a page.
func toFirstJobsOr(v *visit, page string) error {
	latest, err := call(v, app.ListJobs, app.ListInput{IncludeClosed: true, Page: app.Page{Limit: 1}})
	switch {
	case err != nil:
		return err
	case len(latest.Results) == 0:
		return v.redirect("/app/start/jobs")
	}
	return v.redirect(page)
}

var (
	startView     = newView[struct{}]("start.html")
	startJobsView = newView[intake]("start_jobs.html")
)

func showStart(v *visit) error { return startView.render(v, "Welcome", struct{}{}) }

func showStartJobs(v *visit) error { return startJobsView.render(v, "Add jobs", intake{First: true}) }
