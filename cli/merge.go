package cli

import (
	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

func mergeCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use: "merge JOB JOB...", Short: "Make one job of several that are the same vacancy", Args: cobra.MinimumNArgs(2),
		Long: "Make one job of several. It has the oldest one's id, and the other ids still find it. Labels and applications are kept.",
		RunE: func(cmd *cobra.Command, args []string) error {
			out, err := call(cmd.Context(), s, app.MergeJobs, app.MergeInput{JobIDs: args})
			if err != nil {
				return err
			}
			return show(s, out, renderMerged)
		},
	}
}

func unmergeCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use: "unmerge JOB [POSTING...]", Short: "Split a job whose postings are not the same vacancy", Args: cobra.MinimumNArgs(1),
		Long: "Split a job. The postings that you name, by source or link, become one new job; if you name none, each becomes a job.\n" +
			"On a job of one posting, it removes the mark that it is a repost. Later imports do not join them again.",
		Example: "  jobsift unmerge 7k2m\n  jobsift unmerge 7k2m linkedin",
		RunE: func(cmd *cobra.Command, args []string) error {
			out, err := call(cmd.Context(), s, app.UnmergeJob, app.UnmergeInput{JobID: args[0], Postings: args[1:]})
			if err != nil {
				return err
			}
			return show(s, out, renderMerged)
		},
	}
}

func renderMerged(v *view, out app.MergeOutput) {
	for _, j := range out.Jobs {
		v.wrap(j.ID+"  ", dotted(v.paint(bold, j.Title), j.Company, j.Location))
		for _, link := range j.Links {
			v.linef("  %s", dotted(link.Source, link.URL))
		}
	}
}

func rereadCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use: "reread", Short: "Read stored postings again after an upgrade", Args: cobra.NoArgs,
		Long: "Read again the postings that an older release read. The first import or sync after an upgrade does this by itself.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			out, err := call(cmd.Context(), s, app.Reread, struct{}{})
			if err != nil {
				return err
			}
			return show(s, out, func(v *view, out app.RereadOutput) {
				v.linef("Read again: %s. Every posting is up to date.", job.Amount(float64(out.Postings)))
			})
		},
	}
}
