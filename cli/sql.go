package cli

import (
	"bufio"
	"cmp"
	"context"
	"io"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/plaintext"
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
	cmd.Flags().IntVarP(&in.Limit, "top", "n", 0, "the most rows to print (default: all)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case *schema == (len(args) == 1):
			return usagef("give either a query or --schema")
		case *asCSV && (s.json || *schema):
			return usagef("--csv goes with neither --json nor --schema")
		case in.Limit < 0:
			return usagef("--top cannot be negative")
		case *schema:
			return run(cmd, s, app.GetSchema, struct{}{}, func(v *view, out app.SchemaOutput) { v.out.WriteString(out.Markdown) })
		}
		in.SQL = args[0]
		if in.SQL == "-" {
			text, err := io.ReadAll(io.LimitReader(s.stdin, 2<<20))
			if err != nil {
				return err
			}
			in.SQL = plaintext.Decode(text)
		}
		return s.printQuery(cmd.Context(), in, *asCSV)
	}
	return cmd
}

func (s *session) printQuery(ctx context.Context, in app.SQLInput, asCSV bool) error {
	printer := &rowPrinter{s: s, out: bufio.NewWriter(s.stdout), asCSV: asCSV}
	in.Each = printer.print
	out, err := call(ctx, s, app.QuerySQL, in)
	if s.json && printer.started {
		end := sqlEnd{More: out.More}
		if err != nil {
			end.Error = job.AsError(err)
		}
		return cmp.Or(err, printer.endJSON(end))
	}
	if !out.Hint.IsZero() {
		s.notef("%s", out.Hint)
	}
	if out.NextCursor != "" {
		s.notef("More rows follow these %s. Raise --top, or page with LIMIT and OFFSET.", count(printer.rows))
	}
	return err
}
