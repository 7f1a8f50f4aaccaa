package pages

import (
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
)

// column is the applications at one stage. Next is the stage that one press moves them to, if any.
type column struct {
	Stage, Next  job.ApplicationStage
	Applications []job.Application
}

type applicationsPage struct {
	Open, Ended []column
	Total, Due  int
	Stages      []choice
}

var (
	applicationsView = newView[applicationsPage]("applications.html")
	applicationView  = newView[applicationForm]("application.html")
)

func showApplications(v *visit) error {
	out, err := call(v, app.ListApplications, app.ApplicationsInput{})
	if err != nil {
		return err
	}
	stages := job.ApplicationStages
	columns, last := make([]column, len(stages)), slices.Index(stages, job.StageOffer)
	for i, stage := range stages {
		columns[i].Stage = stage
		if i < last {
			columns[i].Next = stages[i+1]
		}
		columns[i].Applications = slices.DeleteFunc(slices.Clone(out.Applications), func(a job.Application) bool { return a.Stage != stage })
	}
	return applicationsView.render(v, "Applications", applicationsPage{
		Open: columns[:last+1], Ended: columns[last+1:], Total: len(out.Applications), Due: out.Due, Stages: choices(stages, string(job.StageApplied)),
	})
}

// applicationForm edits an application, or starts one if its ID is empty. Key names it or its job to the server.
type applicationForm struct {
	job.Application
	Key, Back string
	Stages    []choice
}

func formFor(a job.Application, key, back string) applicationForm {
	return applicationForm{a, key, back, choices(job.ApplicationStages, string(a.Stage))}
}

// applicationTo finds an application by its id or its job's.
func applicationTo(v *visit, id string) (job.Application, error) {
	out, err := call(v, app.ListApplications, app.ApplicationsInput{JobID: id})
	if len(out.Applications) == 0 {
		return job.Application{}, err
	}
	return out.Applications[0], err
}

func showApplication(v *visit) error {
	a, err := applicationTo(v, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	return applicationView.render(v, a.Title, formFor(a, a.ID, "/app/applications/"+a.ID))
}

func saveApplication(v *visit) error {
	in := app.TrackInput{
		JobID: v.field("id"), Title: v.field("title"), Company: v.field("company"), URL: v.field("url"),
		Stage: job.ApplicationStage(v.field("stage")), On: v.field("on"), Note: v.field("note"),
	}
	// A follow-up that was left as it stood is not sent, so that a new stage sets its own.
	if in.FollowUp = v.field("follow_up"); in.FollowUp == v.field("follow_up_was") {
		in.FollowUp = ""
	} else if in.FollowUp == "" {
		in.FollowUp = "none"
	}
	out, err := call(v, app.TrackJob, in)
	if err != nil {
		return err
	}
	v.say("%s: %s.", out.Application.Title, out.Application.Stage)
	return v.back("/app/applications")
}

func forgetApplication(v *visit) error {
	out, err := call(v, app.ForgetApplication, app.ForgetInput{JobID: v.r.PathValue("id")})
	if err != nil {
		return err
	}
	v.say("%s is no longer tracked.", out.Application.Title)
	return v.redirect("/app/applications")
}

func exportApplications(v *visit) error {
	out, err := call(v, app.ExportApplications, app.ExportApplicationsInput{})
	if err != nil {
		return err
	}
	return v.download("applications.csv", "text/csv; charset=utf-8", strings.NewReader(out.Content))
}

func importApplications(v *visit) error {
	file, err := v.upload("file")
	if err != nil {
		return err
	}
	in := app.ImportApplicationsInput{Dates: spreadsheet.DateOrder(v.field("dates"))}
	if file != nil {
		in.File = *file
	}
	out, err := call(v, app.ImportApplications, in)
	if err != nil {
		return err
	}
	v.say("Applications: %d new, %d changed, %d unchanged.", out.New, out.Changed, out.Unchanged)
	if out.Skipped > 0 {
		v.warn("%s: left out %s. The first is line %d: %s", in.File.Name, plural(out.Skipped, "row"), out.Skips[0].Line, out.Skips[0].Reason)
	}
	return v.redirect("/app/applications")
}
