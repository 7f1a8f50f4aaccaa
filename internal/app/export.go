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
var ExportShortlist = define(Spec{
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
	// A job that was asked for by id is exported even if a gate drops it, with the gate's name.
	ranked, err := a.rank(ctx, RankInput{ProfileRef: in.ProfileRef, JobIDs: in.JobIDs, Page: Page{cmp.Or(in.Limit, len(in.JobIDs)), in.Cursor}, Dropped: in.JobIDs != nil}, 0, nil)
	if err != nil {
		return Export{}, err
	}
	rows := ranked.Results
	if ranked.NextCursor == "" {
		rows = append(rows, ranked.Dropped...)
	}
	content, err := rank.Export(rows, format)
	return Export{Format: string(format), Jobs: len(rows), Content: content, More: ranked.More}, err
})
