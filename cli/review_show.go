package cli

import (
	"github.com/spf13/cobra"

	"jobsift/internal/app/recruiter"
	"jobsift/internal/rank"
	"jobsift/internal/screen"
)

func (r *reviewer) showCommand() *cobra.Command {
	var in recruiter.GetReviewInput
	var format rank.Format
	cmd := &cobra.Command{Use: "show", Short: "Show a review's ranking, evidence and decisions", Args: cobra.NoArgs}
	cmd.Flags().IntVarP(&in.Limit, "top", "n", 10, "how many candidates to show, up to 10,000")
	cmd.Flags().BoolVar(&in.OnlyNew, "new", false, "only those who arrived after the first screening and have no decision yet")
	choiceFlag(cmd, &in.Decision, "decision", "only those with this decision", screen.Decisions)
	choiceFlag(cmd, &format, "format", "print a document", reportFormats)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		in.ReviewRef = r.ref
		r.json = r.json || format == rank.JSON
		out, err := call(cmd.Context(), r.session, recruiter.GetReview, in)
		if err != nil {
			return err
		}
		return showScreening(r.session, out, format)
	}
	return cmd
}

func renderReviews(v *view, out recruiter.ReviewsOutput) {
	var rows [][]string
	for _, review := range out.Reviews {
		rows = append(rows, []string{
			review.ID, review.Title, count(review.Candidates), count(review.Advanced), count(review.Held), count(review.Rejected),
			day(review.UpdatedAt), day(review.FinishedAt), review.Resumes,
		})
	}
	v.notef("%s", out.Hint)
	if len(rows) > 0 {
		v.table([]string{"ID", "JOB", "CANDIDATES", "ADVANCED", "HELD", "REJECTED", "UPDATED", "FINISHED", "RESUMES"}, rows)
	}
}
