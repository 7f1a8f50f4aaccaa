package pages

import (
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/ingest"
	"jobsift/internal/message"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/track"
)

// intake is the forms that bring jobs in. They stand on Sources, and with First on the last step of a first visit.
type intake struct{ First bool }

func importFiles(v *visit) (err error) {
	in := app.ImportInput{Dates: spreadsheet.DateOrder(v.field("dates")), Replace: v.checked("replace")}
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
		read := slices.DeleteFunc(slices.Clone(out.Files), func(file ingest.FileReport) bool { return file.Error != nil })
		v.say("Read %s: %s.%s", plural(len(read), "file"), tally(out.Counts), v.jobsAfterArrivals(out.Counts))
		if !out.Hint.IsZero() {
			v.warn("%s", out.Hint)
		}
		for _, file := range out.Files {
			if file.Error != nil {
				v.notices = append(v.notices, v.voice().noticeOf(file.Error))
			}
			v.warnOfSkips(file.Name, file.Skipped, file.Skips)
			for _, warning := range file.Warnings {
				v.warn("%s: %s", file.Name, warning)
			}
			if len(file.LeftOut) > 0 {
				v.warn("%s: these columns were left out: %s.", file.Name, strings.Join(file.LeftOut, ", "))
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
func tally(c ingest.Counts) message.Message {
	parts := []message.Message{message.New("%s", plural(c.New, "new posting"))}
	add := func(n int, part message.Message) {
		if n > 0 {
			parts = append(parts, part)
		}
	}
	add(c.Changed, message.New("%d changed", c.Changed))
	add(c.Reopened, message.New("%d reopened", c.Reopened))
	add(c.Closed, message.New("%d closed", c.Closed))
	add(c.Unchanged, message.New("%d unchanged", c.Unchanged))
	return message.Join(", ", parts...)
}

// jobsAfterArrivals says how many open jobs there are, where that is fewer than the postings that just arrived suggest.
func (v *visit) jobsAfterArrivals(c ingest.Counts) string {
	if c.New == 0 {
		return ""
	}
	stats, err := call(v, app.CorpusStats, struct{}{})
	if err != nil || stats.Postings == stats.Jobs {
		return ""
	}
	return " " + v.voice().word(message.New("You now have %s: postings of the same job count as one.", plural(stats.OpenJobs, "open job")))
}

func pastePosting(v *visit) error {
	address, err := track.TypedLink(v.field("url"))
	if err != nil {
		return err
	}
	out, err := call(v, app.AddPosting, app.AddInput{
		Text: v.field("text"), Title: v.field("title"), Company: v.field("company"), Location: v.field("location"), URL: address,
	})
	if err != nil {
		return err
	}
	if out.Outcome == "new" {
		v.say("The posting is added.")
	} else {
		v.say("This job was known already.")
	}
	return v.redirect("/app/jobs/" + out.ID)
}
