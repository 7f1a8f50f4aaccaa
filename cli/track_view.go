package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/sanitize"
)

func renderApplication(v *view, out app.TrackOutput) {
	a := out.Application
	v.wrap("", dotted(v.paint(bold, a.Title), a.Company))
	v.fields([2]string{"Stage", stageText(a)}, [2]string{"Follow up", followUpText(a)},
		[2]string{"Link", a.URL}, [2]string{"Id", applicationID(a)})
	section := ""
	entry := func(heading string, number int, when, text string) {
		if heading != section {
			v.heading(heading)
			section = heading
		}
		if when != "" {
			when += "  "
		}
		v.wrap(v.paint(faint, fmt.Sprintf("%3d  %s", number, when)), sanitize.Printable(text))
	}
	for _, change := range a.History {
		entry("History", change.Entry, pad(change.On, len(time.DateOnly)), stageName(change.Stage))
	}
	for _, interview := range a.Interviews {
		entry("Interviews", interview.Entry, interviewTime(interview),
			dotted(fmt.Sprintf("%d min", interview.Minutes), prefixed("with ", interview.With), interview.Where))
	}
	for _, c := range a.Contacts {
		entry("Contacts", c.Entry, "", dotted(c.Name, c.Role, c.Email, c.Phone))
	}
	for _, document := range a.Documents {
		entry("Documents", document.Entry, pad(document.On, len(time.DateOnly)), document.Name)
	}
	for _, note := range a.Notes {
		entry("Notes", note.Entry, pad(note.On, len(time.DateOnly)), note.Text)
	}
	for _, warning := range out.Warnings {
		v.notef("%s", warning)
	}
}

func renderKeptDocument(v *view, out app.KeptDocument) {
	v.linef("%s", strings.TrimRight(sanitize.Printable(out.Text), "\n"))
}

func renderApplications(v *view, out app.ApplicationsOutput) {
	if len(out.Applications) == 0 {
		v.notef("%s", out.Hint)
		return
	}
	var rows, interviews [][]string
	for _, a := range out.Applications {
		rows = append(rows, []string{applicationID(a), stageText(a), a.Since, followUpText(a), a.Title, a.Company})
	}
	v.table([]string{"ID", "STAGE", "SINCE", "FOLLOW UP", "TITLE", "COMPANY"}, rows)
	var counts []string
	for _, stage := range job.ApplicationStages {
		if n := out.ByStage[string(stage)]; n > 0 {
			counts = append(counts, count(n)+" "+stageName(stage))
		}
	}
	v.linef("\n%s; %s to follow up", list(counts), count(out.Due))
	for _, next := range out.Upcoming {
		interviews = append(interviews, []string{interviewTime(next.Interview), next.Title, next.Company, next.Where})
	}
	if len(interviews) > 0 {
		v.heading("Interviews to come")
		v.table([]string{"WHEN", "TITLE", "COMPANY", "WHERE"}, interviews)
	}
}

func interviewTime(interview job.Interview) string {
	return job.Unstamp(interview.At).Local().Format("Mon 2006-01-02 15:04")
}

// applicationID prefers the job's id, which `show` takes as well.
func applicationID(a job.Application) string { return cmp.Or(a.JobID, a.ID) }

func stageName(stage job.ApplicationStage) string { return strings.ReplaceAll(string(stage), "_", " ") }

func stageText(a job.Application) string {
	if a.JobClosed {
		return stageName(a.Stage) + " (job closed)"
	}
	return stageName(a.Stage)
}

func followUpText(a job.Application) string {
	if a.Due {
		return "due " + a.FollowUp
	}
	return a.FollowUp
}
