package pages

import (
	"bytes"
	"cmp"
	"html/template"
	"io"
	"strconv"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/track"
)

// applicationForm edits an application, or starts one if its ID is empty. Key names it or its job to the server.
type applicationForm struct {
	job.Application
	Key, Back string
	Stages    []choice
}

func formFor(a job.Application, key, back string) applicationForm {
	return applicationForm{a, key, back, stageChoices(a.Stage)}
}

func stageChoices(chosen job.ApplicationStage) []choice {
	return choices(job.ApplicationStages, string(chosen))
}

var applicationView = newView[applicationForm]("application.html", template.FuncMap{"stages": stageChoices})

// applicationTo finds an application by its id or its job's.
func applicationTo(v *visit, id string) (job.Application, error) {
	out, err := call(v, app.ListApplications, app.ApplicationsInput{JobID: id})
	if len(out.Applications) == 0 {
		return job.Application{}, err
	}
	return out.Applications[0], err
}

func applicationPath(id string) string { return "/app/applications/" + id }

// entryOf is the entry that the address names; -1, which no entry has, if that is no number.
func entryOf(v *visit) int {
	entry, _ := strconv.Atoi(v.r.PathValue("entry"))
	return cmp.Or(entry, -1)
}

func showApplication(v *visit) error {
	a, err := applicationTo(v, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	return applicationView.render(v, a.Title, formFor(a, a.ID, applicationPath(a.ID)))
}

// updateApplication adds a note, and changes the stage or the follow-up if the person changed them.
func updateApplication(v *visit) error {
	in := app.TrackInput{JobID: v.r.PathValue("id"), On: v.field("on"), Note: v.field("note"), ForwardOnly: v.checked("untracked")}
	if v.changed("stage") {
		in.Stage = job.ApplicationStage(v.field("stage"))
	}
	if v.changed("follow_up") {
		in.FollowUp = cmp.Or(v.field("follow_up"), track.NoFollowUp)
	}
	out, err := call(v, app.TrackJob, in)
	if err != nil {
		return err
	}
	back := v.backOr(applicationPath(out.Application.ID))
	if out.MoveEntry != 0 || len(out.Warnings) > 0 {
		v.sayTracked(out, back)
	} else {
		v.say("Saved.")
	}
	return v.redirect(back)
}

func recordFollowUp(v *visit) error {
	out, err := call(v, app.TrackJob, app.TrackInput{JobID: v.r.PathValue("id"), Note: "Followed up.", FollowUp: track.NoFollowUp})
	if err != nil {
		return err
	}
	v.say("Noted that you followed up on %s.", out.Application.Title)
	return v.back(applicationPath(out.Application.ID))
}

func addContact(v *visit) error {
	contact := app.ContactInput{Name: v.field("name"), Role: v.field("role"), Email: v.field("email"), Phone: v.field("phone")}
	return addEntry(v, app.TrackInput{Contact: &contact})
}

func addInterview(v *visit) (err error) {
	interview := app.InterviewInput{At: v.field("at"), With: v.field("with"), Where: v.field("where")}
	if interview.Minutes, err = v.number("minutes"); err != nil {
		return err
	}
	return addEntry(v, app.TrackInput{Interview: &interview})
}

// addDocument keeps a file or, without one, the pasted text of the posting.
func addDocument(v *visit) error {
	file, err := v.upload("file")
	if err != nil {
		return err
	}
	document := app.DocumentInput{Name: track.PostingName, Text: v.field("posting")}
	switch {
	case file != nil:
		document.Name = file.Name
		if document.Content, err = io.ReadAll(io.LimitReader(file.Body, track.MaxDocument+1)); err != nil {
			return err
		}
	case document.Text == "":
		return job.Errorf(job.InvalidArgument, "no file was given").WithHint("Choose the one that you sent.")
	}
	return addEntry(v, app.TrackInput{Document: &document})
}

func addEntry(v *visit, in app.TrackInput) error {
	in.JobID = v.r.PathValue("id")
	out, err := call(v, app.TrackJob, in)
	if err != nil {
		return err
	}
	v.say("Saved.")
	return v.redirect(applicationPath(out.Application.ID))
}

// correctApplication corrects the title, company and link or, if the address names one, an entry.
func correctApplication(v *visit) error {
	in := app.EditApplicationInput{JobID: v.r.PathValue("id"), Correction: track.Correction{
		Title: v.change("title"), Company: v.change("company"), URL: v.change("url"),
		Stage: v.change("stage"), On: v.change("on"), Note: v.change("note"),
		Name: v.change("name"), Role: v.change("role"), Email: v.change("email"), Phone: v.change("phone"),
		At: v.change("at"), With: v.change("with"), Where: v.change("where"),
	}}
	if v.r.PathValue("entry") != "" {
		in.Entry = entryOf(v)
	}
	if v.changed("minutes") {
		minutes, err := v.number("minutes")
		if err != nil {
			return err
		}
		in.Minutes = &minutes
	}
	if in.Correction != (track.Correction{}) {
		if _, err := call(v, app.EditApplication, in); err != nil {
			return err
		}
		v.say("Corrected.")
	}
	return v.redirect(applicationPath(in.JobID))
}

func removeEntry(v *visit) error {
	out, err := call(v, app.EditApplication, app.EditApplicationInput{JobID: v.r.PathValue("id"), Entry: entryOf(v), Remove: true})
	if err != nil {
		return err
	}
	v.say("Removed.")
	return v.redirect(applicationPath(out.Application.ID))
}

type keptPostingPage struct {
	app.KeptDocument
	Application string
	Blocks      []block
}

var keptPostingView = newView[keptPostingPage]("application_posting.html")

// showDocument shows a posting's text. Any other document is only ever a download, so that the browser runs nothing in it.
func showDocument(v *visit) error {
	out, err := call(v, app.GetApplicationDocument, app.EntryRef{JobID: v.r.PathValue("id"), Entry: entryOf(v)})
	if err != nil {
		return err
	}
	if out.Posting && out.Text != "" {
		return keptPostingView.render(v, "The posting as it was", keptPostingPage{out, applicationPath(v.r.PathValue("id")), blocksOf(out.Text)})
	}
	return v.download(out.Name, "application/octet-stream", bytes.NewReader(out.Content))
}

func forgetApplication(v *visit) error {
	out, err := call(v, app.ForgetApplication, app.ForgetInput{JobID: v.r.PathValue("id")})
	if err != nil {
		return err
	}
	v.say("%s is no longer tracked.", out.Application.Title)
	return v.redirect("/app/applications")
}
