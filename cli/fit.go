package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/match"
	"jobsift/internal/sanitize"
)

func fitCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "fit JOB", Short: "Hold each of a job's requirements against your resume", Args: cobra.ExactArgs(1),
		Example: `  jobsift fit 4kq7
  jobsift fit 4kq7 --profile resume.pdf`,
	}
	profile := s.profileFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ref, err := profile()
		if err != nil {
			return err
		}
		return run(cmd, s, app.GetFit, app.ExplainInput{JobID: args[0], ProfileRef: ref}, renderFit)
	}
	return cmd
}

func renderFit(v *view, fit app.JobFit) {
	v.wrap("", dotted(v.paint(bold, fit.Title), fit.Company, fit.Location, fit.ID))
	v.wrap("", dotted(verdictText(v, fit.Verdict), fmt.Sprintf("score %.0f", fit.Score)))
	if fit.DroppedBy != nil {
		v.wrap(v.paint(red, "✗ "), "Not on your shortlist: "+fit.DroppedBy.Why.String())
	}
	renderFitRows(v, "Required", fit.Requirements, true)
	renderFitRows(v, "Nice to have", fit.Requirements, false)
	v.notef("%s", fit.Hint)
}

func renderFitRows(v *view, heading string, rows []match.Row, must bool) {
	const indent = "           "
	inks := map[match.Status]ink{match.Met: green, match.Partly: yellow, match.NotShown: faint, match.NotMet: red}
	for _, row := range rows {
		if row.Must != must {
			continue
		}
		if heading != "" {
			v.heading(heading)
			heading = ""
		}
		v.wrap(pad(v.paint(inks[row.Status], spaced(row.Status)), len(indent)), dotted(row.Text, v.paint(bold, weightText(row))))
		for _, quote := range row.Evidence {
			v.wrap(indent, v.paint(faint, "“"+sanitize.Printable(quote)+"”"))
		}
		var missing, listed string
		if row.Status != match.NotShown {
			missing = prefixed("missing: ", list(row.Missing))
		}
		if row.Listed {
			listed = "only in your list of skills"
		}
		if note := dotted(row.Note.String(), missing, listed); note != "" {
			v.wrap(indent, "("+note+")")
		}
	}
}

func weightText(row match.Row) string {
	switch {
	case row.KnockOut:
		return "rules you out"
	case row.Core:
		return "core"
	}
	return ""
}
