package cli

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

func labelCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "label JOB yes|maybe|no|clear", Short: "Say what you think of a job; similar ones then move up or down", Args: cobra.ExactArgs(2),
		Long: "Label a job: yes (or 2) would apply, maybe (1) is worth a look, no (0) leaves your rankings.\nLabels belong to a profile, teach its rankings, and are what `eval recall` measures against.",
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 1 {
				return app.GradeWords, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveNoFileComp
		},
	}
	profile := s.profileFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ref, err := profile()
		if err != nil {
			return err
		}
		return run(cmd, s, app.LabelJob, app.LabelInput{JobID: args[0], Grade: args[1], ProfileRef: ref}, func(v *view, out app.Labelled) {
			v.wrap("", dotted(out.Title, out.Company)+": "+gradeText(out.Grade)+", for the profile "+out.Profile)
		})
	}
	cmd.AddCommand(labelNextCommand(s), labelImportCommand(s),
		labelListCommand(s, "list", "List the labels", renderLabels),
		labelListCommand(s, "export", "Print the labels as TREC qrels", func(v *view, out app.LabelList) { v.out.WriteString(out.Qrels) }))
	return cmd
}

func labelNextCommand(s *session) *cobra.Command {
	var in app.ToLabelInput
	cmd := &cobra.Command{Use: "next", Short: "Show the jobs whose labels would teach your ranking most", Args: cobra.NoArgs}
	profile := s.profileFlag(cmd)
	topFlag(cmd, &in.Limit, 10)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if in.ProfileRef, err = profile(); err != nil {
			return err
		}
		return run(cmd, s, app.JobsToLabel, in, func(v *view, out app.ToLabel) {
			for i, row := range out.Results {
				renderResult(v, i+1, row)
			}
			v.notef("%s", out.Hint)
		})
	}
	return cmd
}

func gradeText(grade *job.Grade) string {
	if grade == nil {
		return "no label"
	}
	return "labelled " + app.GradeWords[*grade]
}

func labelListCommand(s *session, name, short string, render func(*view, app.LabelList)) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs}
	profile := s.profileFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ref, err := profile()
		if err != nil {
			return err
		}
		return run(cmd, s, app.ListLabels, app.LabelsInput{ProfileName: ref.ProfileName}, render)
	}
	return cmd
}

func renderLabels(v *view, out app.LabelList) {
	if len(out.Labels) == 0 {
		v.notef("No labels yet: `jobsift label JOB yes` makes one.")
		return
	}
	var rows [][]string
	for _, l := range out.Labels {
		rows = append(rows, []string{l.Profile, app.GradeWords[*l.Grade], l.ID, l.Title, l.Company, string(l.Status)})
	}
	v.table([]string{"PROFILE", "LABEL", "ID", "TITLE", "COMPANY", "STATUS"}, rows)
}

func labelImportCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "import FILE", Short: "Read labels from TREC qrels (- for standard input)", Args: cobra.ExactArgs(1),
		Long: "Read labels from TREC qrels: PROFILE 0 JOB GRADE on each line. JOB is a job's id or its source's own id.\n" +
			"A job that you labelled otherwise keeps your label, unless you give --replace.",
	}
	var in app.QrelsInput
	cmd.Flags().BoolVar(&in.Replace, "replace", false, "replace your labels where the file grades a job otherwise")
	profile := s.profileFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ref, err := profile()
		if err != nil {
			return err
		}
		qrels, err := os.ReadFile(args[0])
		if args[0] == "-" {
			qrels, err = io.ReadAll(s.stdin)
		}
		if err != nil {
			return job.Errorf(job.NotFound, "cannot read the labels: %w", err).WithHint("Check the path.")
		}
		in.Qrels = string(qrels)
		in.ProfileName = ref.ProfileName
		return run(cmd, s, app.ImportLabels, in, func(v *view, out app.LabelCounts) {
			v.linef("%s labels imported, %s skipped", count(out.Imported), count(len(out.Skipped)))
			if out.Replaced > 0 {
				v.linef("%s of them replaced another label", count(out.Replaced))
			}
			for _, why := range out.Skipped[:min(len(out.Skipped), 20)] {
				v.notef("skipped %s", why)
			}
			for _, name := range out.UnknownProfiles[:min(len(out.UnknownProfiles), 20)] {
				v.notef("No profile is named %q, so its labels teach no ranking until one is; --profile NAME imports them under another.", name)
			}
		})
	}
	return cmd
}
