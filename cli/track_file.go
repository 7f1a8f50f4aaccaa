package cli

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/track"
)

func trackExportCommand(s *session) *cobra.Command {
	var in app.ExportApplicationsInput
	cmd := &cobra.Command{
		Use: "export", Short: "Write the applications as CSV, or interviews and follow-ups as a calendar", Args: cobra.NoArgs,
		Example: "  jobsift track export -o applications.csv\n  jobsift track export -o job-search.ics",
	}
	output := s.outputFlag(cmd)
	choiceFlag(cmd, &in.Format, "format", "the format, if the file's name does not tell", app.ApplicationFormats)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if in.Format == "" && strings.EqualFold(filepath.Ext(output.path), ".ics") {
			in.Format = "ics"
		}
		out, err := call(cmd.Context(), s, app.ExportApplications, in)
		if err != nil {
			return err
		}
		if output.path == "" {
			return show(s, out, func(v *view, out app.ExportedApplications) { v.out.WriteString(out.Content) })
		}
		content := out.Content
		written := counted(out.Events, "event")
		if out.Format == "csv" {
			content = "\ufeff" + content // Without it, Excel reads UTF-8 as a legacy encoding.
			written = counted(out.Applications, "application")
		}
		if err := output.write([]byte(content)); err != nil {
			return err
		}
		return show(s, out, func(v *view, _ app.ExportedApplications) { v.linef("%s written to %s", written, output.path) })
	}
	return cmd
}

func trackImportCommand(s *session) *cobra.Command {
	var in app.ImportApplicationsInput
	cmd := &cobra.Command{
		Use: "import FILE", Short: "Read LinkedIn's applications export, a career-ops tracker or your own list", Args: cobra.ExactArgs(1),
		Long: "Read a list of applications. --map gives a column its field, or a status its stage; either can be \"ignore\".\n" +
			"Fields: " + list(track.Fields) + ".\nStages: " + track.StageNames() + ".",
		Example: `  jobsift track import 'Jobs/Job Applications.csv'
  jobsift track import data/applications.md
  jobsift track import mine.xlsx --map 'Who=company' --map 'Coffee chat=screening'`,
	}
	pairs := cmd.Flags().StringArray("map", nil, "`COLUMN=FIELD` or STATUS=STAGE; may be repeated")
	datesFlag(cmd, &in.Dates)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in.Map = map[string]string{}
		for _, pair := range *pairs {
			at := strings.LastIndexByte(pair, '=')
			if at < 1 {
				return usagef("--map takes COLUMN=FIELD or STATUS=STAGE, not %q", pair)
			}
			in.Map[pair[:at]] = pair[at+1:]
		}
		file, err := s.upload(args[0])
		if err != nil {
			return err
		}
		in.File = *file
		return run(cmd, s, app.ImportApplications, in, func(v *view, out app.ImportedApplications) {
			for _, skip := range out.Skips[:min(len(out.Skips), skipsShown)] {
				v.notef("%s: line %d skipped: %s", file.Name, skip.Line, skip.Reason)
			}
			if out.Skipped > skipsShown {
				v.notef("%s: %s more rows skipped; --json lists them", file.Name, count(out.Skipped-skipsShown))
			}
			for _, warning := range out.Warnings {
				v.notef("%s: %s", file.Name, warning)
			}
			v.linef("%s", tally(out.New, out.Changed, out.Unchanged, out.Skipped))
		})
	}
	return cmd
}
