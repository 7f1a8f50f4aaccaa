package sqlsandbox

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

//go:embed views.toml
var viewsFile string

type description struct {
	Name, About string
	Agents      bool
	Columns     map[string]string
}

type descriptions struct {
	AgentTables []string          `toml:"agent_tables"`
	Columns     map[string]string `toml:"columns"`
	Views       []description     `toml:"view"`
}

var catalog = sync.OnceValue(func() (d descriptions) {
	if err := toml.NewDecoder(strings.NewReader(viewsFile)).DisallowUnknownFields().Decode(&d); err != nil {
		panic(fmt.Sprintf("views.toml: %v", err)) // a test reads it
	}
	return d
})

// ViewNames lists the documented views: all of them for the owner, else those that agents may read.
func ViewNames(owner bool) (names []string) {
	for _, view := range catalog().Views {
		if owner || view.Agents {
			names = append(names, view.Name)
		}
	}
	return names
}

// View is a documented view, or full-text table, as the store has it.
type View struct {
	Name    string   `json:"name"`
	About   string   `json:"about"`
	Private bool     `json:"private,omitempty" jsonschema:"Only the owner may read it"`
	Columns []Column `json:"columns"`
}

// Column is one of a View's.
type Column struct {
	Name  string `json:"name"`
	About string `json:"about,omitempty"`
}

// Views describes the documented views that a store has: all of them for the owner, else those that agents may read.
func Views(ctx context.Context, store string, owner bool) ([]View, error) {
	result, err := Run(ctx, Query{Store: store, Owner: true, Limit: 10_000, SQL: `
		SELECT s.name, c.name FROM sqlite_master s, pragma_table_info(s.name) c WHERE s.type = 'view' OR s.sql LIKE 'CREATE VIRTUAL%' ORDER BY s.name, c.cid`})
	if err != nil {
		return nil, err
	}
	columns := map[string][]string{}
	for _, row := range result.Rows {
		view, _ := row[0].Text()
		column, _ := row[1].Text()
		columns[view] = append(columns[view], column)
	}
	var views []View
	for _, d := range catalog().Views {
		view := View{Name: d.Name, About: d.About, Private: !d.Agents}
		for _, name := range columns[d.Name] {
			about, described := d.Columns[name]
			if !described {
				about = catalog().Columns[name]
			}
			view.Columns = append(view.Columns, Column{name, about})
		}
		if len(view.Columns) > 0 && (owner || d.Agents) {
			views = append(views, view)
		}
	}
	return views, nil
}

// Page writes views as the Markdown of jobs://schema and docs/schema.md.
func Page(views []View) string {
	var b strings.Builder
	b.WriteString("# Schema\n\nThese views and full-text tables are the store's interface; the tables behind them may change between releases.\n" +
		"NULL means that a posting does not say. Times are UTC text that SQLite's `datetime()` reads.\n")
	for _, view := range views {
		fmt.Fprintf(&b, "\n## %s\n\n%s", view.Name, view.About)
		if view.Private {
			b.WriteString(" Agents cannot read it.")
		}
		b.WriteString("\n\n| Column | Meaning |\n|---|---|\n")
		for _, column := range view.Columns {
			fmt.Fprintf(&b, "| `%s` | %s |\n", column.Name, column.About)
		}
	}
	return b.String()
}
