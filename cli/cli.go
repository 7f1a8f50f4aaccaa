// Package cli is the jobsift command: it parses flags, wires the parts together and renders results for people.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
	"jobsift/internal/version"
	"jobsift/internal/wording"
)

// Main runs jobsift with the arguments that follow the program's name, and gives its exit status:
// 0 done, 1 failed, 2 wrong usage.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s := newSession(stdin, stdout, stderr)
	if len(args) == 0 && thisStartup(stdin, stdout).byDoubleClick() {
		// Cobra would answer Explorer with a note that this is a command-line tool.
		cobra.MousetrapHelpText = ""
		args = []string{"open"}
		ctx, s.quit = context.WithCancel(ctx)
		defer s.quit()
	}
	root := s.root()
	root.SetArgs(append([]string{}, args...))
	cmd, err := root.ExecuteContextC(ctx)
	closing := s.close()
	if err == nil {
		err = closing
	}
	if err == nil {
		return 0
	}
	status := 1
	var wrong usageError
	if errors.As(err, &wrong) || !s.started {
		status = 2
		// Flags after a bad one are never parsed.
		s.json = s.json || slices.Contains(args, "--json")
		if coded := job.AsError(err); coded.Code == job.Internal {
			err = job.Errorf(job.InvalidArgument, "%s", strings.TrimSpace(err.Error())).WithHint("See `%s --help`.", cmd.CommandPath())
		}
	}
	s.fail(job.AsError(err))
	return status
}

// usageError marks a failure as wrong usage of the command line.
type usageError struct{ error }

func (u usageError) Unwrap() error { return u.error }

// usagef reports flags or arguments that do not go together.
func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// fail reports an error: as JSON on stdout when that was asked for and is still unused, and always in words on stderr.
func (s *session) fail(failure *job.Error) {
	failure = failure.For(wording.CommandLine)
	if s.json && !s.printed {
		_ = s.printJSON(map[string]*job.Error{"error": failure})
	}
	s.notef("%s %s", s.errStyle.paint(red, "jobsift:"), sanitize.Printable(failure.Error()))
	if !failure.Hint.IsZero() {
		s.notef("%s", sanitize.Printable(failure.Hint.String()))
	}
}

func (s *session) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "jobsift",
		Short: "Gather job postings, remember them, and see which few deserve attention and why",
		Example: `  jobsift --sample rank      see a shortlist from the built-in sample
  jobsift init resume.pdf    go from a resume to a first real shortlist
  jobsift open               do it all in the browser`,
		Version: version.Number, SilenceErrors: true, SilenceUsage: true,
	}
	root.SetIn(s.stdin)
	root.SetOut(s.stdout)
	root.SetErr(s.stderr)
	flags := root.PersistentFlags()
	flags.StringVar(&s.dbPath, "db", "", "the store's `FILE`, created if absent (default: see 'jobsift db path')")
	flags.BoolVar(&s.sample, "sample", false, "use a throw-away store that holds the built-in sample")
	flags.BoolVar(&s.json, "json", false, "print JSON")
	root.MarkFlagsMutuallyExclusive("db", "sample")
	for _, group := range commands() {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, build := range group.commands {
			cmd := build(s)
			cmd.GroupID = group.title
			root.AddCommand(cmd)
			s.watchStart(cmd)
		}
	}
	return root
}

// watchStart notes when a command's own code begins: any error before that is one of usage.
func (s *session) watchStart(cmd *cobra.Command) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			s.started = true
			return run(cmd, args)
		}
	} else {
		// Without this, cobra answers a mistyped subcommand with help and status 0.
		cmd.Args, cmd.RunE = cobra.NoArgs, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	for _, child := range cmd.Commands() {
		s.watchStart(child)
	}
}
