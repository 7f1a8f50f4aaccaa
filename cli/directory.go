package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/message"
)

func directoryCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "directory", Short: "Load a directory of employers' boards, to add them by name"}
	cmd.AddCommand(&cobra.Command{
		Use: "add [PATH|URL]", Short: "Load a directory; amikai/openings-mcp (MIT, some 30,000 boards) unless you give one", Args: cobra.MaximumNArgs(1),
		Example: "  jobsift directory add\n  jobsift source find \"banner health\"",
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.AddDirectory, app.DirectoryInput{From: strings.Join(args, "")}, func(v *view, out app.DirectoryCounts) {
				v.linef("Loaded %s boards, and skipped %s.", count(out.Boards), count(out.Skipped))
				for _, warning := range out.Warnings {
					v.notef("warning: %s", warning)
				}
				v.notef("%s", out.Hint)
			})
		},
	}, &cobra.Command{
		Use: "remove", Short: "Remove the directory; sources that you added stay", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd, s, app.RemoveDirectory, struct{}{}, func(v *view, out app.DirectoryCounts) {
				v.linef("Removed %s boards from the directory.", count(out.Boards))
			})
		},
	})
	return cmd
}

func sourceFindCommand(s *session) *cobra.Command {
	var in app.FindEmployersInput
	cmd := &cobra.Command{
		Use: "find WORDS...", Short: "Find employers' boards by name, in the directory", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			in.Query = strings.Join(args, " ")
			return run(cmd, s, app.FindEmployers, in, renderEmployers)
		},
	}
	topFlag(cmd, &in.Limit, 20)
	return cmd
}

func sourceSuggestCommand(s *session) *cobra.Command {
	var in app.SuggestInput
	cmd := &cobra.Command{
		Use: "suggest", Short: "Suggest employers of the directory for your profile", Args: cobra.NoArgs,
		Long: "Suggests employers by their names, by the stored jobs that fit you, and by what their boards show.\n" +
			"Each run reads one page of the likeliest boards that it has not seen in 90 days, so suggestions improve as you run it again.",
	}
	profile := s.profileFlag(cmd)
	topFlag(cmd, &in.Limit, 20)
	cmd.Flags().IntVar(&in.Sample, "look", 10, fmt.Sprintf("read one page of this many boards, 0 to %d", app.MaxSampled))
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if in.ProfileRef, err = profile(); err != nil {
			return err
		}
		return run(cmd, s, app.SuggestEmployers, in, renderEmployers)
	}
	return cmd
}

func renderEmployers(v *view, out app.EmployerList) {
	var rows [][]string
	for _, row := range out.Results {
		note := message.Join("; ", row.Reasons...).String()
		if row.Added {
			note = "added"
		}
		rows = append(rows, []string{row.Name, row.Source, note})
	}
	if len(rows) > 0 {
		v.table([]string{"EMPLOYER", "SOURCE", "NOTE"}, rows)
		v.notef("Add one with `jobsift source add SOURCE`, or by its whole name.")
	}
	if out.Sampled > 0 {
		v.notef("Looked at the first page of %s boards.", count(out.Sampled))
	}
	if out.NextCursor != "" {
		v.notef("There are more; raise --top to see them.")
	}
	v.notef("%s", out.Hint)
}
