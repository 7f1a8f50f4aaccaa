package app

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/store"
	"jobsift/internal/track"
)

// ApplicationsCSV is every application as a table.
type ApplicationsCSV struct {
	Applications int    `json:"applications"`
	Content      string `json:"content"`
}

// ExportApplications writes the applications as CSV.
var ExportApplications = Define(Spec{
	Name: "export_applications", Title: "Export applications", Description: "Gives every application as CSV, with its stage history and notes.",
}, func(a *App, ctx context.Context, _ struct{}) (ApplicationsCSV, error) {
	all, err := a.Store.Applications(ctx)
	var content strings.Builder
	err = cmp.Or(err, track.WriteCSV(&content, all))
	return ApplicationsCSV{Applications: len(all), Content: content.String()}, err
})

// ImportApplicationsInput is a list of applications to read.
type ImportApplicationsInput struct {
	File  Upload                `json:"-"`
	Dates spreadsheet.DateOrder `json:"dates,omitempty" jsonschema:"dmy or mdy, for dates such as 01/02/2025"`
}

// ImportedApplications counts what became of a list's rows.
type ImportedApplications struct {
	New       int           `json:"new"`
	Changed   int           `json:"changed"`
	Unchanged int           `json:"unchanged"`
	Skipped   int           `json:"skipped"`
	Skips     []ingest.Skip `json:"skips"`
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
	rows, err := track.Read(in.File.Body, in.Dates, func(line int, reason string) {
		out.Skips = append(out.Skips, ingest.Skip{Line: line, Reason: reason})
	})
	if err != nil {
		return ImportedApplications{}, ingest.FileError(in.File.Name, err)
	}
	slices.SortFunc(out.Skips, func(a, b ingest.Skip) int { return a.Line - b.Line })
	out.Skipped = len(out.Skips)
	if err := a.linkToJobs(ctx, rows); err != nil {
		return out, err
	}
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		all, err := tx.Applications(ctx)
		index := track.NewIndex(all)
		for i := 0; err == nil && i < len(rows); i++ {
			application := adopt(index, rows[i])
			switch changed := track.Absorb(application, rows[i], a.Now()); {
			case application.ID == "":
				application.ID = NewID()
				out.New++
			case changed:
				out.Changed++
			default:
				out.Unchanged++
			}
			err = tx.PutApplication(ctx, application)
		}
		return err
	})
	return out, err
}

// linkToJobs ties each row to the stored posting that alone has its link.
func (a *App) linkToJobs(ctx context.Context, rows []*job.Application) error {
	urls := make([]string, len(rows))
	for i, row := range rows {
		urls[i] = row.URL
	}
	postings, err := a.Store.PostingsByLink(ctx, urls)
	for _, row := range rows {
		if found := postings[row.URL]; len(found) == 1 {
			row.PostingN, row.JobN = found[0].PostingN, found[0].JobN
		}
	}
	return err
}
