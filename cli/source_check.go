package cli

import (
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/version"
)

func sourceCheckCommand(s *session) *cobra.Command {
	var in app.CheckSourcesInput
	cmd := &cobra.Command{
		Use: "check [KIND]...", Short: "Try each kind of source once, and print a report that you can share",
		Long: "Asks each kind for one page, and stores nothing. An employers' system is tried with one of your own boards.\n" +
			"The report names no board, key, title or place, so you can send it to us when a vendor has changed something.",
		Example: "  jobsift source check\n  jobsift source check gupy workday",
		RunE: func(cmd *cobra.Command, args []string) error {
			in.Kinds = args
			return run(cmd, s, app.CheckSources, in, renderSourceChecks)
		},
	}
	cmd.Flags().StringVar(&in.Endpoint, "endpoint", "", "a `URL` whose scheme and host replace every source's; it may be private")
	return cmd
}

func renderSourceChecks(v *view, out app.SourceChecks) {
	v.linef("jobsift %s on %s, %s", version.Number, runtime.GOOS, toMinute(out.CheckedAt))
	var rows [][]string
	for _, check := range out.Kinds {
		status := ""
		if check.HTTPStatus != 0 {
			status = "HTTP " + strconv.Itoa(check.HTTPStatus)
		}
		remark := dotted(check.Reason, string(check.Code), status, ifAny(check.Unreadable, "unreadable"), prefixed("no ", list(check.Missing)))
		rows = append(rows, []string{check.Kind, check.Status, count(check.Rows), remark})
	}
	v.table([]string{"KIND", "STATUS", "ROWS", "NOTE"}, rows)
}
