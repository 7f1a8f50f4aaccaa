package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/sanitize"
)

func trackCommand(s *session) *cobra.Command {
	var in app.TrackInput
	stages := make([]string, len(job.ApplicationStages))
	for i, stage := range job.ApplicationStages {
		stages[i] = string(stage)
	}
	cmd := &cobra.Command{
		Use: "track [JOB] [STAGE]", Short: "Record what you applied to, and see which follow-ups are due", Args: cobra.MaximumNArgs(2),
		Long: "Record an application's stage: " + list(stages) + ".\nWithout a stage it shows the application, and without a job it lists them all.",
		Example: `  jobsift track zs7tec5w applied --note "referred by Sam"
  jobsift track interviewing --title "Data Analyst" --company Northwind --on yesterday
  jobsift track list --due`,
		ValidArgsFunction: cobra.FixedCompletions(stages, cobra.ShellCompDirectiveNoFileComp),
	}
	flags := cmd.Flags()
	flags.StringVar(&in.Title, "title", "", "with --company, the `TITLE` of a job that is not in the store")
	flags.StringVar(&in.Company, "company", "", "that job's `COMPANY`")
	flags.StringVar(&in.URL, "url", "", "the job's `LINK`")
	flags.StringVar(&in.On, "on", "", "the `DAY` that it happened (default: today)")
	flags.StringVar(&in.Note, "note", "", "add a `NOTE`")
	flags.StringVar(&in.FollowUp, "follow-up", "", "the `DAY` to follow up, a distance such as 10d, or none (default: a week after the stage)")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if len(args) > 0 && in.Title+in.Company == "" || len(args) == 2 {
			in.JobID, args = args[0], args[1:]
		}
		if len(args) > 0 {
			if in.Stage, err = app.OneOf("stage", job.ApplicationStage(args[0]), job.ApplicationStages); err != nil {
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
	cmd.AddCommand(trackListCommand(s), trackExportCommand(s), trackImportCommand(s), trackRemoveCommand(s))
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

func trackExportCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "export", Short: "Write the applications as CSV, with their stage history", Args: cobra.NoArgs}
	path := cmd.Flags().StringP("output", "o", "", "write to this `FILE` instead of standard output")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		out, err := call(cmd.Context(), s, app.ExportApplications, struct{}{})
		switch {
		case err != nil:
			return err
		case *path != "":
			return saveExport(s, *path, app.Export{Format: "csv", Jobs: out.Applications, Content: out.Content})
		}
		return show(s, out, func(v *view, out app.ApplicationsCSV) { v.out.WriteString(out.Content) })
	}
	return cmd
}

func trackImportCommand(s *session) *cobra.Command {
	var in app.ImportApplicationsInput
	cmd := &cobra.Command{
		Use: "import FILE", Short: "Read LinkedIn's applications export, a career-ops tracker or your own list", Args: cobra.ExactArgs(1),
		Example: "  jobsift track import 'Jobs/Job Applications.csv'\n  jobsift track import data/applications.md",
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := s.upload(args[0])
			if err != nil {
				return err
			}
			in.File = *file
			return run(cmd, s, app.ImportApplications, in, func(v *view, out app.ImportedApplications) {
				renderSkips(v, in.File.Name, out.Skips, out.Skipped)
				v.linef("%s", tally(out.New, out.Changed, out.Unchanged, out.Skipped))
			})
		},
	}
	datesFlag(cmd, &in.Dates)
	return cmd
}

func trackRemoveCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use: "remove JOB", Short: "Remove an application with its history and notes", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.ForgetApplication, app.ForgetInput{JobID: args[0]}, func(v *view, out app.TrackOutput) {
				v.linef("No longer tracked: %s", dotted(out.Application.Title, out.Application.Company))
			})
		},
	}
}

func renderApplication(v *view, out app.TrackOutput) {
	a := out.Application
	v.wrap("", dotted(v.paint(bold, a.Title), a.Company))
	history := make([]string, len(a.History))
	for i, change := range a.History {
		history[i] = strings.TrimSpace(string(change.Stage) + " " + change.On)
	}
	v.fields([2]string{"Stage", stageText(a)}, [2]string{"History", strings.Join(history, " → ")},
		[2]string{"Follow up", followUpText(a)}, [2]string{"Link", a.URL}, [2]string{"Id", applicationID(a)})
	for _, note := range a.Notes {
		v.wrap(v.paint(faint, pad(note.On, len("2006-01-02 "))), sanitize.Printable(note.Text))
	}
}

func renderApplications(v *view, out app.ApplicationsOutput) {
	if len(out.Applications) == 0 {
		v.notef("%s", out.Hint)
		return
	}
	rows := make([][]string, len(out.Applications))
	for i, a := range out.Applications {
		rows[i] = []string{applicationID(a), stageText(a), a.Since, followUpText(a), a.Title, a.Company}
	}
	v.table([]string{"ID", "STAGE", "SINCE", "FOLLOW UP", "TITLE", "COMPANY"}, rows)
	var counts []string
	for _, stage := range job.ApplicationStages {
		if n := out.ByStage[string(stage)]; n > 0 {
			counts = append(counts, fmt.Sprintf("%s %s", count(n), stage))
		}
	}
	v.linef("\n%s; %s to follow up", list(counts), count(out.Due))
}

// applicationID prefers the job's id, which `show` takes as well.
func applicationID(a job.Application) string {
	if a.JobID != "" {
		return a.JobID
	}
	return a.ID
}

func stageText(a job.Application) string {
	if a.JobClosed {
		return string(a.Stage) + " (job closed)"
	}
	return string(a.Stage)
}

func followUpText(a job.Application) string {
	if a.Due {
		return "due " + a.FollowUp
	}
	return a.FollowUp
}
