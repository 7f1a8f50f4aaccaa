package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app/recruiter"
	"jobsift/internal/sanitize"
)

func resumesCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "resumes", Short: "See whose resumes the store holds, and forget them", Long: "PERSON is a name, an e-mail address, a file or an id."}
	var anonymous, all bool
	showResume := &cobra.Command{
		Use: "show PERSON", Short: "Print the text that was read from a resume", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, recruiter.GetResume, recruiter.ResumeInput{Person: strings.Join(args, " ")}, func(v *view, out recruiter.ResumeOutput) {
				if anonymous {
					out.Text = out.Anonymous
				}
				v.linef("%s", strings.TrimSpace(out.Text))
			})
		},
	}
	showResume.Flags().BoolVar(&anonymous, "anonymous", false, "print only what is scored, and would be sent to a model")
	forget := &cobra.Command{
		Use: "forget PERSON", Short: "Remove a person's text, vectors, cached answers and decisions from the store's file",
		RunE: func(cmd *cobra.Command, args []string) error {
			if all == (len(args) > 0) {
				return usagef("name one person, or give --all")
			}
			return run(cmd, s, recruiter.ForgetResume, recruiter.ForgetResumeInput{Person: strings.Join(args, " "), All: all}, renderForgotten)
		},
	}
	forget.Flags().BoolVar(&all, "all", false, "forget everyone")
	cmd.AddCommand(showResume, forget, &cobra.Command{
		Use: "list", Short: "List the people whose resumes the store holds", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd, s, recruiter.ListResumes, struct{}{}, func(v *view, out recruiter.ResumesOutput) {
				var rows [][]string
				for _, resume := range out.Resumes {
					rows = append(rows, []string{resume.ID, resume.Name, list(resume.Files)})
				}
				if v.notef("%s", out.Hint); len(rows) > 0 {
					v.table([]string{"ID", "NAME", "FILES"}, rows)
				}
			})
		},
	})
	return cmd
}

func renderForgotten(v *view, out recruiter.ForgetResumeOutput) {
	for _, resume := range out.Forgotten {
		v.linef("Forgot %s.", sanitize.Printable(resume.Name))
	}
	v.linef("Cached answers and vectors removed: %d. Reviews changed: %d.", out.Cached, out.Reviews)
	for _, warning := range out.Warnings {
		v.notef("warning: %s", warning)
	}
	if len(out.FilesLeft) > 0 {
		v.notef("Backups, decision logs and these originals are yours to delete:\n  %s", strings.Join(out.FilesLeft, "\n  "))
	}
}
