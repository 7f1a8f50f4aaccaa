package app

import (
	"cmp"
	"context"
	"math"
	"strconv"
	"strings"
	"time"

	"jobsift/internal/message"
	"jobsift/internal/sqlsandbox"
)

const (
	// agentQueryTime is how long anyone but the owner may keep a query running.
	agentQueryTime = 10 * time.Second
)

// SQLInput is one statement that reads.
type SQLInput struct {
	SQL string `json:"sql" jsonschema:"One SELECT in SQLite's dialect"`
	Page
	// Each takes the rows in batches, in place of the output. There are then as many as Limit says, or all.
	Each func(columns []string, rows [][]sqlsandbox.Value) error `json:"-"`
}

// SQLOutput is a page of a query's rows.
type SQLOutput struct {
	Columns   []string             `json:"columns"`
	Rows      [][]sqlsandbox.Value `json:"rows" jsonschema:"Each row's values in the order of columns"`
	Truncated bool                 `json:"values_truncated,omitempty" jsonschema:"A long value was cut; substr() reads the rest"`
	More
}

// QuerySQL answers read-only SQL. The owner may read every table; anyone else, the cleaned job data.
var QuerySQL = Define(Spec{
	Name: "query_sql", Title: "Query jobs with SQL", Toolsets: []Toolset{ToolsetJobs},
	Description: "Runs one read-only SQLite SELECT on the cleaned job data, for counts, averages and questions that the other tools do not answer. " +
		"Main views: jobs(id, title, company, url, location, workplace, seniority, years_min, sponsorship, employment_type, occupation, " +
		"salary_min, salary_max, salary_currency, salary_period, posted_at, closed_at), job_skills(job_id, skill), job_places(job_id, country, region, city), " +
		"job_texts(job_id, description), job_fates(profile, job_id, score, gate, why); get_schema describes them all. " +
		"median(x) and percentile(x, 0 to 100) exist. NULL means unknown; open jobs have closed_at IS NULL. " +
		"At most 25 rows and 10 seconds a call: aggregate, or use ORDER BY and follow next_cursor.",
}, func(a *App, ctx context.Context, in SQLInput) (out SQLOutput, err error) {
	q := sqlsandbox.Query{Store: a.Store.Path(), SQL: in.SQL, Owner: CallerOf(ctx).Owner}
	if !q.Owner {
		q.Timeout = agentQueryTime
	}
	if strings.Contains(strings.ToLower(in.SQL), "job_fates") {
		if err := a.recordAllFates(ctx); err != nil {
			return out, err
		}
	}
	streamed := 0
	if in.Each != nil {
		q.Limit = cmp.Or(in.Limit, math.MaxInt)
		q.Each = func(columns []string, rows [][]sqlsandbox.Value) error {
			streamed += len(rows)
			return in.Each(columns, rows)
		}
	} else if q.Offset, q.Limit, err = in.Bounds(ctx, RowLimit(ctx)); err != nil {
		return out, err
	}
	result, err := sqlsandbox.Run(ctx, q)
	if err != nil {
		return out, err
	}
	out = SQLOutput{Columns: result.Columns, Rows: CutToReply(ctx, result.Rows), Truncated: result.Clipped}
	if result.More || len(out.Rows) < len(result.Rows) {
		out.NextCursor = strconv.Itoa(q.Offset + streamed + len(out.Rows))
	}
	if streamed+len(out.Rows) == 0 {
		out.Hint = message.New("No rows. See the views and their columns' values with %s.", message.Do("get_schema"))
	}
	return out, nil
})

// SchemaOutput describes the views that the caller may query.
type SchemaOutput struct {
	Markdown string `json:"markdown"`
}

// GetSchema gives the schema page, from the store as it is.
var GetSchema = Define(Spec{
	Name: "get_schema", Title: "Describe the SQL views", Toolsets: []Toolset{ToolsetJobs},
	Description: "Describes every view and column that query_sql can read, with the values they take. The same text as the resource jobs://schema.",
}, func(a *App, ctx context.Context, _ struct{}) (SchemaOutput, error) {
	views, err := sqlsandbox.Views(ctx, a.Store.Path(), CallerOf(ctx).Owner)
	return SchemaOutput{sqlsandbox.Page(views)}, err
})
