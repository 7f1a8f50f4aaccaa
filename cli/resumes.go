package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app/recruiter"
	"jobsift/internal/sanitize"
)

func resumesCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "resumes", Short: "See whose resumes the store holds, and forget them",
		Long: "PERSON is a name, an e-mail address, a file or an id.",
	}
	cmd.AddCommand(resumesShowCommand(s), resumesForgetCommand(s), &cobra.Command{
		Use: "list", Short: "List the people whose resumes the store holds", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd, s, recruiter.ListResumes, struct{}{}, renderResumes)
		},
	})
	return cmd
}

func resumesShowCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "show PERSON", Short: "Print the text that was read from a resume", Args: cobra.MinimumNArgs(1)}
	anonymous := cmd.Flags().Bool("anonymous", false, "print only what a model would be sent")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		out, err := call(cmd.Context(), s, recruiter.GetResume, recruiter.ResumeInput{Person: strings.Join(args, " ")})
		if err != nil {
			return err
		}
		if *anonymous {
			out = recruiter.ResumeOutput{
				StoredPerson: recruiter.StoredPerson{ID: out.ID, Files: []string{}}, Text: out.Anonymous, Anonymous: out.Anonymous,
			}
		}
		return show(s, out, func(v *view, out recruiter.ResumeOutput) { v.linef("%s", strings.TrimSpace(out.Text)) })
	}
	return cmd
}

func resumesForgetCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "forget PERSON", Short: "Delete all that jobsift holds of a person, and name the copies that remain",
		Long: `PERSON is their whole name, e-mail address, file or id. A part of a name is refused, with the people it could mean.
Give the name of an uploaded file that could not be read to delete that file.`,
	}
	all := cmd.Flags().Bool("all", false, "forget everyone")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *all == (len(args) > 0) {
			return usagef("name one person, or give --all")
		}
		return run(cmd, s, recruiter.ForgetResume, recruiter.ForgetResumeInput{Person: strings.Join(args, " "), All: *all}, renderForgotten)
	}
	return cmd
}

func renderResumes(v *view, out recruiter.ResumesOutput) {
	var rows [][]string
	for _, person := range out.Resumes {
		rows = append(rows, []string{person.ID, person.Name, list(person.Files)})
	}
	for _, unread := range out.Unread {
		rows = append(rows, []string{"", "(could not be read)", unread.File})
	}
	v.notef("%s", out.Hint)
	if len(rows) > 0 {
		v.table([]string{"ID", "NAME", "FILES"}, rows)
	}
}

func renderForgotten(v *view, out recruiter.ForgetResumeOutput) {
	for _, person := range out.Forgotten {
		v.linef("Forgot %s.", sanitize.Printable(person.Name))
	}
	v.linef("Reviews changed: %d. Decision logs changed: %d. Cached answers removed: %d.", out.Reviews, len(out.Logs), out.Cached)
	for _, warning := range out.Warnings {
		v.notef("warning: %s", warning)
	}
	paths := func(heading string, paths []string) {
		if len(paths) > 0 {
			v.linef("%s\n  %s", heading, sanitize.Printable(strings.Join(paths, "\n  ")))
		}
	}
	paths("These originals are yours to delete:", out.FilesLeft)
	paths("These backups and logs still hold them, and are yours to delete:", out.CopiesLeft)
}
