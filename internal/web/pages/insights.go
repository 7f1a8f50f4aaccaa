package pages

import (
	"jobsift/internal/app"
	"jobsift/internal/insight"
	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/place"
	"jobsift/internal/store"
)

type insightsPage struct {
	Person person
	insight.Report
	Applications       *insight.Outcomes
	PayPlots, DayPlots []rangePlot
	Store              store.Stats
	Breakdowns         []breakdown
}

// rangePlot draws percentiles on an axis from 0 to Top.
type rangePlot struct {
	Title, Unit string
	insight.Spread
	Top float64
}

// breakdown is a bar chart of the store's open jobs.
type breakdown struct {
	Title string
	Rows  []store.Count
	Most  int
}

var insightsView = newView[insightsPage]("insights.html")

func showInsights(v *visit, p person) error {
	out, err := call(v, app.GetInsights, app.InsightsInput{ProfileRef: p.ref()})
	if err != nil {
		return err
	}
	stats, err := call(v, app.CorpusStats, struct{}{})
	if err != nil {
		return err
	}
	page := insightsPage{Person: p, Report: out.Report, Applications: out.Applications, Store: stats.Stats, PayPlots: payPlots(v.voice(), out.Report)}
	if out.DaysOld != nil {
		page.DayPlots = append(page.DayPlots, rangePlot{Title: "Age of the open jobs", Unit: "days", Spread: *out.DaysOld})
	}
	if out.DaysOpen != nil {
		page.DayPlots = append(page.DayPlots, rangePlot{Title: "From posting to closing", Unit: "days", Spread: *out.DaysOpen})
	}
	shareAxes(page.DayPlots)
	for i, country := range stats.Countries {
		stats.Countries[i].Name = place.CountryName(country.Name)
	}
	for i, work := range stats.Occupations {
		stats.Occupations[i].Name = occupation.TitleIn(language.Code(v.voice().Code()), work.Name)
	}
	for _, b := range []breakdown{
		{Title: "Occupations", Rows: stats.Occupations}, {Title: "Countries", Rows: stats.Countries},
		{Title: "Levels", Rows: stats.Levels}, {Title: "Workplaces", Rows: stats.Workplaces},
	} {
		for _, row := range b.Rows {
			b.Most = max(b.Most, row.Jobs)
		}
		if b.Most > 0 {
			page.Breakdowns = append(page.Breakdowns, b)
		}
	}
	return insightsView.render(v, "Insights", page)
}

type countedJobsPage struct {
	Employer, Skill string
	Jobs            []job.Summary
}

var countedJobsView = newView[countedJobsPage]("insights_jobs.html")

// showCountedJobs lists the very jobs behind a row of the insights.
func showCountedJobs(v *visit, p person) error {
	in := app.InsightsInput{ProfileRef: p.ref(), Employer: v.field("employer"), Skill: v.field("skill")}
	out, err := call(v, app.GetInsights, in)
	if err != nil {
		return err
	}
	return countedJobsView.render(v, "Insights", countedJobsPage{in.Employer, in.Skill, out.Counted})
}

func payPlots(vo voice, report insight.Report) (plots []rangePlot) {
	unit := func(pay insight.Pay) string { return pay.Currency + "/" + vo.Text(string(pay.Period)) }
	for _, pay := range report.Pay {
		plots = append(plots, rangePlot{Title: "All levels", Unit: unit(pay), Spread: pay.Spread})
		for _, own := range report.PayAtLevel {
			if unit(own) == unit(pay) && own != pay {
				plots = append(plots, rangePlot{Title: "Your level", Unit: unit(own), Spread: own.Spread})
			}
		}
	}
	shareAxes(plots)
	return plots
}

// shareAxes gives the plots of one unit the same axis, so that they can be compared by eye.
func shareAxes(plots []rangePlot) {
	tops := map[string]float64{}
	for _, plot := range plots {
		tops[plot.Unit] = max(tops[plot.Unit], plot.P90*1.1, 1)
	}
	for i := range plots {
		plots[i].Top = tops[plots[i].Unit]
	}
}
