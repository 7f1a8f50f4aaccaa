package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/config"
	"jobsift/internal/llm"
	"jobsift/internal/wording"
)

// session is one run of the command: its streams, global flags and the store, opened at first use.
type session struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	style          style
	errStyle       style
	progress       progress

	dbPath       string
	sample, json bool

	started, printed bool
	opened           *app.App
	scratch          string
	// quit ends a run that was started by a double click, which may have no terminal for Ctrl-C. Otherwise it is nil.
	quit        context.CancelFunc
	namedModels sync.Map
}

func newSession(stdin io.Reader, stdout, stderr io.Writer) *session {
	s := &session{stdin: stdin, stdout: stdout, stderr: stderr, style: styleOf(stdout), errStyle: styleOf(stderr)}
	s.progress.out, s.progress.style = stderr, s.errStyle
	return s
}

// settings gives the owner's settings with the global flags laid on top.
func (s *session) settings() (config.Config, error) {
	settings, err := config.Load()
	settings.DB = cmp.Or(s.dbPath, settings.DB)
	return settings, err
}

// app opens the store, once.
func (s *session) app(ctx context.Context) (*app.App, error) {
	if s.opened != nil {
		return s.opened, nil
	}
	settings, err := s.settings()
	if err != nil {
		return nil, err
	}
	if s.sample {
		if s.scratch, err = os.MkdirTemp("", "jobsift-sample-"); err != nil {
			return nil, err
		}
		settings.DB = filepath.Join(s.scratch, "sample.db")
		// The sample's pages ask for no password, so what they save must not reach the owner's settings.
		settings.File = filepath.Join(s.scratch, "config.toml")
	}
	if s.opened, err = app.Open(ctx, settings); err != nil {
		return nil, err
	}
	connectAgent(s.opened)
	if s.sample {
		err = s.opened.LoadSample(ctx)
	}
	return s.opened, err
}

func (s *session) close() (err error) {
	if s.opened != nil {
		err = s.opened.Close()
	}
	if s.scratch != "" {
		_ = os.RemoveAll(s.scratch)
	}
	return err
}

// call runs an operation as the owner, showing its progress.
func call[I, O any](ctx context.Context, s *session, op app.Operation[I, O], in I) (out O, err error) {
	a, err := s.app(ctx)
	if err != nil {
		return out, err
	}
	defer s.progress.clear()
	ctx = llm.WithNotice(ctx, s.nameModel)
	return op.Call(ctx, a, app.Caller{Surface: "cli", Owner: true, Wording: wording.CommandLine, Report: s.progress.report}, in)
}

// nameModel says where text goes before any is sent, once for each model.
func (s *session) nameModel(address, model string) {
	if _, named := s.namedModels.LoadOrStore(model, true); !named {
		s.progress.clear()
		s.notef("Using the model %s at %s", model, address)
	}
}

// show prints a result: as JSON with --json, else through render. It fails if the output could not be delivered.
func show[O any](s *session, out O, render func(*view, O)) error {
	if s.json {
		return s.printJSON(out)
	}
	v := &view{style: s.style}
	render(v, out)
	_, err := s.stdout.Write(v.out.Bytes())
	for _, note := range v.notes {
		s.notef("%s", note)
	}
	return err
}

// run is call and then show, which is all that most commands do.
func run[I, O any](cmd *cobra.Command, s *session, op app.Operation[I, O], in I, render func(*view, O)) error {
	out, err := call(cmd.Context(), s, op, in)
	if err != nil {
		return err
	}
	return show(s, out, render)
}

func (s *session) printJSON(value any) error {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	s.printed = true
	_, err := s.stdout.Write(body.Bytes())
	return err
}

// notef tells the person something, on stderr.
func (s *session) notef(format string, args ...any) {
	_, _ = fmt.Fprintf(s.stderr, format+"\n", args...)
}

// interactive reports whether a person is there to answer questions.
func (s *session) interactive() bool { return !s.json && s.style.terminal && isTerminal(s.stdin) }

// profileFlag adds --profile to a command, and gives the function that resolves it.
func (s *session) profileFlag(cmd *cobra.Command) func() (app.ProfileRef, error) {
	value := cmd.Flags().StringP("profile", "p", "", "a profile or resume `FILE`, or a stored profile's name")
	return func() (app.ProfileRef, error) {
		a, err := s.app(cmd.Context())
		if err != nil || *value == "" {
			return app.ProfileRef{}, err
		}
		return a.ProfileFrom(cmd.Context(), *value)
	}
}

// choiceFlag adds a flag that takes one of a closed list, with completion. Any other value is wrong usage.
func choiceFlag[S ~string](cmd *cobra.Command, into *S, name, usage string, choices []S) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
	}
	cmd.Flags().Var(&choice[S]{into, name, choices}, name, usage+": "+list(names))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

type choice[S ~string] struct {
	value   *S
	name    string
	choices []S
}

func (c *choice[S]) String() string { return string(*c.value) }

func (c *choice[S]) Type() string { return "string" }

func (c *choice[S]) Set(text string) (err error) {
	*c.value, err = app.OneOf("--"+c.name, S(text), c.choices)
	return err
}
