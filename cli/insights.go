package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/insight"
	"jobsift/internal/job"
)

const (
	chartWidth = 24
	// fewJobs is the sample below which percentiles say too little to be drawn.
	fewJobs = 5
)

func insightsCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "insights", Short: "Chart your market (pay, who is hiring, missing skills) and what came of your applications", Args: cobra.NoArgs,
	}
	profile := s.profileFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ref, err := profile()
		if err != nil {
			return err
		}
		return run(cmd, s, app.GetInsights, app.InsightsInput{ProfileRef: ref}, renderInsights)
	}
	return cmd
}

func renderInsights(v *view, out app.InsightsOutput) {
	v.notef("%s", out.Hint)
	if out.OpenJobs > 0 || out.DaysOpen != nil {
		renderMarket(v, out.Report)
	}
	if out.OpenJobs > 0 {
		renderGaps(v, out.Report)
	}
	if out.Applications != nil {
		renderOutcomes(v, *out.Applications)
	}
}

func renderMarket(v *view, out insight.Report) {
	v.wrap("", fmt.Sprintf("The store holds %s in your line of work and place, from %s.",
		counted(out.OpenJobs, "open job"), counted(out.Employers, "employer")))
	v.heading("Pay")
	if len(out.Pay) == 0 {
		v.linef("None of them states its pay.")
	}
	renderPay(v, "", out.Pay)
	renderPay(v, "At your level: ", out.PayAtLevel)

	v.heading("Who is hiring")
	var rows [][]string
	for _, employer := range out.Hiring {
		rows = append(rows, []string{employer.Company, count(employer.Jobs), bar(float64(employer.Jobs)/float64(out.Hiring[0].Jobs), chartWidth)})
	}
	v.table([]string{"COMPANY", "JOBS", ""}, rows)

	v.heading("How long such jobs stay open")
	if out.DaysOpen == nil {
		v.wrap("", "No job with a posting date has been seen to close yet: that takes a board synced over some weeks.")
	} else {
		renderSpread(v, "Days from posting to closing", *out.DaysOpen)
	}
	if old := out.DaysOld; old != nil {
		v.wrap("", fmt.Sprintf("The median age of the %s with a posting date is %s.", counted(old.Sample, "open job"), counted(int(old.Median), "day")))
	}
}

func renderGaps(v *view, out insight.Report) {
	v.heading("What you lack")
	switch {
	case out.FittingJobs == 0:
		v.wrap("", "Your profile rules out all of these jobs: `jobsift rank --dropped` says why.")
		return
	case len(out.MissingSkills) == 0:
		v.wrap("", fmt.Sprintf("No skill, licence or language is missing for the %s that your profile allows.", counted(out.FittingJobs, "job")))
		return
	}
	v.wrap("", fmt.Sprintf("Among the %s that your profile allows:", counted(out.FittingJobs, "job")))
	var rows [][]string
	for _, gap := range out.MissingSkills {
		share := bar(float64(gap.Jobs)/float64(out.FittingJobs), chartWidth)
		rows = append(rows, []string{gap.Skill, count(gap.Jobs), count(gap.Required), count(gap.OnlyGap), share})
	}
	v.table([]string{"SKILL", "JOBS", "REQUIRED", "ONLY GAP", ""}, rows)
}

func renderOutcomes(v *view, out insight.Outcomes) {
	v.heading("Your applications")
	v.wrap("", fmt.Sprintf("%s sent: %s answered, %s led to an interview and %s to an offer.",
		count(out.Sent), count(out.Replies), count(out.Interviews), count(out.Offers)))
	for i, groups := range [][]insight.Outcome{out.BySource, out.ByVerdict, out.ByWeek} {
		var rows [][]string
		for _, g := range groups {
			rows = append(rows, []string{g.Name, count(g.Sent), count(g.Replies), count(g.Interviews), count(g.Offers)})
		}
		if len(rows) > 0 {
			v.linef("")
			v.table([]string{[]string{"SOURCE", "VERDICT", "WEEK OF"}[i], "SENT", "REPLIES", "INTERVIEWS", "OFFERS"}, rows)
		}
	}
}

func renderPay(v *view, prefix string, samples []insight.Pay) {
	for _, pay := range samples {
		title := fmt.Sprintf("%s%s per %s", prefix, pay.Currency, pay.Period)
		if pay.Converted > 0 {
			title += fmt.Sprintf(" (%s converted by your exchange_rates)", count(pay.Converted))
		}
		renderSpread(v, title, pay.Spread)
	}
}

func renderSpread(v *view, title string, spread insight.Spread) {
	title += ", from " + counted(spread.Sample, "job")
	if spread.Sample < fewJobs {
		v.wrap("", fmt.Sprintf("%s: median %s (too few for percentiles)", title, job.Amount(spread.Median)))
		return
	}
	v.wrap("", title)
	for i, value := range []float64{spread.P10, spread.P25, spread.Median, spread.P75, spread.P90} {
		v.linef("  %-6s %s %s", []string{"10th", "25th", "median", "75th", "90th"}[i], v.paint(cyan, bar(value/max(spread.P90, 1), chartWidth)), job.Amount(value))
	}
}

// counted writes a number with a noun that takes -s.
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return count(n) + " " + noun
}
