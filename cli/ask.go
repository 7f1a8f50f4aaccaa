package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
)

func askCommand(s *session) *cobra.Command {
	var in app.AskInput
	cmd := &cobra.Command{
		Use: "ask QUESTION", Short: "Have a model answer a question about the stored jobs", Args: cobra.MinimumNArgs(1),
		Long: "Sends the question to the configured model, which reads the store through the read-only tools. It costs tokens every time.",
		Example: `  jobsift ask "which employers have remote Go jobs that state their pay?"
  jobsift ask --max-tokens 20000 "why is my best match better than the second?"`,
	}
	profile := s.profileFlag(cmd)
	useModel := s.spendingFlags(cmd, &in.MaxTokens)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if err = useModel(); err != nil {
			return err
		}
		if in.ProfileRef, err = profile(); err != nil {
			return err
		}
		in.Question = strings.Join(args, " ")
		return run(cmd, s, app.Ask, in, func(v *view, out app.AskOutput) {
			v.wrap("", out.Answer)
			total := app.TotalOf(out.Stages)
			v.notef("%s", dotted(count(total.PromptTokens)+" tokens in", count(total.CompletionTokens)+" out", prefixed("cost ", price(total.Cost)), "run "+out.RunID))
			for _, warning := range out.Warnings {
				v.notef("warning: %s", warning)
			}
		})
	}
	return cmd
}
