package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/store"
)

func statsCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use: "stats", Short: "Count what the store holds", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd, s, app.CorpusStats, struct{}{}, renderStats)
		},
	}
}

func renderStats(v *view, out app.StatsOutput) {
	v.fields(
		[2]string{"jobs", fmt.Sprintf("%s (%s open, %s of them with pay)", count(out.Jobs), count(out.OpenJobs), count(out.WithPay))},
		[2]string{"postings", fmt.Sprintf("%s from %s sources", count(out.Postings), count(out.Sources))},
		[2]string{"companies", count(out.Companies)}, [2]string{"flagged", count(out.Flagged)}, [2]string{"last arrival", day(out.LastArrival)})
	for _, facet := range []struct {
		name   string
		counts []store.Count
	}{{"OCCUPATION", out.Occupations}, {"COUNTRY", out.Countries}, {"WORKPLACE", out.Workplaces}, {"LEVEL", out.Levels}, {"COMPANY", out.Employers}} {
		var rows [][]string
		for _, c := range facet.counts {
			rows = append(rows, []string{pad(c.Name, 28), count(c.Jobs), bar(float64(c.Jobs)/float64(facet.counts[0].Jobs), 20)})
		}
		if len(rows) > 0 {
			v.linef("")
			v.table([]string{facet.name, "OPEN JOBS", ""}, rows)
		}
	}
	v.notef("%s", out.Hint)
}
