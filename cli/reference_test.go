package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"jobsift/internal/app"
	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/web"
)

// page is Markdown in the making. A table cell that is left without text fails the test.
type page struct {
	strings.Builder
	t *testing.T
}

func (p *page) say(text string) { p.WriteString(text + "\n\n") }

func (p *page) table(rows [][]string, heads ...string) {
	for _, cells := range append([][]string{heads, slices.Repeat([]string{"---"}, len(heads))}, rows...) {
		for _, cell := range cells {
			if cell == "" {
				p.t.Errorf("%s lacks a description", cells[0])
			}
			p.WriteString("| " + strings.NewReplacer("|", `\|`, "\n", " ").Replace(cell) + " ")
		}
		p.WriteString("|\n")
	}
	p.WriteString("\n")
}

// none fills a cell that is rightly empty.
const none = " "

func code(words ...string) string {
	if len(words) == 0 {
		return none
	}
	return "`" + strings.Join(words, "`, `") + "`"
}

// referencePage writes docs/reference.md from the definitions.
func referencePage(t *testing.T) string {
	p := &page{t: t}
	p.say("# Reference")
	p.say("[Commands](#commands), [settings](#settings), [tools](#tools), [routes](#routes), [errors](#errors) and [what is promised](#what-is-promised).\n" +
		"The SQL views are in [schema.md](schema.md), and a profile's keys in [profiles.md](profiles.md).")
	p.commands()
	p.settings()
	p.tools()
	p.routes()
	p.errors()
	p.say("## What is promised")
	p.say("Commands, flags, settings, tools, routes, JSON fields, error codes, SQL views and the exported names of top-level Go packages are only\n" +
		"ever added to, so a program should ignore fields that it does not know. `cli/testdata/interface.snapshot` lists them, and a test fails when\n" +
		"one is removed or changed. After an addition, this updates that list, this page and the schema page from the definitions:")
	p.say("```sh\n" + updateCommand + "\n```")
	p.say("Every release opens the stores of earlier ones: `db/testdata` holds one for each released format, and a test migrates and reads them all.\n" +
		"A release that adds a migration adds its own:")
	p.say("```sh\ngo test ./db -run TestMakeReleasedStore -make-store\n```")
	return strings.TrimSpace(p.String()) + "\n"
}

func (p *page) commands() {
	root := rootCommand()
	p.say("## Commands")
	p.say("The exit status is 0 when done (also with no results), 1 after a failure and 2 for wrong usage. `jobsift COMMAND --help` has examples,\n" +
		"and `jobsift completion SHELL` prints completion for bash, zsh, fish or powershell.")
	p.table([][]string{{code("jobsift COMMAND"), "Global flags go before or after the command" + flagLines(root)}}, "Command", "What it does, and its flags")
	for _, group := range root.Groups() {
		var rows [][]string
		for _, top := range root.Commands() {
			for _, cmd := range commandsOf(top) {
				if top.GroupID == group.ID {
					use := strings.TrimPrefix(cmd.Parent().CommandPath()+" "+cmd.Use, "jobsift ")
					rows = append(rows, []string{code(use), cmd.Short + flagLines(cmd)})
				}
			}
		}
		p.say("### " + strings.TrimSuffix(group.Title, ":"))
		p.table(rows, "Command", "What it does, and its flags")
	}
}

func flagLines(cmd *cobra.Command) (lines string) {
	for _, f := range flagsOf(cmd) {
		value, usage := pflag.UnquoteUsage(f)
		spelling := strings.TrimSpace("--" + f.Name + " " + value)
		if f.Shorthand != "" {
			spelling = "-" + f.Shorthand + ", " + spelling
		}
		if !slices.Contains([]string{"", "0", "0s", "false", "[]"}, f.DefValue) {
			usage += fmt.Sprintf(" (default: %s)", strings.Trim(f.DefValue, "[]"))
		}
		lines += "<br>" + code(spelling) + " " + usage
	}
	return lines
}

func (p *page) settings() {
	var rows [][]string
	for _, setting := range new(config.Config).Settings() {
		rows = append(rows, []string{code(setting.Key), code(strings.Fields(setting.Env)...), setting.Doc})
	}
	p.say("## Settings")
	p.say("A flag comes first, then the environment, then `jobsift/config.toml` in the user's config folder (or in `XDG_CONFIG_HOME`), then the default.\n" +
		"The part of a key before the dot is its TOML table. `XDG_DATA_HOME`, `NO_COLOR`, `COLUMNS`, `VISUAL` and `EDITOR` have their usual meaning.")
	p.table(rows, "Key", "Environment", "Meaning")
}

func (p *page) tools() {
	p.say("## Tools")
	p.say("`--toolsets` chooses among these; see [agents.md](agents.md). An argument that ends in `?` is optional. `tools/list` gives the full schemas.")
	var rows [][]string
	for _, toolset := range everyToolset {
		for _, op := range toolsOf(toolset) {
			rows = append(rows, []string{code(string(toolset)), code(op.Name), op.Title + effects(op), code(arguments(op.InputSchema())...)})
		}
	}
	p.table(rows, "Toolset", "Tool", "What it does", "Arguments")
}

func effects(op *app.Op) (text string) {
	for i, has := range []bool{op.Writes, op.OpenWorld, op.Spends} {
		if has {
			text += []string{"; writes", "; uses the network", "; spends tokens"}[i]
		}
	}
	return text
}

func arguments(schema *jsonschema.Schema) (names []string) {
	if schema == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		if !slices.Contains(schema.Required, name) {
			name += "?"
		}
		names = append(names, name)
	}
	return names
}

func (p *page) routes() {
	var rows [][]string
	for _, route := range slices.DeleteFunc(web.Routes(everyToolset), isToolRoute) {
		rows = append(rows, []string{code(route.Method + " " + route.Path), route.Summary, code(arguments(route.Input)...)})
	}
	p.say("## Routes")
	p.say("`jobsift serve` answers these; see [api.md](api.md).")
	p.table(append(rows, []string{code("POST /tools/NAME"), "Call any tool that is on", "The tool's, as JSON"}), "Route", "What it does", "Arguments")
}

func (p *page) errors() {
	var rows [][]string
	for _, c := range job.Codes {
		rows = append(rows, []string{code(string(c.Code)), c.Meaning})
	}
	p.say("## Errors")
	p.say("On every surface a failure is `" + `{"error": {"code", "message", "hint", "retryable"}}` + "`: the message gives the cause, and the hint the next step.")
	p.table(rows, "Code", "Meaning")
}
