package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
)

func sourceCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "source", Aliases: []string{"sources"}, Short: "Choose the boards and feeds that sync reads"}
	cmd.AddCommand(sourceAddCommand(s), sourceFindCommand(s), sourceSuggestCommand(s), sourceDiscoverCommand(s), sourceCheckCommand(s), &cobra.Command{
		Use: "list", Short: "List the sources and their health", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd, s, app.ListSources, app.Page{}, renderSources)
		},
	}, &cobra.Command{
		Use: "remove NAME...", Short: "Stop syncing sources; their postings and history stay", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, app.RemoveSources, app.SourceNames{Sources: args}, func(v *view, out app.SourcesOutput) {
				for _, row := range out.Sources {
					v.linef("Removed %s; its postings and their history stay.", row.Name)
				}
			})
		},
	}, &cobra.Command{
		Use: "kinds", Short: "List the kinds of board and feed that can be added", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd, s, app.ListSourceKinds, struct{}{}, func(v *view, out app.SourceKindsOutput) {
				var rows [][]string
				for _, kind := range out.Kinds {
					rows = append(rows, []string{kind.Example, kind.Class, kind.Covers})
				}
				v.table([]string{"ADD AS", "CLASS", "COVERS"}, rows)
			})
		},
	})
	return cmd
}

func sourceAddCommand(s *session) *cobra.Command {
	var in app.AddSourcesInput
	var from string
	cmd := &cobra.Command{
		Use: "add [URL|KIND:BOARD|EMPLOYER]...", Short: "Add employers' boards, feeds or pages",
		Long: "Takes the careers or posting URL that you would paste, KIND:BOARD (see `jobsift source kinds`),\nor an employer's name (see `jobsift directory add`).\nAdding a source again changes only the options that you give, and lifts its pause.",
		Example: `  jobsift source add https://jobs.lever.co/acme
  jobsift source add greenhouse:acme remotive
  jobsift source add adzuna --query "staff nurse" --place "Leeds, UK"
  jobsift source add --from portals.yml`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			in.Sources = args
			if len(args) == 0 && from == "" {
				return usagef("give a URL, KIND:BOARD or --from FILE")
			}
			if from != "" {
				if in.List, err = s.upload(from); err != nil {
					return err
				}
			}
			return run(cmd, s, app.AddSources, in, renderAddedSources)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&from, "from", "", "a `FILE` with a source on each line, or a career-ops portals.yml")
	flags.StringVar(&in.Endpoint, "endpoint", "", "a `URL` whose scheme and host replace the source's; it may be private")
	flags.StringArrayVar(&in.Titles, "query", nil, "a `TITLE` to search for instead of the profiles'; may be repeated")
	flags.StringArrayVar(&in.Places, "place", nil, "a `PLACE` to search in instead of the profiles'; may be repeated")
	flags.BoolVar(&in.Replace, "replace", false, "for a source that is there, drop the options that you do not give")
	flags.IntVar(&in.Pages, "pages", 0, "the most pages to read in one sync (default: the kind's own budget)")
	return cmd
}

func renderAddedSources(v *view, out app.AddedSources) {
	for _, row := range out.Sources {
		v.linef("%s %s%s", row.Status, row.Name, prefixed(": changed its ", list(row.Changed)))
		if !row.Note.IsZero() {
			v.notef("%s: %s", row.Name, row.Note)
		}
	}
	for _, skipped := range out.Skipped {
		if skipped.Line > 0 {
			skipped.Entry = fmt.Sprintf("line %d, %s", skipped.Line, skipped.Entry)
		}
		v.notef("skipped %s: %s. %s", skipped.Entry, skipped.Error.Message, skipped.Error.Hint)
	}
	v.notef("%s", out.Hint)
}

func renderSources(v *view, out app.SourcesOutput) {
	var rows [][]string
	for _, row := range out.Sources {
		remark := dotted(row.Note, prefixed("searches for ", list(row.Titles)), prefixed("in ", list(row.Places)), prefixed("at ", row.Endpoint))
		if row.LastError != nil {
			remark = dotted(row.LastError.Error(), prefixed("until ", toMinute(row.PausedUntil)))
		}
		rows = append(rows, []string{row.Name, row.Health, count(row.OpenPostings), cmp.Or(toMinute(row.SyncedAt), "never"), remark})
	}
	v.notef("%s", out.Hint)
	if len(rows) > 0 {
		v.table([]string{"SOURCE", "HEALTH", "OPEN", "SYNCED", "NOTE"}, rows)
	}
}

// toMinute is a timestamp in the person's own zone, without its seconds.
func toMinute(stamp string) string {
	t := job.Unstamp(stamp)
	if t.IsZero() {
		return stamp
	}
	return t.Local().Format("2006-01-02 15:04 MST")
}

// discovery is the boards that were found, and those of them that were added.
type discovery struct {
	app.DiscoverOutput
	Added []app.AddedSource `json:"added"`
}

func sourceDiscoverCommand(s *session) *cobra.Command {
	var in app.Page
	var add app.AddSourcesInput
	var yes bool
	cmd := &cobra.Command{
		Use: "discover", Short: "Find employers' boards in the links of stored postings, and offer to add them", Args: cobra.NoArgs,
		Example: "  jobsift source discover --add --top 50",
	}
	topFlag(cmd, &in.Limit, 1000)
	cmd.Flags().BoolVar(&yes, "add", false, "add them without asking")
	cmd.Flags().StringVar(&add.Endpoint, "endpoint", "", "with --add: a `URL` whose scheme and host replace the boards'")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		found, err := call(cmd.Context(), s, app.DiscoverSources, in)
		if err != nil {
			return err
		}
		if !s.json {
			if err := show(s, found, renderDiscovered); err != nil {
				return err
			}
		}
		for _, board := range found.Boards {
			add.Sources = append(add.Sources, board.Source)
		}
		added := app.AddedSources{Sources: []app.AddedSource{}}
		switch {
		case len(add.Sources) == 0:
		case yes || s.interactive() && strings.HasPrefix(strings.ToLower(s.prompt(bufio.NewReader(s.stdin), "Add them all? [y/N]")), "y"):
			if added, err = call(cmd.Context(), s, app.AddSources, add); err != nil {
				return err
			}
		default:
			added.Hint = message.New("`jobsift source discover --add` adds them all, and `jobsift source add NAME` one.")
		}
		return show(s, discovery{found, added.Sources}, func(v *view, out discovery) {
			if len(out.Added) > 0 {
				v.linef("Added %s.", count(len(out.Added)))
			}
			v.notef("%s", added.Hint)
		})
	}
	return cmd
}

func renderDiscovered(v *view, out app.DiscoverOutput) {
	var rows [][]string
	for _, board := range out.Boards {
		rows = append(rows, []string{board.Source, count(board.Postings), board.Company})
	}
	v.notef("%s", out.Hint)
	if len(rows) > 0 {
		v.table([]string{"BOARD", "POSTINGS", "COMPANY"}, rows)
	}
	if out.NextCursor != "" {
		v.notef("There are more; raise --top to see them.")
	}
}

// prompt asks the person for one line.
func (s *session) prompt(answers *bufio.Reader, question string) string {
	_, _ = fmt.Fprint(s.stderr, question, " ")
	line, _ := answers.ReadString('\n')
	return strings.TrimSpace(line)
}
