package cli

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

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

func currentPromises(t *testing.T, views []sqlsandbox.View) promises {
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
	p.addExports(t)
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
		p.addSchema("output", name, (&app.Op{Output: printed}).OutputSchema())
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

// addExports takes the exported names of the top-level packages, which may mention no third-party or generated type.
func (p promises) addExports(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join("..", "*", "*.go"))
	require(t, err)
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		require(t, err)
		if strings.HasSuffix(path, "_test.go") || file.Name.Name == "main" || !ast.FileExports(file) {
			continue
		}
		add := func(name string, of ast.Expr) {
			if p.add("go " + file.Name.Name + "." + name); of == nil {
				return
			}
			p.add("go "+file.Name.Name+"."+name, strings.ReplaceAll(types.ExprString(unnamed(of)), " ", ""))
			if foreign := foreignPackage(path, of); foreign != "" {
				t.Errorf("%s.%s exports a type of %s", file.Name.Name, name, foreign)
			}
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Recv == nil {
					add(node.Name.Name, node.Type)
				} else if receiver := strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*"); ast.IsExported(receiver) {
					add(receiver+"."+node.Name.Name, node.Type)
				}
			case *ast.ValueSpec:
				for _, name := range node.Names {
					add(name.Name, node.Type)
				}
			case *ast.TypeSpec:
				record, isStruct := node.Type.(*ast.StructType)
				if !isStruct {
					add(node.Name.Name, node.Type)
					break
				}
				add(node.Name.Name, nil)
				for _, field := range record.Fields.List {
					if len(field.Names) == 0 {
						add(node.Name.Name+"."+types.ExprString(field.Type), field.Type)
					}
					for _, name := range field.Names {
						add(node.Name.Name+"."+name.Name, field.Type)
					}
				}
			default:
				return true
			}
			return false
		})
	}
}

// unnamed drops the names of a function's parameters and results, on which no caller depends.
func unnamed(of ast.Expr) ast.Expr {
	signature, isFunc := of.(*ast.FuncType)
	if !isFunc {
		return of
	}
	bare := func(fields *ast.FieldList) *ast.FieldList {
		out := &ast.FieldList{}
		for _, field := range cmp.Or(fields, out).List {
			out.List = append(out.List, slices.Repeat([]*ast.Field{{Type: field.Type}}, max(1, len(field.Names)))...)
		}
		return out
	}
	return &ast.FuncType{Params: bare(signature.Params), Results: bare(signature.Results)}
}

// foreignPackage names a package that a type mentions and that is neither the standard library's nor written by us.
func foreignPackage(path string, of ast.Expr) (foreign string) {
	file, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
	own := map[string]bool{}
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		own[filepath.Base(imported)] = !strings.Contains(imported, ".") && !strings.HasSuffix(imported, "/gen")
	}
	for node := range ast.Preorder(of) {
		if selector, ok := node.(*ast.SelectorExpr); ok && !own[types.ExprString(selector.X)] {
			foreign = types.ExprString(selector.X)
		}
	}
	return foreign
}
