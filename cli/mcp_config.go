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
		Example: "  jobsift mcp config claude --toolsets seeker\n  jobsift mcp config codex --toolsets jobs,setup,track",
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
			if !cmd.Flags().Changed("toolsets") {
				v.notef("This set-up only reads. To let the agent find jobs, tailor your resume and track applications, add --toolsets seeker.")
			}
			if strings.Contains(setup.Command, "go-build") {
				v.notef("This program is a temporary build of `go run`. Run `go install .`, and print the set-up again with the installed jobsift.")
			}
			if variables := settingsInEnvironment(); len(variables) > 0 {
				v.notef("Hosts do not pass on your environment. If the server needs %s, set that in %s.", list(variables), config.Path())
			}
		})
	}
	return cmd
}

// settingsInEnvironment names the variables that give a model's or a source's settings.
func settingsInEnvironment() (variables []string) {
	for _, setting := range new(config.Config).Settings() {
		section, _, _ := strings.Cut(setting.Key, ".")
		if (section == "model" || section == "sources") && setting.Env != "" && os.Getenv(setting.Env) != "" {
			variables = append(variables, setting.Env)
		}
	}
	return variables
}

// claudeDesktopFile prefers the private folder of an install from the Microsoft Store or an MSIX file, which reads no other.
func claudeDesktopFile() string {
	const name = "claude_desktop_config.json"
	if local := os.Getenv("LOCALAPPDATA"); local != "" {
		packaged, _ := filepath.Glob(filepath.Join(local, "Packages", "Claude_*", "LocalCache", "Roaming", "Claude"))
		if len(packaged) > 0 {
			return filepath.Join(packaged[0], name)
		}
	}
	if folder, err := os.UserConfigDir(); err == nil && runtime.GOOS != "linux" {
		return filepath.Join(folder, "Claude", name)
	}
	return name + " (Settings, Developer, Edit Config)"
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
	args = append(args, "--toolsets", strings.Join(names, ","))
	if o.root != "" {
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
		h.file = claudeDesktopFile()
	}
	text, err := json.MarshalIndent(map[string]map[string]launch{h.key: {"jobsift": start}}, "", "  ")
	if strings.HasSuffix(h.file, ".toml") {
		// A header for the parent table would clash with one that the file already has.
		text, err = toml.Marshal(start)
		text = append([]byte("["+h.key+".jobsift]\n"), text...)
	}
	return hostSetup{Host: h.name, File: h.file, launch: start, Config: strings.TrimSpace(string(text))}, err
}
