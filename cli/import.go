package cli

import (
	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/ingest"
)

func init() { register(groupGather, importCommand) }

func importCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use: "import PATH...", Short: "Read postings from files and folders", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.Import, app.ImportInput{Paths: args}, func(v *view, out ingest.Counts) {
				v.linef("%s new, %s changed, %s unchanged, %s skipped", count(out.New), count(out.Changed), count(out.Unchanged), count(out.Skipped))
			})
		},
	}
}
