package cli

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"jobsift/internal/app"
	"jobsift/internal/app/catalog"
	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/profile"
	"jobsift/internal/sqlsandbox"
	"jobsift/internal/web"
)

// printedByCommands is the JSON that --json prints besides the operations' own.
var printedByCommands = map[string]reflect.Type{
	"error": reflect.TypeFor[job.Error](), "db-path": reflect.TypeFor[storePath](), "demo": reflect.TypeFor[demoReport](),
	"mcp-config": reflect.TypeFor[hostSetup](), "source-discover-add": reflect.TypeFor[discovery](),
}

func currentPromises(views []sqlsandbox.View) promises {
	p := promises{}
	for _, cmd := range commandsOf(rootCommand()) {
		subject := "command " + cmd.CommandPath()
		p.add(subject, cmd.Aliases...)
		for _, f := range flagsOf(cmd) {
			if p.add(subject, "--"+f.Name+":"+f.Value.Type()); f.Shorthand != "" {
				p.add(subject, "-"+f.Shorthand)
			}
		}
	}
	for _, setting := range new(config.Config).Settings() {
		p.add("setting "+setting.Key, strings.Fields(setting.Env)...)
	}
	for _, view := range views {
		for _, column := range view.Columns {
			p.add("view "+view.Name, column.Name)
		}
	}
	for _, code := range job.Codes {
		p.add("error codes", string(code.Code))
	}
	p.add("profile keys", profile.Keys()...)
	p.addOperations()
	p.addRoutes()
	return p
}

func rootCommand() *cobra.Command {
	root := newSession(nil, io.Discard, io.Discard).root()
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	return root
}

// commandsOf lists a command and all below it.
func commandsOf(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, child := range cmd.Commands() {
		if !child.Hidden {
			all = append(all, commandsOf(child)...)
		}
	}
	return all
}

func flagsOf(cmd *cobra.Command) (flags []*pflag.Flag) {
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		if !f.Hidden {
			flags = append(flags, f)
		}
	})
	return flags
}

var everyToolset = append(slices.Clone(app.Toolsets), app.ToolsetWrite)

func toolsOf(toolset app.Toolset) []*app.Op {
	return catalog.Offered(app.Caller{Toolsets: []app.Toolset{toolset}})
}

// addOperations takes every result, since commands print them too, but only the arguments that a program can send.
func (p promises) addOperations() {
	named := map[string]*app.Op{}
	for _, op := range catalog.Offered(app.Caller{Surface: "cli", Owner: true}) {
		named[op.Name] = op
		p.addSchema("output", op.Name, op.OutputSchema())
	}
	for _, toolset := range everyToolset {
		for _, op := range toolsOf(toolset) {
			p.add("toolset "+string(toolset), op.Name)
			name := op.Name
			if named[name] != op {
				name += "@" + string(toolset)
			}
			p.addSchema("input", name, op.InputSchema())
			if p.addSchema("output", name, op.OutputSchema()); !op.Writes && !op.Spends {
				p.add("read-only tools", name)
			}
		}
	}
	for name, printed := range printedByCommands {
		p.addSchema("output", name, app.ResultSchema(printed))
	}
}

// isToolRoute tells the route that every tool has, with the tool's own schemas, from the short ones.
func isToolRoute(route web.Route) bool { return route.Path == "/tools/"+route.Name }

func (p promises) addRoutes() {
	for _, route := range web.Routes(everyToolset) {
		if isToolRoute(route) {
			p.add("routes "+route.Method+" /tools/", route.Name)
			continue
		}
		name := route.Method + " " + route.Path
		p.add("route "+name, route.Name)
		for direction, schema := range map[string]*jsonschema.Schema{"input": route.Input, "output": route.Output} {
			if schema != nil {
				p.addSchema(direction, name, schema)
			}
		}
	}
}

func (p promises) addSchema(direction, path string, s *jsonschema.Schema) {
	for _, value := range s.Enum {
		p.add("values "+path, fmt.Sprint(value))
	}
	if s.Items != nil {
		p.addSchema(direction, path+"[]", s.Items)
	}
	if s.Properties != nil {
		p.add(direction + " " + path)
	}
	for name, field := range s.Properties {
		word := name + ":" + typeOf(field)
		if !slices.Contains(s.Required, name) {
			word += "?"
		}
		p.add(direction+" "+path, word)
		p.addSchema(direction, path+"."+name, field)
	}
}

func typeOf(s *jsonschema.Schema) string {
	if s.Items != nil {
		return "[]" + typeOf(s.Items)
	}
	return cmp.Or(s.Type, strings.Join(s.Types, "|"), "any")
}
