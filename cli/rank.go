package cli

import (
	"github.com/spf13/cobra"

	"jobsift/internal/app"
)

func init() { register(groupFind, rankCommand) }

func rankCommand(s *session) *cobra.Command {
	var in app.RankInput
	cmd := &cobra.Command{
		Use: "rank", Short: "Show the jobs that fit a person best, and why", Args: cobra.NoArgs,
		Example: `  jobsift rank --profile resume.pdf
  jobsift rank --new --notify https://ntfy.sh/my-topic
  jobsift rank --dropped --gate place
  jobsift rank --mode staged --dry-run`,
	}
	profile, ranker := s.profileFlag(cmd), s.modelFlags(cmd)
	cmd.Flags().IntVarP(&in.Limit, "top", "n", 10, "how many jobs to show, up to 10,000")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if in.ProfileRef, err = profile(); err != nil {
			return err
		}
		out, err := ranker(in)
		if err != nil || out == nil {
			return err
		}
		return show(s, *out, renderRanking)
	}
	return cmd
}
