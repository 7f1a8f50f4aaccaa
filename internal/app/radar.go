package app

import (
	"context"

	"jobsift/internal/job"
	"jobsift/internal/store"
)

// RadarInput is a search without filters: those rest on facts that a description can change.
type RadarInput struct {
	Query string `json:"query" jsonschema:"Words that must all occur in the title or the declared skills"`
	Page
}

// RadarRow holds only what a source declared, and nothing read from a description.
type RadarRow struct {
	ID       string   `json:"id"`
	Title    string   `json:"title"`
	Company  string   `json:"company"`
	Location string   `json:"location"`
	Skills   []string `json:"skills"`
	URL      string   `json:"url,omitempty"`
	PostedAt string   `json:"posted_at,omitempty"`
}

// RadarList is a page of such rows.
type RadarList struct {
	Results []RadarRow `json:"results"`
	More
}

// SearchDeclared is the radar's search_jobs. It stands in for SearchJobs where the jobs toolset is off.
var SearchDeclared = Define(Spec{
	Name: "search_jobs", Title: "Search jobs", Toolsets: []Toolset{ToolsetRadar},
	Description: "Finds open jobs whose title or declared skills hold every word of the query; any text is a valid query. " +
		"Descriptions are never searched or returned. At most 25 rows a call. Call rank_jobs next to judge fit.",
}, func(a *App, ctx context.Context, in RadarInput) (out RadarList, err error) {
	offset, limit, err := in.Bounds(ctx, 20)
	if err != nil {
		return out, err
	}
	terms, err := searchTerms(in.Query)
	if err != nil {
		return out, err
	}
	if len(terms) == 0 {
		return out, job.Errorf(job.InvalidArgument, "the query is empty").WithHint("Give a word of a title or a skill, or call rank_jobs.")
	}
	ns, err := a.Store.Search(terms, store.InDeclared, 0).First(ctx, offset+limit+1)
	if err != nil {
		return out, err
	}
	jobs, err := a.Store.Jobs(ctx, ns[min(offset, len(ns)):min(offset+limit+1, len(ns))])
	for _, j := range jobs {
		row := RadarRow{ID: j.ID, Title: j.Title, Company: j.Company, Location: j.Location, URL: j.URL, PostedAt: job.Stamp(j.PostedAt)}
		for _, skill := range j.Facts.Skills {
			if skill.Declared {
				row.Skills = append(row.Skills, skill.Name)
			}
		}
		out.Results = append(out.Results, row)
	}
	out.Results, out.NextCursor = CutPage(ctx, out.Results, offset, limit)
	if err == nil && len(ns) == 0 {
		out.Hint, err = noMatchHint(ctx, &a.Store.Reader, SearchInput{}, 0)
	}
	return out, err
})
