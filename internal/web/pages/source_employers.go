package pages

import (
	"jobsift/internal/app"
	"jobsift/internal/job"
)

// sampledBoards is how many boards one press of "Look at their jobs" reads.
const sampledBoards = 10

type employersPage struct {
	app.EmployerList
	Query string
	// Missing says that no directory is loaded, and Suggested that the rows are suggestions for the profile.
	Missing, Suggested bool
	Pager              pager
}

var employersView = newView[employersPage]("employers.html")

// showEmployers finds employers by name or, without one, suggests some for the profile.
func showEmployers(v *visit, p person) (err error) {
	page := employersPage{Query: v.field("q"), Suggested: v.field("q") == ""}
	rows := app.Page{Cursor: v.field("cursor")}
	if page.Suggested {
		page.EmployerList, err = call(v, app.SuggestEmployers, app.SuggestInput{ProfileRef: p.ref(), Page: rows})
	} else {
		page.EmployerList, err = call(v, app.FindEmployers, app.FindEmployersInput{Query: page.Query, Page: rows})
	}
	page.Missing = job.HasCode(err, job.NotFound)
	if err != nil && !page.Missing {
		v.refuse(err)
	}
	page.Pager = v.pager(page.NextCursor)
	return employersView.render(v, "Find employers", page)
}

func loadDirectory(v *visit) error {
	return start(v, "Downloading the directory of employers", app.AddPublishedDirectory, struct{}{},
		func(v *visit, out app.DirectoryCounts, err error) error {
			if err != nil {
				return stopped(v, err, "/app/sources/employers")
			}
			v.say("The directory holds %s.", plural(out.Boards, "employer"))
			v.warnAll(out.Warnings)
			return v.redirect("/app/sources/employers")
		})
}

func sampleEmployers(v *visit, p person) error {
	return start(v, "Looking at employers' jobs", app.SuggestEmployers, app.SuggestInput{ProfileRef: p.ref(), Sample: sampledBoards},
		func(v *visit, out app.EmployerList, err error) error {
			if err != nil {
				return stopped(v, err, "/app/sources/employers")
			}
			v.say("Looked at the jobs of %s.", plural(out.Sampled, "employer"))
			return v.redirect("/app/sources/employers")
		})
}
