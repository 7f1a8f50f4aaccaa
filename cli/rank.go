package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/notify"
)

func rankCommand(s *session) *cobra.Command {
	var in app.RankInput
	cmd := &cobra.Command{
		Use: "rank", Short: "Show the jobs that fit a person best, and why", Args: cobra.NoArgs,
		Example: `  jobsift rank --profile resume.pdf
  jobsift rank --new --notify https://ntfy.sh/my-topic
  jobsift rank --remote --since 7d
  jobsift rank --dropped --gate place
  jobsift rank --mode staged --dry-run`,
	}
	profile := s.profileFlag(cmd)
	ranker := s.modelFlags(cmd)
	watch := watchFlags(cmd)
	noFollowUps := cmd.Flags().Bool("no-follow-ups", false, "with --notify, do not also post the follow-ups that are due")
	asSQL := cmd.Flags().Bool("sql", false, "print the SQL that selects the candidates, in place of the shortlist")
	topFlag(cmd, &in.Limit, 10)
	filterFlags(cmd, &in.Filters)
	cmd.Flags().BoolVar(&in.Dropped, "dropped", false, "also list the near misses, with the gate that dropped each")
	cmd.Flags().BoolVar(&in.Applied, "applied", false, "also rank the jobs that you have applied to")
	choiceFlag(cmd, &in.Gate, "gate", "list the near misses of one gate", match.Gates)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		go match.Load()
		if in.ProfileRef, err = profile(); err != nil {
			return err
		}
		in.New = watch.name("rank:" + cmp.Or(in.ProfileName, job.DefaultProfile))
		if *asSQL {
			return printPrefilter(cmd, s, in)
		}
		out, err := ranker(in)
		if err != nil || out == nil {
			return err
		}
		if err := show(s, *out, renderRanking); err != nil {
			return err
		}
		items := make([]notify.Item, len(out.Results))
		for i, row := range out.Results {
			items[i] = notify.Item{Summary: row.Summary, Score: &row.Score, Also: row.Also}
		}
		if out.Watch != nil && out.NextCursor != "" && !watch.peek {
			s.notef("More jobs are new. They score lower, and the next run with --new shows them.")
		}
		err = watch.deliver(cmd.Context(), s, out.Watch, "the profile "+out.Profile, items)
		if err == nil && watch.webhook != "" && !*noFollowUps {
			_, err = call(cmd.Context(), s, app.RemindOfFollowUps, app.RemindInput{URL: watch.webhook})
		}
		if err == nil && in.Profile == nil {
			_, err = call(cmd.Context(), s, app.RecordFates, app.FatesInput{ProfileName: out.Profile})
		}
		return err
	}
	return cmd
}

// prefilterSQL is what rank --sql prints as JSON.
type prefilterSQL struct {
	SQL        string `json:"sql"`
	Candidates int    `json:"candidates"`
}

func printPrefilter(cmd *cobra.Command, s *session, in app.RankInput) error {
	ranked, err := call(cmd.Context(), s, app.RankJobs, in)
	if err != nil {
		return err
	}
	out := prefilterSQL{SQL: ranked.Prefilter.SQL(), Candidates: ranked.Funnel.Candidates}
	return show(s, out, func(v *view, out prefilterSQL) { v.out.WriteString(out.SQL) })
}
