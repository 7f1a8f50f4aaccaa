package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/rank"
	"jobsift/internal/recall"
)

func evalCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "eval", Short: "Measure how good and how costly a ranking is"}
	cmd.AddCommand(evalTokensCommand(s), recallCommand(s))
	return cmd
}

func recallCommand(s *session) *cobra.Command {
	var in app.RecallInput
	cmd := &cobra.Command{
		Use: "recall", Short: "Measure the ranking against labels, and name each good job that it loses", Args: cobra.NoArgs,
		Example: `  jobsift --sample eval recall
  jobsift eval recall --set my-labels --learn 10
  jobsift eval recall --prefilter-only --min-recall 0.95`,
	}
	profile, flags := s.profileFlag(cmd), cmd.Flags()
	flags.StringVar(&in.Set, "set", "", "a `DIR` with qrels.tsv and profiles/NAME.json, instead of the store's labels")
	flags.IntVarP(&in.Top, "top", "n", 100, "the last cut-off of recall")
	flags.BoolVar(&in.PrefilterOnly, "prefilter-only", false, "stop after the gates")
	flags.IntVar(&in.Learn, "learn", 0, "also mark the first `N` rows, and measure what that does for the rest")
	least := flags.Float64("min-recall", 0, "exit 1 if mean recall after the last stage is below this share")
	choiceFlag(cmd, &in.Mode, "mode", "how far the ranking goes", []rank.Mode{rank.ModeDeterministic, rank.ModeStaged})
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if *least < 0 || *least > 1 {
			return usagef("--min-recall is a share from 0 to 1, not %g", *least)
		}
		if in.ProfileRef, err = profile(); err != nil {
			return err
		}
		out, err := call(cmd.Context(), s, app.EvalRecall, in)
		if err == nil {
			err = show(s, out, renderRecall)
		}
		// A mean of thirds and tenths can fall short of its true value by a rounding error.
		if err == nil && out.Recall < *least-1e-9 {
			return job.Errorf(job.CheckFailed, "recall is %.3f, below %g", out.Recall, *least).WithHint("The lost jobs above name the gate that lost each.")
		}
		return err
	}
	return cmd
}

func renderRecall(v *view, out app.RecallOutput) {
	reports := out.Profiles
	if len(reports) > 1 {
		reports = append(reports, out.Mean)
	}
	header := []string{"PROFILE", "RELEVANT"}
	for _, stage := range out.Mean.Stages {
		header = append(header, stage.Stage+" (best)")
	}
	if out.Mean.NDCG != nil {
		header = append(header, "P@10", "nDCG@10")
	}
	if out.Mean.Learning != nil {
		header = append(header, fmt.Sprintf("REST AFTER %d MARKS", out.Mean.Learning.Marks))
	}
	var rows, lost [][]string
	for _, report := range reports {
		rows = append(rows, recallRow(report))
		for _, l := range report.Lost {
			lost = append(lost, []string{report.Profile, l.ID, dotted(l.Title, l.Company), spaced(l.Gate), l.Why})
		}
		out.Warnings = append(out.Warnings, report.Warnings...)
	}
	v.heading("Recall after each stage, with the best possible at that cut-off")
	v.table(header, rows)
	if len(lost) > 0 {
		v.heading("Lost jobs")
		v.table([]string{"PROFILE", "ID", "JOB", "LOST AT", "WHY"}, lost)
	}
	for _, warning := range out.Warnings {
		v.notef("warning: %s", warning)
	}
}

func recallRow(r recall.Report) []string {
	row := []string{r.Profile, count(r.Relevant)}
	for _, stage := range r.Stages {
		row = append(row, fmt.Sprintf("%.3f (%.2f)", stage.Recall, stage.Best))
	}
	if r.NDCG != nil {
		row = append(row, fmt.Sprintf("%.2f", *r.Precision), fmt.Sprintf("%.3f", *r.NDCG))
	}
	if r.Learning != nil {
		row = append(row, fmt.Sprintf("%.3f → %.3f", r.Learning.Before, r.Learning.After))
	}
	return row
}
