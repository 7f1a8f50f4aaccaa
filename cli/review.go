package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/app/recruiter"
	"jobsift/internal/screen"
	"jobsift/internal/workspace"
)

// reviewer takes the steps of one review, for the loop and for the plain commands alike.
type reviewer struct {
	*session
	ref recruiter.ReviewRef
	// files is the open folder, if the command has one.
	files     workspace.Files
	top       int
	use       recruiter.ModelUse
	webSearch bool
	note      string
	// log is the file that --log names; nil in the loop.
	log *outputFile
}

// reviewStep is one thing to do in a review. It takes at least so many words.
type reviewStep struct {
	name, usage, short string
	least              int
	do                 func(*reviewer, context.Context, []string) error
}

func reviewSteps() []reviewStep {
	decide := func(decision screen.Decision) func(*reviewer, context.Context, []string) error {
		return func(r *reviewer, ctx context.Context, args []string) error { return r.decide(ctx, decision, args) }
	}
	return []reviewStep{
		{"refine", "+SKILL -SKILL ?SKILL", "Require, drop or welcome something, and see who moves", 1, (*reviewer).refine},
		{"knockout", "REQUIREMENT", "Rule out those who do not meet a requirement; they stay listed", 1, (*reviewer).knockOut},
		{"advance", "WHO [NOTE]", "Advance a candidate, or several as 1,2,5", 1, decide(screen.Advance)},
		{"hold", "WHO [NOTE]", "Put a candidate on hold", 1, decide(screen.Hold)},
		{"reject", "WHO [NOTE]", "Reject a candidate", 1, decide(screen.Reject)},
		{"undo", "WHO", "Take back a decision; the note stays", 1, decide(screen.Undecided)},
		{"note", "WHO [NOTE]", "Write a candidate's note, with no decision; without NOTE, empty it", 1, (*reviewer).writeNote},
		{"compare", "WHO WHO...", "Set candidates side by side", 1, (*reviewer).compare},
		{"explain", "WHO", "Show a candidate's evidence and score", 1, (*reviewer).explain},
		{"interview", "WHO", "Draft questions aimed at a candidate's gaps", 1, (*reviewer).interview},
		{"screen", "[WHO...]", "Read each shortlisted resume closely", 0, (*reviewer).deepRead},
		{"chat", "MESSAGE", "Ask the model about the shortlist", 1, (*reviewer).chat},
		{"done", "", "Write the decision log, and finish", 0, (*reviewer).done},
	}
}

func reviewCommand(s *session) *cobra.Command {
	r := &reviewer{session: s}
	cmd := &cobra.Command{
		Use: "review", Short: "Take one step in a review that screen began",
		Long: "Each step works on the latest review unless --review names another. WHO is a rank, a name, a file or an id.",
		Example: `  jobsift review refine +kafka -php
  jobsift review knockout RN license
  jobsift review advance 1 --note "ran a payments platform"
  jobsift review done`,
	}
	cmd.PersistentFlags().StringVar(&r.ref.ReviewID, "review", "", "the review's `ID` (default: the latest)")
	for _, step := range reviewSteps() {
		cmd.AddCommand(r.stepCommand(step))
	}
	cmd.AddCommand(r.showCommand(), &cobra.Command{
		Use: "list", Short: "List the reviews", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd, s, recruiter.ListReviews, app.Page{Limit: app.MaxOwnerRows}, renderReviews)
		},
	}, &cobra.Command{
		Use: "remove ID", Short: "Remove a review and its decisions", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, s, recruiter.RemoveReview, recruiter.ReviewRef{ReviewID: args[0]}, func(v *view, out recruiter.ReviewSummary) {
				v.linef("Removed the review %s.", out.ID)
			})
		},
	})
	return cmd
}

// stepFlags adds a step's own flags, and gives the function that applies them.
func (r *reviewer) stepFlags(cmd *cobra.Command) (apply func() error) {
	flags := cmd.Flags()
	switch cmd.Name() {
	case "advance", "hold", "reject":
		flags.StringVar(&r.note, "note", "", "why, as `TEXT`")
	case "screen":
		flags.BoolVar(&r.webSearch, "web-search", false, "add market context from the search server in the settings")
		fallthrough
	case "refine", "knockout":
		flags.IntVarP(&r.top, "top", "n", 0, "how many candidates to show")
		fallthrough
	case "interview":
		return r.reviewModelFlags(cmd, &r.use)
	case "chat":
		return r.spendingFlags(cmd, &r.use.MaxTokens)
	case "done":
		cmd.Args = cobra.NoArgs
		openFolder := r.workspaceFlags(cmd)
		resumes := flags.String("resumes", "", "the resumes' `FOLDER`, when it is on an MCP server")
		r.log = r.fileFlag(cmd, "log", "", "write the log to `FILE` (default: beside the resumes)")
		return func() (err error) {
			r.files, _, err = r.openResumes(cmd, openFolder, *resumes, false)
			return err
		}
	}
	return func() error { return nil }
}

func (r *reviewer) stepCommand(step reviewStep) *cobra.Command {
	cmd := &cobra.Command{Use: step.name + " " + step.usage, Short: step.short, Args: cobra.MinimumNArgs(step.least)}
	prepare := r.stepFlags(cmd)
	// -php is a change, not three flags, so refine sorts its own arguments.
	cmd.DisableFlagParsing = step.name == "refine"
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if cmd.DisableFlagParsing {
			if args, err = parseLongFlags(cmd, args); err != nil || args == nil {
				return err
			}
		}
		if err := prepare(); err != nil {
			return err
		}
		if r.files != nil {
			defer func() { _ = r.files.Close() }()
		}
		return step.do(r, cmd.Context(), args)
	}
	return cmd
}

// parseLongFlags parses the flags that open with two hyphens, and gives the other arguments; none once it has shown the help.
func parseLongFlags(cmd *cobra.Command, args []string) (rest []string, err error) {
	flags := cmd.Flags()
	flags.AddFlagSet(cmd.InheritedFlags())
	var long []string
	for i := 0; i < len(args); i++ {
		name, isFlag := strings.CutPrefix(args[i], "--")
		flag := flags.Lookup(name)
		switch {
		case args[i] == "--help" || args[i] == "-h":
			return nil, cmd.Help()
		case !isFlag:
			rest = append(rest, args[i])
		case flag != nil && flag.NoOptDefVal == "" && i+1 < len(args):
			long = append(long, args[i], args[i+1])
			i++
		case name != "":
			long = append(long, args[i])
		}
	}
	if err := flags.Parse(long); err != nil {
		return nil, usageError{err}
	}
	if len(rest) == 0 {
		return nil, usagef("say what to change, such as +kafka -php")
	}
	return rest, nil
}
