package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/track"
)

func trackCommand(s *session) *cobra.Command {
	var in app.TrackInput
	cmd := &cobra.Command{
		Use: "track [JOB] [STAGE]", Short: "Record what you applied to, and see which follow-ups are due", Args: cobra.MaximumNArgs(2),
		Long: "Record an application's stage: " + track.StageNames() + ".\n" +
			"Without a stage it shows the application, and without a job it lists them all.",
		Example: `  jobsift track zs7tec5w applied --note "referred by Sam"
  jobsift track interviewing --title "Data Analyst" --company Northwind --on yesterday
  jobsift track list --due`,
		ValidArgsFunction: cobra.FixedCompletions(strings.Split(track.StageNames(), ", "), cobra.ShellCompDirectiveNoFileComp),
	}
	flags := cmd.Flags()
	flags.StringVar(&in.Title, "title", "", "with --company, the `TITLE` of a job that is not in the store")
	flags.StringVar(&in.Company, "company", "", "that job's `COMPANY`")
	flags.StringVar(&in.URL, "url", "", "the job's `LINK`")
	flags.StringVar(&in.On, "on", "", "the `DAY` that it happened (default: today)")
	flags.StringVar(&in.Note, "note", "", "add a `NOTE`")
	flags.StringVar(&in.FollowUp, "follow-up", "", "the `DAY` to follow up, a distance such as 10d, none, or auto: a week after the stage")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if len(args) == 2 || len(args) == 1 && in.Title+in.Company == "" {
			in.JobID = args[0]
			args = args[1:]
		}
		if len(args) > 0 {
			if in.Stage, err = track.ParseStage(args[0]); err != nil {
				return usageError{err}
			}
		}
		switch in {
		case app.TrackInput{}:
			return run(cmd, s, app.ListApplications, app.ApplicationsInput{}, renderApplications)
		case app.TrackInput{JobID: in.JobID}:
			return run(cmd, s, app.ListApplications, app.ApplicationsInput{JobID: in.JobID}, func(v *view, out app.ApplicationsOutput) {
				renderApplication(v, app.TrackOutput{Application: out.Applications[0]})
			})
		}
		return run(cmd, s, app.TrackJob, in, renderApplication)
	}
	cmd.AddCommand(trackListCommand(s), trackContactCommand(s), trackInterviewCommand(s), trackAttachCommand(s),
		trackDocumentCommand(s), trackEditCommand(s), trackRemoveCommand(s), trackExportCommand(s), trackImportCommand(s))
	return cmd
}

func trackListCommand(s *session) *cobra.Command {
	var in app.ApplicationsInput
	cmd := &cobra.Command{
		Use: "list", Short: "List the applications, those with a follow-up due first", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd, s, app.ListApplications, in, renderApplications)
		},
	}
	cmd.Flags().BoolVar(&in.Due, "due", false, "only those whose follow-up is due")
	choiceFlag(cmd, &in.Stage, "stage", "only those at this stage", job.ApplicationStages)
	return cmd
}
