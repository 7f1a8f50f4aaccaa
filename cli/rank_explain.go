package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
)

func explainCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "explain JOB", Short: "Explain a job's score, or name the gate that drops it", Args: cobra.ExactArgs(1)}
	profile := s.profileFlag(cmd)
	explainer := s.explainFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ref, err := profile()
		if err != nil {
			return err
		}
		out, err := explainer(app.ExplainInput{JobID: args[0], ProfileRef: ref})
		if err != nil {
			return err
		}
		return show(s, out, renderExplanation)
	}
	return cmd
}

func renderExplanation(v *view, e app.Explanation) {
	v.wrap("", dotted(v.paint(bold, e.Title), e.Company, e.Location, e.ID))
	if e.DroppedBy != nil {
		v.wrap(v.paint(red, "✗ "), fmt.Sprintf("Dropped by the %s gate: %s", spaced(e.DroppedBy.Gate), e.DroppedBy.Why))
	}
	v.heading(dotted(fmt.Sprintf("Score %.1f", e.Score), verdictText(v, e.Verdict)))
	for _, factor := range e.Factors {
		points := fmt.Sprintf("%s %+5.1f      ", pad("", 10), factor.Points)
		if factor.Max > 0 {
			points = fmt.Sprintf("%s %5.1f of %-2.0f", bar(factor.Points/factor.Max, 10), factor.Points, factor.Max)
		}
		v.wrap(pad(spaced(factor.Name), 14)+points+"  ", factor.Detail.String())
	}
	if len(e.Reasons)+len(e.Tradeoffs) > 0 {
		v.linef("")
	}
	for _, reason := range e.Reasons {
		v.wrap(v.paint(green, "+ "), reason.String())
	}
	for _, tradeoff := range e.Tradeoffs {
		v.wrap(v.paint(yellow, "- "), tradeoff.String())
	}
}
