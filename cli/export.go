package cli

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/rank"
)

func exportCommand(s *session) *cobra.Command {
	var in app.ExportInput
	cmd := &cobra.Command{
		Use: "export [JOB...]", Short: "Write the shortlist, or some jobs, as Markdown, JSON or CSV", Args: cobra.ArbitraryArgs,
		Example: "  jobsift export --top 25 > shortlist.md\n  jobsift export -o shortlist.csv",
	}
	profile := s.profileFlag(cmd)
	topFlag(cmd, &in.Limit, 25)
	cmd.Flags().StringVarP(&in.Format, "format", "f", "", "markdown, json or csv (default: by the file's ending, else markdown)")
	output := s.outputFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if err := output.check(); err != nil {
			return err
		}
		if in.ProfileRef, err = profile(); err != nil {
			return err
		}
		if len(args) > 0 {
			in.JobIDs = args
			in.Limit = len(args)
		}
		if ending := strings.ToLower(filepath.Ext(output.path)); in.Format == "" && (ending == ".csv" || ending == ".json") {
			in.Format = ending[1:]
		} else if in.Format == "" && s.json && output.path == "" {
			in.Format = string(rank.JSON)
		}
		out, err := call(cmd.Context(), s, app.ExportShortlist, in)
		if err != nil {
			return err
		}
		if output.path != "" {
			return writeExport(s, output, out)
		}
		// A JSON document is its own JSON output.
		s.json = s.json && out.Format != string(rank.JSON)
		return show(s, out, func(v *view, out app.Export) {
			v.out.WriteString(out.Content)
			v.notef("%s", out.Hint)
		})
	}
	return cmd
}

func writeExport(s *session, output *outputFile, out app.Export) error {
	content := out.Content
	if out.Format == string(rank.CSV) {
		content = "\ufeff" + content // without it, Excel reads UTF-8 as a legacy encoding
	}
	if err := output.write([]byte(content)); err != nil {
		return err
	}
	return show(s, out, func(v *view, out app.Export) { v.linef("%s jobs written to %s", count(out.Jobs), output.path) })
}
