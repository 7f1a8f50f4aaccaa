package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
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
	path := cmd.Flags().StringP("output", "o", "", "write to this `FILE` instead of standard output")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if in.ProfileRef, err = profile(); err != nil {
			return err
		}
		if len(args) > 0 {
			in.JobIDs, in.Limit = args, len(args)
		}
		if ending := strings.ToLower(filepath.Ext(*path)); in.Format == "" && (ending == ".csv" || ending == ".json") {
			in.Format = ending[1:]
		} else if in.Format == "" && s.json && *path == "" {
			in.Format = string(rank.JSON)
		}
		out, err := call(cmd.Context(), s, app.ExportShortlist, in)
		if err != nil {
			return err
		}
		if *path != "" {
			return saveExport(s, *path, out)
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

func saveExport(s *session, path string, out app.Export) error {
	if store, err := os.Stat(s.opened.Store.Path()); err == nil {
		if target, err := os.Stat(path); err == nil && os.SameFile(store, target) {
			return job.Errorf(job.InvalidArgument, "%s is the store itself", path).WithHint("Give --output another name.")
		}
	}
	content := out.Content
	if out.Format == string(rank.CSV) {
		content = "\ufeff" + content // without it, Excel reads UTF-8 as a legacy encoding
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		return job.Errorf(job.InvalidArgument, "cannot write the export: %w", err).WithHint("Give --output a file in a folder that exists and is writable.")
	}
	return show(s, out, func(v *view, out app.Export) { v.linef("%s jobs written to %s", count(out.Jobs), path) })
}
