package pages

import (
	"fmt"
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/track"
)

// column is the applications at one stage. Next is the stage that one press moves them to, if any.
type column struct {
	Stage, Next  job.ApplicationStage
	Applications []job.Application
}

type applicationsPage struct {
	Open, Ended []column
	Upcoming    []track.Appointment
	Total, Due  int
	Stages      []choice
}

var applicationsView = newView[applicationsPage]("applications.html")

func showApplications(v *visit) error {
	out, err := call(v, app.ListApplications, app.ApplicationsInput{})
	if err != nil {
		return err
	}
	page := applicationsPage{
		Total: len(out.Applications), Due: out.Due, Upcoming: out.Upcoming, Stages: choices(job.ApplicationStages, string(job.StageApplied)),
	}
	for i, stage := range job.ApplicationStages {
		c := column{Stage: stage}
		c.Applications = slices.DeleteFunc(slices.Clone(out.Applications), func(a job.Application) bool { return a.Stage != stage })
		if stage.Ended() {
			page.Ended = append(page.Ended, c)
			continue
		}
		c.Next = job.ApplicationStages[i+1]
		page.Open = append(page.Open, c)
	}
	return applicationsView.render(v, "Applications", page)
}

// addApplication tracks a job by its title and company.
func addApplication(v *visit) error {
	out, err := call(v, app.TrackJob, app.TrackInput{
		Title: v.field("title"), Company: v.field("company"), URL: v.field("url"), Stage: job.ApplicationStage(v.field("stage")),
	})
	if err != nil {
		return err
	}
	v.sayTracked(out, "/app/applications")
	return v.back("/app/applications")
}

// moveApplication answers a button that names a stage. Its page may be old, so it never moves an application back.
// A button that showed as pressed takes its stage back.
func moveApplication(v *visit) (err error) {
	id := v.r.PathValue("id")
	var out app.TrackOutput
	if pressed := job.ApplicationStage(v.field("undo")); pressed != "" {
		out.Application, err = takeStageBack(v, id, pressed)
	} else {
		out, err = call(v, app.TrackJob, app.TrackInput{JobID: id, Stage: job.ApplicationStage(v.field("stage")), ForwardOnly: true})
	}
	switch {
	case err != nil:
		return err
	case v.scripted():
		return marksView.fragment(v, "track-buttons", marks{JobID: id, Stage: string(out.Application.Stage), Back: v.field("back")})
	case out.Application.ID != "":
		v.sayTracked(out, v.backOr("/app/applications"))
	}
	return v.back("/app/applications")
}

func takeStageBack(v *visit, id string, stage job.ApplicationStage) (job.Application, error) {
	a, err := applicationTo(v, id)
	if err != nil || a.Stage != stage {
		return a, err
	}
	return undoMove(v, a, a.History[len(a.History)-1].Entry)
}

// sayTracked tells the stage, and offers to undo a move.
func (v *visit) sayTracked(out app.TrackOutput, back string) {
	a := out.Application
	if len(out.Warnings) > 0 {
		v.warn("%s is already at “%s”, and stays there. You can move it back on its own page.", a.Title, stageName(a.Stage))
		return
	}
	v.say("%s: %s.", a.Title, strings.ToLower(v.voice().Text(string(stageName(a.Stage)))))
	if out.MoveEntry != 0 {
		v.offerUndo(fmt.Sprintf("/app/applications/%s/entries/%d/undo", a.ID, out.MoveEntry), back)
	}
}

func stageName(stage job.ApplicationStage) ownWord { return ownWord(nameOf(string(stage))) }

func undoApplicationMove(v *visit) error {
	a, err := applicationTo(v, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	after, err := undoMove(v, a, entryOf(v))
	if err != nil {
		return err
	}
	if after.ID == "" {
		v.say("%s is no longer tracked.", a.Title)
		if strings.Contains(v.field("back"), a.ID) {
			return v.redirect("/app/applications")
		}
	} else {
		v.say("%s is back at “%s”.", a.Title, stageName(after.Stage))
	}
	return v.back("/app/applications")
}

// undoMove removes a history line. If the person has put nothing else into the application, it goes too.
func undoMove(v *visit, a job.Application, entry int) (job.Application, error) {
	own := a
	own.Documents = slices.DeleteFunc(slices.Clone(a.Documents), func(d job.Attachment) bool { return d.Posting && a.JobID != "" })
	if track.CountEntries(&own) == 1 && a.History[0].Entry == entry && !a.FollowUpChosen {
		_, err := call(v, app.ForgetApplication, app.ForgetInput{JobID: a.ID})
		return job.Application{}, err
	}
	out, err := call(v, app.EditApplication, app.EditApplicationInput{JobID: a.ID, Entry: entry, Remove: true})
	return out.Application, err
}

func exportApplications(v *visit) error {
	out, err := call(v, app.ExportApplications, app.ExportApplicationsInput{Format: v.field("format")})
	if err != nil {
		return err
	}
	if out.Format == "ics" {
		return v.download("applications.ics", "text/calendar; charset=utf-8", strings.NewReader(out.Content))
	}
	return v.downloadTable("applications.csv", out.Content)
}

func importApplications(v *visit) (err error) {
	in := app.ImportApplicationsInput{Dates: spreadsheet.DateOrder(v.field("dates"))}
	if in.Map, err = v.pairs("map", "Who = company"); err != nil {
		return err
	}
	file, err := v.upload("file")
	if err != nil {
		return err
	}
	if file != nil {
		in.File = *file
	}
	out, err := call(v, app.ImportApplications, in)
	if err != nil {
		return err
	}
	v.say("Applications: %d new, %d changed, %d unchanged.", out.New, out.Changed, out.Unchanged)
	if out.Skipped > 0 {
		first := out.Skips[0]
		v.warn("%s: left out %s. The first is line %d: %s.", in.File.Name, plural(out.Skipped, "row"), first.Line, first.Reason)
	}
	v.warnAll(out.Warnings)
	return v.redirect("/app/applications")
}
