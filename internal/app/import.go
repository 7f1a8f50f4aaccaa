package app

import (
	"context"
	"io"
	"slices"
	"time"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/source"
	"jobsift/internal/spreadsheet"
)

// Upload is a file that is not on disk: standard input, or a browser's upload.
type Upload struct {
	Name string
	Body io.Reader
	// Size serves the progress bar; 0 if unknown.
	Size int64
}

// ImportInput names what to import, and says what the content cannot.
type ImportInput struct {
	Paths   []string              `json:"paths,omitempty" jsonschema:"Files and folders"`
	Uploads []Upload              `json:"-"`
	Source  string                `json:"source,omitempty" jsonschema:"The source of records that name none; the file's name unless given"`
	Map     map[string]string     `json:"map,omitempty" jsonschema:"For a column, the field that it fills"`
	Dates   spreadsheet.DateOrder `json:"dates,omitempty" jsonschema:"dmy or mdy, for dates such as 01/02/2025"`
	Replace bool                  `json:"replace,omitempty" jsonschema:"Store rows as they are, even where they are older or say less than the stored ones"`
	DryRun  bool                  `json:"dry_run,omitempty" jsonschema:"Show how the files are understood, and store nothing"`
}

// ImportOutput counts what became of the records, and reports on each file.
type ImportOutput struct {
	ingest.Counts
	DryRun bool                `json:"dry_run,omitempty"`
	Files  []ingest.FileReport `json:"files"`
	Hint   message.Message     `json:"hint,omitzero"`
}

// Import reads postings from files into the store. It fails only if no file could be read.
var Import = Define(Spec{
	Name: "import", Title: "Import files", Writes: true,
	Description: "Reads postings from tables, JSON, feeds and saved pages, recognised by their content.",
}, (*App).importFiles)

func (a *App) importFiles(ctx context.Context, in ImportInput) (out ImportOutput, err error) {
	importer := ingest.Importer{
		Now: a.Now(), Report: CallerOf(ctx).Report, Replace: in.Replace,
		Options: source.Options{Source: in.Source, Map: in.Map},
	}
	if importer.Options.Dates, err = OneOf("dates", in.Dates, spreadsheet.DateOrders); err != nil {
		return out, err
	}
	if err := source.CheckMap(in.Map); err != nil {
		return out, err
	}
	files, err := ingest.Find(in.Paths)
	if err != nil {
		return out, err
	}
	for _, upload := range in.Uploads {
		files = append(files, ingest.File{Name: upload.Name, Body: upload.Body, Size: upload.Size})
	}
	if len(files) == 0 {
		return out, job.Errorf(job.InvalidArgument, "no file was given").WithHint("Give a file or a folder.")
	}
	out.DryRun = in.DryRun
	if !in.DryRun {
		importer.Store = a.Store
		run := a.StartRun(ctx, "import")
		defer func() {
			stored := out.New + out.Changed
			run.Stages = []job.Stage{{Name: "store", In: stored + out.Unchanged + out.Skipped, Out: stored, DurationMS: rank.Millis(time.Since(run.started))}}
			run.Finish(err)
		}()
	}
	if out.Counts, out.Files, err = importer.Import(ctx, files); err != nil {
		return out, err
	}
	if !in.DryRun {
		if err := a.linkApplications(ctx); err != nil {
			return out, err
		}
	}
	if out.Older > 0 {
		out.Hint = message.New("%d of the rows are older than the stored postings, so they only filled gaps. To store them anyway, add %s.",
			out.Older, message.Argument("replace", ""))
	}
	if !slices.ContainsFunc(out.Files, func(f ingest.FileReport) bool { return f.Error == nil || f.Records > 0 }) {
		failure := *out.Files[0].Error
		if len(files) > 1 {
			failure.Message = message.New("no file could be read; %s", failure.Message)
		}
		return out, &failure
	}
	return out, nil
}
