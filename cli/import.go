package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/ingest"
	"jobsift/internal/sanitize"
	"jobsift/internal/spreadsheet"
)

// skipsShown is the most skipped rows of one file that are listed in words.
const skipsShown = 10

func importCommand(s *session) *cobra.Command {
	var in app.ImportInput
	cmd := &cobra.Command{
		Use: "import PATH...", Short: "Read postings from files and folders", Args: cobra.MinimumNArgs(1),
		Long: `Read postings from CSV, TSV, XLSX, JSON, JSON Lines, RSS, Atom and saved pages, compressed with gzip or not.
The content tells the format, and a table's headers tell its columns. - reads standard input.`,
		Example: `  jobsift import jobs.csv exports/
  jobsift import --dry-run --map 'Who=company' list.xlsx
  gunzip -c feed.jsonl.gz | jobsift import --source feed -`,
	}
	columns := cmd.Flags().StringArray("map", nil, "fill a field from a column, as `COLUMN=FIELD`; may be repeated")
	cmd.Flags().StringVar(&in.Source, "source", "", "the source's `NAME`, for records that name none (default: the file's name)")
	cmd.Flags().BoolVar(&in.DryRun, "dry-run", false, "show how the files are understood, and store nothing")
	cmd.Flags().BoolVar(&in.Replace, "replace", false, "store rows as they are, even where they are older or say less than the stored ones")
	datesFlag(cmd, &in.Dates)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in.Map = map[string]string{}
		for _, pair := range *columns {
			at := strings.LastIndexByte(pair, '=')
			if at < 1 {
				return usagef("--map takes COLUMN=FIELD, not %q", pair)
			}
			in.Map[pair[:at]] = pair[at+1:]
		}
		if slices.Contains(args, "-") {
			in.Uploads = []app.Upload{{Name: "stdin", Body: s.stdin}}
		}
		in.Paths = slices.DeleteFunc(args, func(path string) bool { return path == "-" })
		out, err := call(cmd.Context(), s, app.Import, in)
		if err != nil {
			return err
		}
		// A folder may hold other things, but a file that was named was meant to be read.
		failed := slices.IndexFunc(out.Files, func(f ingest.FileReport) bool { return f.Error != nil && !f.InFolder })
		if err := show(s, out, func(v *view, out app.ImportOutput) { renderImport(v, out, failed) }); err != nil || failed < 0 {
			return err
		}
		return out.Files[failed].Error
	}
	return cmd
}

func datesFlag(cmd *cobra.Command, into *spreadsheet.DateOrder) {
	choiceFlag(cmd, into, "dates", "how to read 01/02/2025 where the file does not tell", spreadsheet.DateOrders)
}

// renderImport leaves out the error of the file at index failed, which ends the command.
func renderImport(v *view, out app.ImportOutput, failed int) {
	named := map[string]bool{}
	for i, file := range out.Files {
		if out.DryRun && (file.Error == nil || file.Records > 0) {
			renderLayout(v, file)
		}
		renderSkips(v, file.Name, file.Skips, file.Skipped)
		for _, warning := range file.Warnings {
			v.notef("%s: %s", file.Name, warning)
		}
		// A folder of one tool's exports leaves out the same columns in every file.
		if columns := list(file.LeftOut); columns != "" && !out.DryRun && file.Records > 0 && !named[columns] {
			named[columns] = true
			v.notef("%s: columns left out: %s. To use one, add --map COLUMN=FIELD.", file.Name, columns)
		}
		if file.Error != nil && i != failed {
			v.notef("not read: %s", file.Error.Message)
		}
	}
	if out.DryRun {
		v.notef("Nothing was stored. To change a column's field, add --map COLUMN=FIELD.")
		return
	}
	merged := ""
	if out.Merged > 0 {
		merged = fmt.Sprintf(" (%s of the new joined a job already known)", count(out.Merged))
	}
	v.linef("%s%s", tally(out.New, out.Changed, out.Unchanged, out.Skipped), merged)
	if out.Closed > 0 {
		v.notef("%s closed: the closing date has passed.", count(out.Closed))
	}
	v.notef("%s", out.Hint)
}

func tally(added, changed, unchanged, skipped int) string {
	return fmt.Sprintf("%s new, %s changed, %s unchanged, %s skipped", count(added), count(changed), count(unchanged), count(skipped))
}

func renderSkips(v *view, name string, skips []ingest.Skip, total int) {
	for _, skip := range skips[:min(len(skips), skipsShown)] {
		if skip.Line == 0 {
			v.notef("%s: skipped: %s", name, skip.Reason)
		} else {
			v.notef("%s: line %d skipped: %s", name, skip.Line, skip.Reason)
		}
	}
	if total > skipsShown {
		v.notef("%s: %s more rows skipped", name, count(total-skipsShown))
	}
}

func renderLayout(v *view, file ingest.FileReport) {
	v.heading(sanitize.Printable(file.Name))
	separator := ""
	if file.Format == "csv" && file.Separator != "" {
		separator = "separator " + strconv.Quote(file.Separator)
	}
	v.wrap("", sanitize.Printable(dotted(file.Format, file.Producer, file.Encoding, separator, prefixed("sheets: ", list(file.Sheets)),
		fmt.Sprintf("%s to import, %s skipped", count(file.Records), count(file.Skipped)))))
	var rows [][]string
	for _, column := range file.Columns {
		rows = append(rows, []string{column.Name, column.Field, column.Example})
		if column.Field == "" {
			rows[len(rows)-1][1] = "-"
		}
	}
	if len(rows) > 0 {
		v.table([]string{"COLUMN", "FIELD", "EXAMPLE"}, rows)
	}
}
