package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/message"
)

func runsDiffCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use: "diff RUN RUN", Short: "Say which jobs entered, left and moved between two rankings, and why", Args: cobra.ExactArgs(2),
		Long: "Compare two recorded rankings. A job that one of them lacks is judged again under that run's profile,\n" +
			"with the posting, the career and the labels as they are now.",
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.DiffRuns, app.RunsDiffInput{Before: args[0], After: args[1]}, renderRunsDiff)
		},
	}
}

func renderRunsDiff(v *view, out app.RunsDiff) {
	if len(out.ProfileChanges) > 0 {
		v.heading("The profile")
	}
	for _, change := range out.ProfileChanges {
		v.wrap(change.Key+": ", describeChange(change))
	}
	renderRowChanges(v, "Entered", out.Entered)
	renderRowChanges(v, "Left", out.Left)
	renderRowChanges(v, "Moved", out.Moved)
	v.linef("\n%d entered, %d left, %d moved, %d stayed in place", len(out.Entered), len(out.Left), len(out.Moved), out.Unmoved)
}

func renderRowChanges(v *view, heading string, changes []app.RowChange) {
	place := func(position int) string {
		if position == 0 {
			return "-"
		}
		return strconv.Itoa(position)
	}
	for i, change := range changes {
		if i == 0 {
			v.heading(heading)
		}
		v.wrap(fmt.Sprintf("%3s → %-3s ", place(change.From), place(change.To)), dotted(change.Title, change.Company, v.paint(faint, change.ID)))
		v.wrap("          ", message.Join("; ", change.Why...).String())
	}
}
