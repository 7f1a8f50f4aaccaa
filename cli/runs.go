package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

func runsCommand(s *session) *cobra.Command {
	var in app.RunsInput
	cmd := &cobra.Command{Use: "runs [RUN]", Short: "List past runs, or show one's stages with their time and tokens", Args: cobra.MaximumNArgs(1)}
	topFlag(cmd, &in.Limit, 20)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return run(cmd, s, app.ListRuns, in, renderRuns)
		}
		in.ID = args[0]
		return run(cmd, s, app.ListRuns, in, renderStages)
	}
	cmd.AddCommand(runsDiffCommand(s))
	return cmd
}

func renderRuns(v *view, out app.RunsOutput) {
	var rows [][]string
	for _, r := range out.Runs {
		total := app.TotalOf(r.Stages)
		var path []string
		for i, stage := range r.Stages {
			if i == 0 {
				path = append(path, count(stage.In))
			}
			path = append(path, count(stage.Out))
		}
		rows = append(rows, []string{
			r.ID, job.Unstamp(r.StartedAt).Format(time.DateTime), dotted(r.Kind, r.Mode, r.Profile), r.Status, strings.Join(path, " → "),
			millis(r.DurationMS), count(total.PromptTokens + total.CompletionTokens), count(total.SavedTokens),
		})
	}
	if len(rows) > 0 {
		v.table([]string{"RUN", "STARTED (UTC)", "KIND", "STATUS", "JOBS", "TIME", "TOKENS", "SAVED"}, rows)
	}
	v.notef("%s", out.Hint)
}

func renderStages(v *view, out app.RunsOutput) {
	renderRuns(v, out)
	var rows [][]string
	for _, stage := range out.Runs[0].Stages {
		cost := ""
		if stage.Cost != nil {
			cost = fmt.Sprintf("%.4f", *stage.Cost)
		}
		rows = append(rows, []string{
			stage.Name, count(stage.In), count(stage.Out), millis(stage.DurationMS), count(stage.Requests),
			count(stage.PromptTokens), count(stage.CompletionTokens), stage.TokenSource, count(stage.CacheHits), cost,
			dotted(stage.Model, stage.Endpoint),
		})
	}
	v.linef("")
	v.table([]string{"STAGE", "IN", "OUT", "TIME", "REQUESTS", "PROMPT", "REPLY", "TOKENS", "CACHED", "COST", "MODEL"}, rows)
	if run := out.Runs[0]; run.FallbackReason != "" {
		v.linef("\nAsked for %s, and fell back: %s", run.ModeAsked, run.FallbackReason)
	}
}

func millis(ms float64) string {
	if ms < 1000 {
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.1f s", ms/1000)
}
