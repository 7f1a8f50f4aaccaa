package cli

import (
	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

func correctCommand(s *session) *cobra.Command {
	var in app.CorrectInput
	cmd := &cobra.Command{
		Use: "correct JOB [FILE|TEXT]", Short: "Correct a posting that you pasted", Args: cobra.RangeArgs(1, 2),
		Long:    "Change what `jobsift add` read wrongly, or replace the posting's text. The job keeps its id, labels and application.",
		Example: `  jobsift correct 7k2m --title "Staff Nurse" --company Northwind`,
	}
	cmd.Flags().StringVar(&in.Title, "title", "", "the job's `TITLE`")
	cmd.Flags().StringVar(&in.Company, "company", "", "the employer's `NAME`")
	cmd.Flags().StringVar(&in.Location, "location", "", "the job's `PLACE`")
	cmd.Flags().StringVar(&in.URL, "url", "", "the posting's `LINK`")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		in.JobID = args[0]
		if len(args) > 1 {
			if in.Text, err = s.pastedText(cmd, args[1]); err != nil {
				return err
			}
		}
		return run(cmd, s, app.CorrectPosting, in, func(v *view, j job.Summary) {
			v.wrap("", dotted(v.paint(bold, j.Title), j.Company, j.Location, j.ID))
		})
	}
	return cmd
}

func removeCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use: "remove JOB", Short: "Delete a posting that you pasted", Args: cobra.ExactArgs(1),
		Long: "Delete a job that only `jobsift add` stored. One with a label or an application is refused.",
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.RemovePosting, app.RemovePostingInput{JobID: args[0]}, func(v *view, j job.Summary) {
				v.linef("Removed %s.", dotted(j.Title, j.Company))
			})
		},
	}
}
