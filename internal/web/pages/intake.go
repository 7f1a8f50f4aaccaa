package pages

import (
	"fmt"

	"jobsift/internal/app"
	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
)

// intake is the forms that bring jobs in. They stand on Sources, and with First on the last step of a first visit.
type intake struct{ First bool }

func importFiles(v *visit) (err error) {
	in := app.ImportInput{Dates: spreadsheet.DateOrder(v.field("dates"))}
	if in.Map, err = v.pairs("map", "Stelle = title"); err != nil {
		return err
	}
	if in.Uploads, err = v.uploads("files"); err != nil {
		return err
	}
	next := v.backOr("/app/sources")
	return start(v, "Importing files", app.Import, in, func(v *visit, out app.ImportOutput, err error) error {
		if err != nil {
			return stopped(v, err, "/app/sources")
		}
		v.say("Read %s: %s.", plural(len(out.Files), "file"), tally(out.Counts))
		for _, file := range out.Files {
			if file.Error != nil {
				v.notices = append(v.notices, noticeOf(file.Error))
			}
			v.warnOfSkips(file.Name, file.Skipped, file.Skips)
			for _, warning := range file.Warnings {
				v.warn("%s: %s", file.Name, warning)
			}
		}
		return v.redirect(next)
	})
}

func (v *visit) warnOfSkips(file string, skipped int, skips []ingest.Skip) {
	if len(skips) > 0 {
		v.warn("%s: left out %s. The first is line %d: %s", file, plural(skipped, "row"), skips[0].Line, skips[0].Reason)
	}
}

// tally tells what became of some postings.
func tally(c ingest.Counts) string {
	text := plural(c.New, "new posting")
	for _, part := range []struct {
		n    int
		word string
	}{{c.Changed, "changed"}, {c.Reopened, "reopened"}, {c.Closed, "closed"}, {c.Unchanged, "unchanged"}} {
		if part.n > 0 {
			text += fmt.Sprintf(", %s %s", job.Amount(float64(part.n)), part.word)
		}
	}
	return text
}

func pastePosting(v *visit) error {
	out, err := call(v, app.AddPosting, app.AddInput{
		Text: v.field("text"), Title: v.field("title"), Company: v.field("company"), Location: v.field("location"), URL: v.field("url"),
	})
	if err != nil {
		return err
	}
	if out.Outcome == "new" {
		v.say("The posting is stored.")
	} else {
		v.say("This job was known already.")
	}
	return v.redirect("/app/jobs/" + out.ID)
}
