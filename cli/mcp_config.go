package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/cobra"

	"jobsift/internal/app"
	"jobsift/internal/config"
)

// mcpHost says where a host keeps its servers: in which file, and under which key.
type mcpHost struct {
	name, file, key string
	// typed hosts want each server's transport named.
	typed bool
}

var mcpHosts = []mcpHost{
	{name: "claude", key: "mcpServers"},
	{name: "claude-code", file: ".mcp.json in the project's folder", key: "mcpServers", typed: true},
	{name: "cursor", file: "~/.cursor/mcp.json", key: "mcpServers"},
	{name: "vscode", file: ".vscode/mcp.json in the workspace", key: "servers", typed: true},
	{name: "codex", file: "~/.codex/config.toml", key: "mcp_servers"},
	{name: "gemini", file: "~/.gemini/settings.json", key: "mcpServers"},
}

// launch is how a host starts the server.
type launch struct {
	Type    string   `json:"type,omitempty" toml:"-"`
	Command string   `json:"command" toml:"command"`
	Args    []string `json:"args" toml:"args"`
}

// hostSetup is a host's set-up: the text, and the file that it goes into.
type hostSetup struct {
	Host string `json:"host"`
	File string `json:"file"`
	launch
	Config string `json:"config"`
}

func mcpConfigCommand(s *session) *cobra.Command {
	var names []string
	for _, host := range mcpHosts {
		names = append(names, host.name)
	}
	cmd := &cobra.Command{
		Use: "config HOST", Short: "Print the set-up for " + list(names), Args: cobra.ExactArgs(1), ValidArgs: names,
		Long:    "Prints what a host needs to start this server, with absolute paths. It changes no file.",
		Example: "  jobsift mcp config claude\n  jobsift mcp config codex --toolsets jobs,setup,track",
	}
	offered := s.offerFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		name, err := app.OneOf("HOST", args[0], names)
		if name == "" {
			return usageError{cmp.Or(err, errors.New("HOST is empty"))}
		}
		o, err := offered()
		if err != nil {
			return err
		}
		start, err := s.launchOf(o)
		if err != nil {
			return err
		}
		setup, err := mcpHosts[slices.Index(names, name)].setup(start)
		if err != nil {
			return err
		}
		return show(s, setup, func(v *view, setup hostSetup) {
			v.linef("%s", setup.Config)
			v.notef("Merge this into %s, then restart the host.", setup.File)
			if strings.Contains(setup.Command, "go-build") {
				v.notef("This program is a temporary build of `go run`. Run `go install .`, and print the set-up again with the installed jobsift.")
			}
			if slices.Contains(o.toolsets, app.ToolsetModel) {
				v.notef("Hosts pass on little of your environment: put the model and its key in %s.", config.Path())
			}
		})
	}
	return cmd
}

// launchOf spells every path out, because a host starts the server in any folder and with little of the environment.
func (s *session) launchOf(o offer) (launch, error) {
	program, programErr := os.Executable()
	settings, settingsErr := s.settings()
	store, storeErr := filepath.Abs(settings.DB)
	args := []string{"mcp", "--db", store}
	if s.sample {
		args = []string{"mcp", "--sample"}
	}
	var names []string
	for _, toolset := range o.toolsets {
		names = append(names, string(toolset))
	}
	if args = append(args, "--toolsets", strings.Join(names, ",")); o.root != "" {
		args = append(args, "--root", o.root)
	}
	if o.write {
		args = append(args, "--allow-write")
	}
	return launch{Command: program, Args: args}, cmp.Or(programErr, settingsErr, storeErr)
}

func (h mcpHost) setup(start launch) (hostSetup, error) {
	if h.typed {
		start.Type = "stdio"
	}
	if h.name == "claude" {
		h.file = "claude_desktop_config.json (Settings, Developer, Edit Config)"
		if folder, err := os.UserConfigDir(); err == nil && runtime.GOOS != "linux" {
			h.file = filepath.Join(folder, "Claude", "claude_desktop_config.json")
		}
	}
	text, err := json.MarshalIndent(map[string]map[string]launch{h.key: {"jobsift": start}}, "", "  ")
	if strings.HasSuffix(h.file, ".toml") {
		// A header for the parent table would clash with one that the file already has.
		text, err = toml.Marshal(start)
		text = append([]byte("["+h.key+".jobsift]\n"), text...)
	}
	return hostSetup{Host: h.name, File: h.file, launch: start, Config: strings.TrimSpace(string(text))}, err
}
