package pages

import (
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

// marks is what the person has said of a job, for the buttons that change it.
type marks struct {
	JobID, Profile string
	// Label is yes, maybe or no, and Stage that of the application; either may be empty.
	Label, Stage string
	Back         string
}

// Early reports whether the application has not passed the stages that the buttons set.
func (m marks) Early() bool {
	return m.Stage == "" || m.Stage == string(job.StageSaved) || m.Stage == string(job.StageApplied)
}

func gradeWord(grade *job.Grade) string {
	if grade == nil {
		return ""
	}
	return app.GradeWords[*grade]
}

// gradesOf gives a person's labels by job id.
func gradesOf(v *visit, p person) (map[string]*job.Grade, error) {
	list, err := call(v, app.ListLabels, app.LabelsInput{ProfileName: p.Name})
	grades := map[string]*job.Grade{}
	for _, label := range list.Labels {
		grades[label.ID] = label.Grade
	}
	return grades, err
}

var (
	labelsView = newView[labelsPage]("labels.html")
	marksView  = newView[marks]("labels.html")
)

func labelJob(v *visit) error {
	out, err := call(v, app.LabelJob, app.LabelInput{JobID: v.r.PathValue("id"), Grade: v.field("grade"), ProfileRef: app.ProfileRef{ProfileName: v.field("profile")}})
	switch {
	case err != nil:
		return err
	case v.scripted():
		return marksView.fragment(v, "label-buttons", marks{JobID: out.ID, Profile: out.Profile, Label: gradeWord(out.Grade), Back: v.field("back")})
	}
	return v.back("/app/jobs/" + out.ID)
}

type labelsPage struct {
	listHead
	Rows []labelledRow
}

type labelledRow struct {
	job.Summary
	Marks marks
}

func showLabels(v *visit, p person) error {
	list, err := call(v, app.ListLabels, app.LabelsInput{ProfileName: p.Name})
	if err != nil {
		return err
	}
	slices.Reverse(list.Labels)
	slices.SortStableFunc(list.Labels, func(a, b app.Labelled) int { return int(*b.Grade - *a.Grade) })
	page := labelsPage{listHead: listHead{p, "labels"}}
	for _, label := range list.Labels {
		page.Rows = append(page.Rows, labelledRow{label.Summary, marks{JobID: label.ID, Profile: p.Name, Label: gradeWord(label.Grade), Back: p.Here}})
	}
	return labelsView.render(v, "Marked jobs", page)
}

func exportLabels(v *visit, p person) error {
	list, err := call(v, app.ListLabels, app.LabelsInput{ProfileName: p.Name})
	if err != nil {
		return err
	}
	return v.download("labels-"+p.Name+".qrels", "text/plain; charset=utf-8", strings.NewReader(list.Qrels))
}

func importLabels(v *visit, p person) error {
	text, err := v.uploadedText("file")
	if err != nil {
		return err
	}
	out, err := call(v, app.ImportLabels, app.QrelsInput{Qrels: text, ProfileName: p.Name})
	if err != nil {
		return err
	}
	v.say("Imported %s.", plural(out.Imported, "mark"))
	if len(out.Skipped) > 0 {
		v.warn("Left out %s. The first: %s", plural(len(out.Skipped), "line"), out.Skipped[0])
	}
	return v.redirect("/app/shortlist/labels")
}
