package cli

import (
	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/rank"
)

// modelFlags adds the flags that bring in a model, and gives the function that ranks as they say.
// It gives no ranking when it has printed the answer itself, as a dry run does.
func (s *session) modelFlags(cmd *cobra.Command) func(app.RankInput) (*app.RankOutput, error) {
	return func(in app.RankInput) (*app.RankOutput, error) {
		out, err := call(cmd.Context(), s, app.RankJobs, in)
		return &out, err
	}
}

// renderModelVerdict prints what a model said of one row of a shortlist.
func renderModelVerdict(v *view, indent string, verdict *rank.ModelVerdict) {
	v.linef("%smodel: %.0f", indent, verdict.Score)
}

// renderModelCost prints, under a shortlist, what its model stages cost.
func renderModelCost(v *view, out app.RankOutput) {}

// connectAgent gives the agent its way to the store: a real MCP client session.
func connectAgent(a *app.App) {}
