package cli

import (
	"encoding/csv"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/sanitize"
)

func sqlCommand(s *session) *cobra.Command {
	var in app.SQLInput
	cmd := &cobra.Command{
		Use: "sql QUERY", Short: "Ask the store anything in read-only SQL", Args: cobra.MaximumNArgs(1),
		Long: "Runs one SQLite statement that reads; a QUERY of - is read from standard input. Nothing can be changed this way.",
		Example: `  jobsift sql --schema
  jobsift sql "SELECT skill, count(*) AS jobs FROM job_skills GROUP BY 1 ORDER BY 2 DESC LIMIT 10"
  jobsift sql --csv - < report.sql > report.csv`,
	}
	schema := cmd.Flags().Bool("schema", false, "describe the views instead")
	asCSV := cmd.Flags().Bool("csv", false, "print CSV")
	cmd.Flags().IntVarP(&in.Limit, "top", "n", app.MaxSQLRows, "the most rows to print")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case *schema == (len(args) == 1):
			return usagef("give either a query or --schema")
		case *asCSV && (s.json || *schema):
			return usagef("--csv goes with neither --json nor --schema")
		case *schema:
			return run(cmd, s, app.GetSchema, struct{}{}, func(v *view, out app.SchemaOutput) { v.out.WriteString(out.Markdown) })
		}
		if in.SQL = args[0]; in.SQL == "-" {
			text, err := io.ReadAll(io.LimitReader(s.stdin, 2<<20))
			if err != nil {
				return err
			}
			in.SQL = strings.TrimPrefix(string(text), "\ufeff")
		}
		return run(cmd, s, app.QuerySQL, in, func(v *view, out app.SQLOutput) { renderRows(v, out, *asCSV) })
	}
	return cmd
}

func renderRows(v *view, out app.SQLOutput, asCSV bool) {
	rows := make([][]string, len(out.Rows))
	for i, row := range out.Rows {
		for _, value := range row {
			text, isText := value.Text()
			if asCSV && isText {
				text = sanitize.Cell(text)
			}
			rows[i] = append(rows[i], text)
		}
	}
	if asCSV {
		_ = csv.NewWriter(&v.out).WriteAll(append([][]string{out.Columns}, rows...)) // a buffer cannot fail
	} else if len(rows) > 0 {
		v.table(out.Columns, rows)
	}
	if v.notef("%s", out.Hint); out.NextCursor != "" {
		v.notef("More rows follow these %s. Raise --top, or page with LIMIT and OFFSET.", count(len(rows)))
	}
}
