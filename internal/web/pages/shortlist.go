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
	AnyNew   bool
	Coverage *app.Coverage
	Spent    *spending
}

type shortlistRow struct {
	rank.Result
	Marks marks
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
		page.Tab, in.Dropped = "dropped", true
	case v.checked("new"):
		page.Tab, in.New = "new", p.cursor()
	}
	out, err := call(v, app.RankJobs, in)
	if err != nil {
		return err
	}
	rows, more := out.Results, out.NextCursor != ""
	if in.Dropped {
		rows, more = out.Dropped, len(out.Dropped) == in.Limit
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
	page.RankOutput, page.Steps = out, funnelSteps(out.Funnel, page.Gate)
	for _, row := range rows {
		back := v.r.URL.RequestURI() + "#job-" + row.ID
		page.Rows = append(page.Rows, shortlistRow{row, marks{row.ID, page.Person.Name, gradeWord(row.Label), row.Application, back}})
		page.AnyNew = page.AnyNew || row.New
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
	if _, err := call(v, app.MoveCursor, app.Watch{Name: p.cursor(), Position: position}); err != nil {
		return err
	}
	v.say("From now on, only jobs that arrive or change are marked new.")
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
