package app

import (
	"cmp"
	"context"
	"strings"

	"jobsift/internal/rank"
)

// ExportInput asks for a shortlist as a document.
type ExportInput struct {
	Format string `json:"format,omitempty" jsonschema:"markdown (the default), json or csv"`
	ProfileRef
	JobIDs []string `json:"job_ids,omitempty" jsonschema:"Export only these jobs, at most 25"`
	Page
}

// Export is a shortlist as a document.
type Export struct {
	Format  string `json:"format"`
	Jobs    int    `json:"jobs"`
	Content string `json:"content"`
	More
}

// ExportShortlist ranks and renders. It writes no file.
var ExportShortlist = Define(Spec{
	Name: "export_shortlist", Title: "Export a shortlist", Toolsets: []Toolset{ToolsetJobs, ToolsetRadar},
	Description: "Returns the ranked shortlist as Markdown, JSON or CSV text in the reply; it writes no file. At most 25 jobs a call.",
}, func(a *App, ctx context.Context, in ExportInput) (Export, error) {
	if strings.EqualFold(in.Format, "md") {
		in.Format = ""
	}
	format, err := OneOf("format", cmp.Or(rank.Format(in.Format), rank.Markdown), rank.Formats)
	if err != nil {
		return Export{}, err
	}
	rows, more, err := a.rowsToExport(ctx, in)
	if err != nil {
		return Export{}, err
	}
	content, err := rank.Export(rows, format)
	return Export{Format: string(format), Jobs: len(rows), Content: content, More: more}, err
})

// rowsToExport gives a job that was asked for by id even if a gate drops it: after the others, with the gate's name.
func (a *App) rowsToExport(ctx context.Context, in ExportInput) ([]rank.Result, More, error) {
	if in.JobIDs == nil {
		ranked, err := a.rank(ctx, RankInput{ProfileRef: in.ProfileRef, Page: in.Page}, 0, nil)
		return ranked.Results, ranked.More, err
	}
	offset, limit, err := in.Bounds(ctx, len(in.JobIDs))
	if err = cmp.Or(err, CheckIDs(ctx, "job_ids", in.JobIDs)); err != nil {
		return nil, More{}, err
	}
	ranked, err := a.rank(ctx, RankInput{ProfileRef: in.ProfileRef, JobIDs: in.JobIDs, Page: Page{Limit: len(in.JobIDs)}, Dropped: true, whole: true}, 0, nil)
	rows := append(ranked.Results, ranked.Dropped...)
	rows, ranked.NextCursor = CutPage(ctx, rows[min(offset, len(rows)):], offset, limit)
	return rows, ranked.More, err
}
