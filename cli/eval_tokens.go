package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
)

func evalTokensCommand(s *session) *cobra.Command {
	var in app.TokensInput
	cmd := &cobra.Command{
		Use: "tokens", Short: "Count what three ways of asking a model would send", Args: cobra.NoArgs,
		Long: `Counts prompt tokens offline, for a first run with an empty cache:
naive sends every open job's description, metadata_first every job's metadata and then the top N in full,
and staged the very prompts of 'rank --mode staged'.`,
		Example: "  jobsift eval tokens --profile resume.pdf --top 8",
	}
	profile := s.profileFlag(cmd)
	cmd.Flags().IntVarP(&in.Top, "top", "n", 8, "the size of the shortlist")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if in.ProfileRef, err = profile(); err != nil {
			return err
		}
		return run(cmd, s, app.EvalTokens, in, renderTokens)
	}
	return cmd
}

func renderTokens(v *view, out app.TokensOutput) {
	header := []string{"STRATEGY", "METADATA", "DESCRIPTIONS", "PROMPT TOKENS", "TIMES FEWER", "CHARS/4 IS OFF", "COST"}
	if out.Strategies[0].Cost == nil {
		header = header[:len(header)-1]
	}
	var rows [][]string
	for _, s := range out.Strategies {
		tokens := count(s.PromptTokens)
		if s.Sampled {
			tokens += " (sampled)"
		}
		row := []string{
			s.Name, count(s.MetadataJobs), count(s.DescribedJobs), tokens, fmt.Sprintf("%.1f", s.Ratio), fmt.Sprintf("%+.1f%%", 100*s.CharsOver4Error), price(s.Cost),
		}
		rows = append(rows, row[:len(header)])
	}
	v.table(header, rows)
	v.notef("Top %d, counted with %s. No model was called.", out.Top, out.Encoding)
	v.notef("%s", out.Hint)
}
