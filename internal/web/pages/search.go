package pages

import (
	"net/url"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
)

const searchRows = 30

type searchPage struct {
	Form                            url.Values
	Workplaces, Levels, Types, Ages []choice
	// Asked says that there are words or filters, and Filtered that there are filters.
	Asked, Filtered bool
	Results         []job.Summary
	Hint            message.Message
	Failed          bool
	Pager           pager
}

var searchView = newView[searchPage]("search.html")

func showSearch(v *visit) error {
	in := app.SearchInput{Query: v.field("q"), Text: v.checked("text")}
	in.Page = app.Page{Limit: searchRows, Cursor: v.field("cursor")}
	in.Filters = app.Filters{
		Place: v.field("place"), Workplace: job.Workplace(v.field("workplace")), Seniority: job.Level(v.field("seniority")),
		EmploymentType: job.EmploymentType(v.field("employment_type")), Company: v.field("company"), Currency: v.field("currency"),
		Since: v.field("since"),
	}
	in.IncludeClosed = v.checked("include_closed")
	pay, err := v.decimal("min_salary")
	if pay != nil {
		in.MinSalary = *pay
	}
	var out app.JobList
	if err == nil {
		out, err = call(v, app.SearchJobs, in)
	}
	if err != nil {
		v.refuse(err)
	}
	filtered := in.Filters != app.Filters{} || in.Text || in.IncludeClosed
	return searchView.render(v, "Search", searchPage{
		Form: v.r.Form, Asked: filtered || in.Query != "", Filtered: filtered, Results: out.Results, Hint: out.Hint,
		Failed: err != nil, Pager: v.pager(out.NextCursor),
		Workplaces: choices(job.Workplaces, v.field("workplace")), Levels: choices(job.Levels, v.field("seniority")),
		Types: choices(job.EmploymentTypes, v.field("employment_type")), Ages: choices([]string{"1", "3", "7", "14", "30", "90"}, in.Since),
	})
}
