package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/sanitize"
)

func pruneCommand(s *session) *cobra.Command {
	var in app.PruneInput
	cmd := &cobra.Command{
		Use: "prune", Short: "Remove jobs that closed long ago, but none with a label or an application", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd, s, app.Prune, in, func(v *view, out app.Pruned) {
				verb := "removed"
				if out.DryRun {
					verb = "would be removed"
				}
				for _, j := range out.Jobs {
					v.linef("%s  %s", day(j.ClosedAt), sanitize.Printable(dotted(j.Title, j.Company)))
				}
				if more := out.Removed - len(out.Jobs); more > 0 {
					v.linef("…and %s more", count(more))
				}
				v.linef("%s closed jobs %s; %s kept for their labels or applications", count(out.Removed), verb, count(out.Kept))
				if in.Runs {
					v.linef("%s runs %s", count(out.Runs), verb)
				}
			})
		},
	}
	cmd.Flags().StringVar(&in.OlderThan, "older-than", "180d", "closed longer ago than this age, or before this date")
	cmd.Flags().BoolVar(&in.Runs, "runs", false, "also remove the recorded runs of that age")
	cmd.Flags().BoolVar(&in.DryRun, "dry-run", false, "name the jobs, and remove nothing")
	cmd.Flags().BoolVar(&in.Compact, "compact", false, "then shrink the file, which takes free space of about its size")
	return cmd
}

func doctorCommand(s *session) *cobra.Command {
	var in app.DoctorInput
	cmd := &cobra.Command{Use: "doctor", Short: "Check the file, its indexes, the settings and the sources", Args: cobra.NoArgs}
	cmd.Flags().BoolVar(&in.Repair, "repair", false, "rebuild broken indexes, and make the file private")
	cmd.Flags().BoolVar(&in.Model, "model", false, "also send a few tokens to each model that is set")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		var out app.Diagnosis
		if _, unread := s.settings(); unread != nil {
			out.Checks = append(out.Checks, app.FailedCheck("settings", unread))
		} else if _, unopened := s.app(cmd.Context()); unopened != nil {
			out.Checks = append(out.Checks, app.FailedCheck("file", unopened))
		} else if out, err = call(cmd.Context(), s, app.Doctor, in); err != nil {
			return err
		}
		if err = show(s, out, renderDiagnosis); err == nil && slices.ContainsFunc(out.Checks, func(c app.Check) bool { return c.Status == app.CheckFailed }) {
			return job.Errorf(job.CheckFailed, "a check failed").WithHint("The line under it says how to mend it.")
		}
		return err
	}
	return cmd
}

func renderDiagnosis(v *view, out app.Diagnosis) {
	signs := map[string]string{app.CheckOK: v.paint(green, "✓"), app.CheckWarning: v.paint(yellow, "!"), app.CheckFailed: v.paint(red, "✗")}
	for _, check := range out.Checks {
		v.wrap(signs[check.Status]+" "+pad(check.Name, 10), sanitize.Printable(check.Detail+prefixed("\n", check.Fix.String())))
	}
}
