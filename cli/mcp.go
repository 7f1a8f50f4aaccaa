package cli

import (
	"cmp"
	"context"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/config"
	"jobsift/internal/httpserver"
	"jobsift/internal/job"
	"jobsift/internal/version"
	"jobsift/internal/workspace"
	"jobsift/mcp"
)

// usualAddr is the value of a bare --http.
const usualAddr = "default"

func mcpCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use: "mcp", Short: "Serve the store to an AI agent over the Model Context Protocol",
		Long: "Serves MCP on standard input and output, as hosts start it, or with --http to any number of clients,\n" +
			"which send the token that `jobsift token` prints.",
		Example: `  jobsift mcp config claude
  jobsift mcp --toolsets seeker
  jobsift mcp --http 127.0.0.1:8765 --toolsets files --root resumes --allow-write`,
	}
	toolsets := s.toolsetFlags(cmd)
	listen := s.listenFlags(cmd)
	addr := cmd.Flags().String("http", "", "serve Streamable HTTP on `ADDR`, by default "+config.DefaultMCPAddr)
	cmd.Flags().Lookup("http").NoOptDefVal = usualAddr
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		// A flag whose value is optional leaves a value that follows a space among the arguments.
		if *addr == usualAddr && len(args) == 1 {
			*addr = args[0]
			return nil
		}
		return cobra.NoArgs(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		a, enabled, err := toolsets()
		if err != nil {
			return err
		}
		server := mcp.NewServer(a, enabled, version.Number)
		if cmd.Flags().Changed("http") {
			if *addr == usualAddr || *addr == "" {
				*addr = cmp.Or(a.Config.Files.Addr, config.DefaultMCPAddr)
			}
			listener, err := listen(a, *addr)
			if err != nil {
				return err
			}
			return s.serveMCP(cmd.Context(), server, listener)
		}
		if isTerminal(s.stdin) {
			s.notef("Waiting for an MCP client on standard input; Ctrl-C stops. `jobsift mcp config HOST` prints a host's set-up.")
		}
		s.printed = true // standard output belongs to the protocol, even after a failure
		return server.ServeStream(cmd.Context(), s.stdin, s.stdout)
	}
	cmd.AddCommand(mcpConfigCommand(s))
	return cmd
}

func (s *session) serveMCP(ctx context.Context, server *mcp.Server, listener *httpserver.Listener) error {
	routes := http.NewServeMux()
	routes.Handle("GET /health", httpserver.Health(version.Number))
	routes.Handle("/mcp", listener.RequireToken(server.Handler()))
	s.notef("Serving MCP at %s/mcp", listener.URL())
	if s.json {
		if err := s.printJSON(map[string]string{"url": listener.URL() + "/mcp"}); err != nil {
			return err
		}
	}
	return listener.Serve(ctx, routes)
}

// offer is what the flags ask a server to offer.
type offer struct {
	toolsets []app.Toolset
	// root is absolute, or empty when there is none.
	root  string
	write bool
}

// offerFlags adds the flags that say what a server offers, and gives the function that checks them.
func (s *session) offerFlags(cmd *cobra.Command) func() (offer, error) {
	flags := cmd.Flags()
	var known []string
	for _, toolset := range app.Toolsets {
		known = append(known, string(toolset))
	}
	names := flags.StringSlice("toolsets", []string{"jobs"}, "the toolsets to offer: "+list(known))
	root := flags.String("root", "", "the `DIR` that file tools are confined to; without --toolsets it turns on files")
	write := flags.Bool("allow-write", false, "add write_file to the files toolset")
	_ = cmd.RegisterFlagCompletionFunc("toolsets", cobra.FixedCompletions(known, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.MarkFlagDirname("root")
	return func() (o offer, err error) {
		if *root != "" && !flags.Changed("toolsets") {
			*names = append(*names, string(app.ToolsetFiles))
		}
		for _, name := range *names {
			toolset, err := app.OneOf("--toolsets", app.Toolset(strings.TrimSpace(name)), app.Toolsets)
			if err != nil {
				return o, usageError{err}
			} else if toolset != "" && !slices.Contains(o.toolsets, toolset) {
				o.toolsets = append(o.toolsets, toolset)
			}
		}
		settings, err := s.settings()
		if err != nil {
			return o, err
		}
		o.root = cmp.Or(*root, settings.Files.Root)
		o.write = *write
		err = o.check()
		return o, err
	}
}

func (o *offer) check() error {
	wrong := func(message, hint string) error {
		return usageError{job.Errorf(job.InvalidArgument, "%s", message).WithHint("%s", hint)}
	}
	switch files := slices.Contains(o.toolsets, app.ToolsetFiles); {
	case len(o.toolsets) == 0:
		return wrong("--toolsets names none", "Leave it out to offer jobs.")
	case files && o.root == "":
		return wrong("the files toolset needs a folder", "Pass --root DIR, or set JOBSIFT_ROOT.")
	case o.write && !files:
		return wrong("--allow-write goes with the files toolset", "Pass --toolsets files --root DIR as well.")
	case !files && !slices.Contains(o.toolsets, app.ToolsetScreen), o.root == "":
		o.root = ""
		return nil
	}
	folder, err := workspace.Open(o.root)
	if err != nil {
		return err
	}
	o.root, err = filepath.Abs(o.root)
	return cmp.Or(err, folder.Close())
}

// toolsetFlags is offerFlags for a command that serves: its function opens the store with the root set.
func (s *session) toolsetFlags(cmd *cobra.Command) func() (*app.App, []app.Toolset, error) {
	offered := s.offerFlags(cmd)
	return func() (*app.App, []app.Toolset, error) {
		o, err := offered()
		if err != nil {
			return nil, nil, err
		}
		a, err := s.app(cmd.Context())
		if err != nil {
			return nil, nil, err
		}
		a.Config.Files.Root = o.root
		if o.write {
			o.toolsets = append(o.toolsets, app.ToolsetWrite)
		}
		return a, o.toolsets, nil
	}
}
