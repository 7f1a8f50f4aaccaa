package pages

import (
	"context"
	"html/template"
	"net/http"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/rank"
	"jobsift/internal/sqlsandbox"
	"jobsift/internal/words"
)

const (
	sqlRows      = 200
	sqlCellBytes = 600
	sqlPatience  = 30 * time.Second
)

type sqlExample struct{ Name, SQL string }

var sqlExamples = []sqlExample{
	{"Who hires most", "SELECT company, count(*) AS jobs\nFROM jobs\nWHERE closed_at IS NULL\nGROUP BY company\nORDER BY jobs DESC\nLIMIT 20"},
	{"Skills in demand", "SELECT skill, count(*) AS jobs\nFROM job_skills\nGROUP BY skill\nORDER BY jobs DESC\nLIMIT 20"},
	{"Pay by level", "SELECT seniority, salary_currency, count(*) AS jobs, round(avg(salary_max)) AS mean_top\nFROM jobs\nWHERE salary_period = 'year'\nGROUP BY 1, 2\nORDER BY jobs DESC"},
	{"What agents called", "SELECT *\nFROM audit_log\nORDER BY at DESC\nLIMIT 50"},
}

type sqlPage struct {
	SQL        string
	Result     *app.SQLOutput
	DurationMS float64
	Examples   []sqlExample
	Views      []sqlsandbox.View
}

// sqlCell is a value with the class that it is drawn in.
type sqlCell struct{ Text, Class string }

func sqlCellOf(value sqlsandbox.Value) sqlCell {
	switch text, isText := value.Text(); {
	case isText:
		return sqlCell{Text: words.Clip(text, sqlCellBytes)}
	case text == "":
		return sqlCell{"NULL", "muted"}
	default:
		return sqlCell{text, "number"}
	}
}

var sqlView = newView[sqlPage]("console_sql.html", template.FuncMap{"cell": sqlCellOf})

// showSQL runs a query only on a POST, so that no other site's link can keep the server busy.
func showSQL(v *visit) (err error) {
	page := sqlPage{SQL: v.field("sql"), Examples: sqlExamples}
	if page.Views, err = sqlsandbox.Views(v.context(), v.App.Store.Path(), true); err != nil {
		return err
	}
	if v.r.Method == http.MethodPost {
		ctx, cancel := context.WithTimeout(v.context(), sqlPatience)
		defer cancel()
		started := time.Now()
		out, err := app.QuerySQL.Call(ctx, v.App, v.caller(), app.SQLInput{SQL: page.SQL, Page: app.Page{Limit: sqlRows, Cursor: v.field("cursor")}})
		page.DurationMS = rank.Millis(time.Since(started))
		if err != nil {
			v.refuse(err)
		} else {
			page.Result = &out
		}
	}
	return sqlView.render(v, "Console: SQL", page)
}
