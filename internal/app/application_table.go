package app

import (
	"cmp"
	"context"
	"strings"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/store"
	"jobsift/internal/track"
	"jobsift/internal/words"
)

// ApplicationFormats are those that applications are exported in: a table, or a calendar.
var ApplicationFormats = []string{"csv", "ics"}

// ExportApplicationsInput chooses the format.
type ExportApplicationsInput struct {
	Format string `json:"format,omitempty" jsonschema:"csv, the default, or ics for a calendar of interviews and follow-ups"`
}

// ExportedApplications is every application as a table, or their interviews and follow-ups as a calendar.
type ExportedApplications struct {
	Format       string `json:"format"`
	Applications int    `json:"applications"`
	Events       int    `json:"events,omitempty"`
	Content      string `json:"content"`
}

// ExportApplications writes the applications as CSV or iCalendar.
var ExportApplications = Define(Spec{
	Name: "export_applications", Title: "Export applications",
	Description: "Gives every application as CSV, with its history, notes, contacts and interviews; or a calendar of the " +
		"interviews and follow-ups.",
}, (*App).exportApplications)

func (a *App) exportApplications(ctx context.Context, in ExportApplicationsInput) (out ExportedApplications, err error) {
	if out.Format, err = OneOf("format", cmp.Or(in.Format, "csv"), ApplicationFormats); err != nil {
		return out, err
	}
	all, err := a.Store.Applications(ctx)
	if err != nil {
		return out, err
	}
	var content strings.Builder
	if out.Format == "ics" {
		out.Events, err = track.WriteCalendar(&content, all, a.Now())
	} else {
		err = track.WriteCSV(&content, all)
	}
	out.Applications = len(all)
	out.Content = content.String()
	return out, err
}

// ImportApplicationsInput is a list of applications to read.
type ImportApplicationsInput struct {
	File  Upload                `json:"-"`
	Dates spreadsheet.DateOrder `json:"dates,omitempty" jsonschema:"dmy or mdy, for dates such as 01/02/2025"`
	Map   map[string]string     `json:"map,omitempty" jsonschema:"The field of a column, or the stage of a status"`
}

// ImportedApplications counts what became of a list's rows.
type ImportedApplications struct {
	New       int               `json:"new"`
	Changed   int               `json:"changed"`
	Unchanged int               `json:"unchanged"`
	Skipped   int               `json:"skipped"`
	Skips     []track.Problem   `json:"skips"`
	Warnings  []message.Message `json:"warnings"`
}

// ImportApplications reads another tracker's list. Reading it again changes nothing, and never moves an application back.
var ImportApplications = Define(Spec{
	Name: "import_applications", Title: "Import applications", Writes: true,
	Description: "Reads LinkedIn's applications export, a career-ops tracker, or any table with a title, a company and a status.",
}, (*App).importApplications)

func (a *App) importApplications(ctx context.Context, in ImportApplicationsInput) (out ImportedApplications, err error) {
	if in.Dates, err = OneOf("dates", in.Dates, spreadsheet.DateOrders); err != nil {
		return out, err
	}
	if in.File.Body == nil {
		return out, job.Errorf(job.InvalidArgument, "no file was given").WithHint("Give a list of applications.")
	}
	now := a.Now()
	list, err := track.Read(in.File.Body, track.ReadOptions{Dates: in.Dates, Map: in.Map, Now: now})
	if err != nil {
		return out, ingest.FileError(in.File.Name, err)
	}
	out.describeProblems(list)
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		all, err := linkedApplications(ctx, tx, now)
		if err = cmp.Or(err, linkRows(ctx, &tx.Reader, list.Applications)); err != nil {
			return err
		}
		index := track.NewIndex(all)
		for _, row := range list.Applications {
			application := matchOrCreate(index, row)
			changed := track.Merge(application, row, now)
			switch {
			case application.ID == "":
				application.ID = NewID()
				out.New++
				err = keepPosting(ctx, &tx.Reader, application, now)
			case changed:
				out.Changed++
			default:
				out.Unchanged++
			}
			if err := cmp.Or(err, tx.PutApplication(ctx, application)); err != nil {
				return err
			}
		}
		_, err = linkedApplications(ctx, tx, now)
		return err
	})
	return out, err
}

// mostRowWarnings is how many rows with an unreadable cell are named one by one.
const mostRowWarnings = 5

func (out *ImportedApplications) describeProblems(list track.List) {
	out.Skipped = len(list.Skipped)
	out.Skips = list.Skipped
	for i, problem := range list.Partial {
		if i == mostRowWarnings {
			out.Warnings = append(out.Warnings, message.New("%d more cells could not be read.", len(list.Partial)-i))
			break
		}
		out.Warnings = append(out.Warnings, message.New("Line %d: %s.", problem.Line, problem.Reason))
	}
	if len(list.UnusedColumns) > 0 {
		out.Warnings = append(out.Warnings, message.New("These columns were left out: %s. Use one with %s.",
			words.Clip(strings.Join(list.UnusedColumns, ", "), 1000), message.Argument("map", "COLUMN=FIELD")))
	}
}

// linkRows ties each row to the stored job that has its link or, in our own export, its job id. That comes before rows
// are matched to applications, since it tells two applications of one title and company apart.
func linkRows(ctx context.Context, st *store.Reader, rows []*job.Application) error {
	byLink, err := jobsByLink(ctx, st, rows)
	if err != nil {
		return err
	}
	for _, row := range rows {
		j := byLink[row.URL]
		if row.JobID != "" {
			// An id from another store names no job here, or by chance another one.
			if named, err := st.Job(ctx, row.JobID); err == nil && (named.ID == row.JobID || named.Title == row.Title) {
				j = named
			}
		}
		row.JobID = ""
		if j != nil {
			link(row, j)
		}
	}
	return nil
}
