package pages

import (
	"cmp"
	"strconv"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/match"
	"jobsift/internal/rank"
)

const (
	shortlistRows = 20
	exportedRows  = 100
	// seenRows is how far down the list "Mark all as seen" reaches.
	seenRows = 2000
)

// cursor is the web app's own, so that looking at a page never takes a job out of a scheduled digest.
func (p person) cursor() string { return "web:" + p.Name }

// listHead is the top of the shortlist and of its sister pages.
type listHead struct {
	Person person
	Tab    string
}

type shortlistPage struct {
	listHead
	app.RankOutput
	Rows  []shortlistRow
	Gate  match.Gate
	Steps []funnelStep
	// Longer is this list with more rows. Labels reorder it, so a second page would skip jobs.
	Longer string
	// AnyNew says that a row is marked new.
	AnyNew bool
	// Folded says that a row stands for several jobs, so that there are fewer rows than jobs.
	Folded   bool
	Coverage *app.Coverage
	Spent    *spending
}

type shortlistRow struct {
	rank.Result
	Marks marks
}

func newShortlistRow(v *visit, p person, row rank.Result) shortlistRow {
	back := v.r.URL.RequestURI() + "#job-" + row.ID
	return shortlistRow{row, marks{JobID: row.ID, Profile: p.Name, Label: gradeWord(row.Label), Stage: row.Application, Back: back}}
}

var shortlistView = newView[shortlistPage]("shortlist.html")

func showShortlist(v *visit, p person) error {
	top, err := v.number("top")
	if err != nil {
		return err
	}
	in := app.RankInput{ProfileRef: p.ref(), Page: app.Page{Limit: cmp.Or(top, shortlistRows)}, MarkNew: p.cursor(), Gate: match.Gate(v.field("gate"))}
	page := shortlistPage{listHead: listHead{p, "best"}, Gate: in.Gate}
	switch {
	case in.Gate != "" || v.checked("dropped"):
		page.Tab = "dropped"
		in.Dropped = true
	case v.checked("new"):
		page.Tab = "new"
		in.New = p.cursor()
	}
	out, err := call(v, app.RankJobs, in)
	if err != nil {
		return err
	}
	rows := out.Results
	more := out.NextCursor != ""
	if in.Dropped {
		rows = out.Dropped
		more = len(out.Dropped) == in.Limit
	}
	if more {
		page.Longer = v.with("top", strconv.Itoa(in.Limit+shortlistRows)) + "#job-" + rows[len(rows)-1].ID
	}
	if page.Tab == "best" && !more && out.Funnel.Total > 0 {
		coverage, err := call(v, app.CheckCoverage, app.ProfileName{Name: p.Name})
		if err != nil {
			return err
		}
		page.Coverage = &coverage
	}
	return page.render(v, out, rows)
}

func (page shortlistPage) render(v *visit, out app.RankOutput, rows []rank.Result) error {
	page.RankOutput = out
	page.Steps = funnelSteps(out.Funnel, page.Gate)
	for _, row := range rows {
		page.Rows = append(page.Rows, newShortlistRow(v, page.Person, row))
		page.AnyNew = page.AnyNew || row.New
		page.Folded = page.Folded || len(row.Also) > 0
	}
	if v.scripted() {
		return shortlistView.fragment(v, "rows", page)
	}
	for _, warning := range out.Warnings {
		v.warn("%s", sentence(warning))
	}
	return shortlistView.render(v, "Shortlist", page)
}

func markSeen(v *visit, p person) error {
	position, err := strconv.ParseInt(v.field("position"), 10, 64)
	if err != nil {
		return notANumber("position", v.field("position"))
	}
	// Only the jobs that the profile lets through are marked, so that a wider profile finds the others new.
	unseen, err := call(v, app.RankJobs, app.RankInput{ProfileRef: p.ref(), New: p.cursor(), Page: app.Page{Limit: seenRows}})
	if err != nil {
		return err
	}
	if ids := unseen.Watch.JobIDs; len(ids) > 0 {
		if _, err := call(v, app.MoveCursor, app.Watch{Name: p.cursor(), Position: position, JobIDs: ids}); err != nil {
			return err
		}
	}
	v.say("These jobs are no longer marked new.")
	return v.redirect("/app/shortlist")
}

func exportShortlist(v *visit, p person) error {
	out, err := call(v, app.ExportShortlist, app.ExportInput{Format: v.field("format"), ProfileRef: p.ref(), Page: app.Page{Limit: exportedRows}})
	if err != nil {
		return err
	}
	name := "shortlist-" + p.Name + "."
	switch rank.Format(out.Format) {
	case rank.CSV:
		return v.downloadTable(name+"csv", out.Content)
	case rank.Markdown:
		return v.download(name+"md", "text/markdown; charset=utf-8", strings.NewReader(out.Content))
	}
	return v.download(name+out.Format, "text/plain; charset=utf-8", strings.NewReader(out.Content))
}
