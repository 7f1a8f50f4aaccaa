package app

import (
	"context"

	"jobsift/internal/job"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// Filters narrow a list of jobs. Unlike gates, they keep only jobs that are known to match.
type Filters struct {
	Place          string             `json:"place,omitempty" jsonschema:"A city (with its surroundings), region, country or area"`
	Workplace      job.Workplace      `json:"workplace,omitempty"`
	Remote         bool               `json:"remote,omitempty" jsonschema:"Only remote jobs"`
	Seniority      job.Level          `json:"seniority,omitempty"`
	EmploymentType job.EmploymentType `json:"employment_type,omitempty"`
	Company        string             `json:"company,omitempty"`
	MinSalary      float64            `json:"min_salary,omitempty" jsonschema:"Least yearly pay that the range must reach"`
	Currency       string             `json:"currency,omitempty" jsonschema:"Only pay stated in this ISO 4217 currency"`
	Since          string             `json:"since,omitempty" jsonschema:"Posted on or after a date (2026-03-01) or within an age (7d)"`
	IncludeClosed  bool               `json:"include_closed,omitempty"`
	New            string             `json:"new,omitempty" jsonschema:"A watch cursor's name: only jobs that arrived or changed since it last moved"`
}

// ListInput asks for jobs, latest arrivals first.
type ListInput struct {
	Filters
	Page
}

// SearchInput asks for jobs that hold some words, best match first.
type SearchInput struct {
	Query string `json:"query" jsonschema:"Words that must all occur; quote a phrase"`
	Text  bool   `json:"text,omitempty" jsonschema:"Search descriptions too"`
	ListInput
}

// JobList is a page of jobs. It never holds descriptions.
type JobList struct {
	Results []job.Summary `json:"results"`
	Watch   *Watch        `json:"watch,omitempty"`
	More
}

// ListJobs pages through the store.
var ListJobs = define(Spec{
	Name: "list_jobs", Title: "List jobs", Toolsets: []Toolset{ToolsetJobs},
	Description: "Lists open jobs, latest first, as compact metadata and never with descriptions. At most 25 a call; follow next_cursor for more.",
}, func(a *App, ctx context.Context, in ListInput) (JobList, error) {
	ns, err := a.Store.Gated(ctx, "open")
	if err != nil {
		return JobList{}, err
	}
	return a.list(ctx, ns, in)
})

// SearchJobs finds jobs by their words.
var SearchJobs = define(Spec{
	Name: "search_jobs", Title: "Search jobs", Toolsets: []Toolset{ToolsetJobs},
	Description: "Finds open jobs whose title, company or skills hold every word of the query; any text is a valid query. " +
		"Gives compact metadata, at most 25 rows a call. To judge fit for a person, use rank_jobs instead.",
}, func(a *App, ctx context.Context, in SearchInput) (JobList, error) {
	var terms [][]string
	for _, word := range words.Split(in.Query) {
		terms = append(terms, []string{word})
	}
	ns, err := a.Store.Search(ctx, terms, store.InMetadata, 0)
	if err != nil {
		return JobList{}, err
	}
	return a.list(ctx, ns, in.ListInput)
})

func (a *App) list(ctx context.Context, ns []int64, in ListInput) (out JobList, err error) {
	offset, limit, err := in.bounds(ctx, 20)
	if err != nil {
		return out, err
	}
	jobs, err := a.Store.Jobs(ctx, ns[min(offset, len(ns)):min(offset+limit+1, len(ns))])
	for _, j := range jobs {
		out.Results = append(out.Results, j.Summary(a.Now()))
	}
	out.Results, out.NextCursor = page(ctx, out.Results, offset, limit)
	return out, err
}
