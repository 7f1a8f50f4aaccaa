package cli

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/notify"
	"jobsift/internal/words"
)

func searchCommand(s *session) *cobra.Command {
	var in app.SearchInput
	cmd := &cobra.Command{
		Use: "search [QUERY...]", Short: "Find jobs by title, company, skill or location", Args: cobra.ArbitraryArgs,
		Long: "Find the open jobs that hold every word. Any text is a valid query; with none, the latest jobs are listed.\nFilters keep only jobs that are known to match.",
		Example: `  jobsift search c++ --place Munich
  jobsift search nurse --remote --min-salary 90000 --currency USD --since 7d
  jobsift search --text '"four-day week"'`,
	}
	flags := cmd.Flags()
	watch := watchFlags(cmd)
	topFlag(cmd, &in.Limit, 20)
	flags.BoolVar(&in.Text, "text", false, "search descriptions too")
	filterFlags(cmd, &in.Filters)
	flags.BoolVar(&in.IncludeClosed, "closed", false, "include closed jobs")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in.Query = strings.Join(args, " ")
		in.New = watch.name(searchCursor(in))
		if in.New != "" && !cmd.Flags().Changed("top") && !cmd.Flags().Changed("limit") {
			in.Limit = app.MaxOwnerRows // the cursor moves past every match, so all are shown
		}
		out, err := call(cmd.Context(), s, app.SearchJobs, in)
		if err != nil {
			return err
		}
		if err := show(s, out, renderJobList); err != nil {
			return err
		}
		items := make([]notify.Item, len(out.Results))
		for i, row := range out.Results {
			items[i].Summary = row
		}
		return watch.deliver(cmd.Context(), s, out.Watch, cmp.Or(in.Query, "your search"), items)
	}
	return cmd
}

func filterFlags(cmd *cobra.Command, in *app.Filters) {
	flags := cmd.Flags()
	flags.StringVar(&in.Place, "place", "", "a city (with 50 km around it), region, country or area")
	flags.BoolVar(&in.Remote, "remote", false, "only remote jobs; with --place, those open to it")
	choiceFlag(cmd, &in.Workplace, "workplace", "where the work is done", job.Workplaces)
	choiceFlag(cmd, &in.Seniority, "level", "the job's level", job.Levels)
	choiceFlag(cmd, &in.EmploymentType, "type", "the employment type", job.EmploymentTypes)
	flags.StringVar(&in.Company, "company", "", "only this employer")
	flags.Float64Var(&in.MinSalary, "min-salary", 0, "the least yearly pay that the range must reach, in --currency (default: that of --place or your profile)")
	flags.StringVar(&in.Currency, "currency", "", "only pay stated in this currency, such as EUR")
	flags.StringVar(&in.Since, "since", "", "posted since a date (2026-03-01) or within an age (7d); jobs without a date are left out")
}

// searchCursor names a cursor after the query and its filters, so that two searches never share one by accident.
func searchCursor(in app.SearchInput) string {
	in.Page = app.Page{}
	settings, _ := json.Marshal(in)
	return "search:" + strings.TrimPrefix(words.Key(string(settings)), "query ")
}

func renderJobList(v *view, out app.JobList) {
	var rows [][]string
	for _, j := range out.Results {
		status := ""
		if j.Status != job.Open {
			status = string(j.Status)
		}
		rows = append(rows, []string{j.ID, dotted(j.Title, status), dotted(j.Company, prefixed("via ", j.Via)), dotted(j.Location, string(j.Workplace)), payText(j.Salary), day(j.PostedAt)})
	}
	if len(rows) > 0 {
		v.table([]string{"ID", "TITLE", "COMPANY", "PLACE", "PAY", "POSTED"}, rows)
	}
	if out.NextCursor != "" {
		v.notef("There are more: raise --top, or narrow the search.")
	}
	v.notef("%s", out.Hint)
}
