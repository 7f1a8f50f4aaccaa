package pages

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/rank"
	"jobsift/internal/words"
)

// toolCall is a call that the playground made.
type toolCall struct {
	Request, Result string
	Failed          bool
	Bytes           int
	DurationMS      float64
}

type playgroundPage struct {
	Tools                     []*app.Op
	Tool                      *app.Op
	Arguments                 []toolArgument
	InputSchema, OutputSchema string
	Call                      *toolCall
}

var playgroundView = newView[playgroundPage]("console_tools.html")

// showPlayground shows a tool's form, and on a POST calls the tool with it.
func showPlayground(v *visit) (err error) {
	page := playgroundPage{Tools: offeredTools(v.Toolsets...)}
	name := v.r.PathValue("tool")
	at := slices.IndexFunc(page.Tools, func(op *app.Op) bool { return op.Name == name || name == "" })
	if at < 0 {
		return job.Errorf(job.NotFound, "this server offers no tool %q", words.Clip(name, 60)).WithHint("The console's status page says which toolsets are on.")
	}
	page.Tool = page.Tools[at]
	schema := page.Tool.InputSchema()
	input, _ := json.MarshalIndent(schema, "", "  ") // MCP lists the same schemas, so they encode
	output, _ := json.MarshalIndent(page.Tool.OutputSchema(), "", "  ")
	page.Arguments = argumentsOf(schema, v.r.Form)
	page.InputSchema = string(input)
	page.OutputSchema = string(output)
	if v.r.Method == http.MethodPost {
		if page.Call, err = callOfferedTool(v, page.Tool.Name, page.Arguments); err != nil {
			v.refuse(err)
		}
	}
	return playgroundView.render(v, "Console: "+page.Tool.Name, page)
}

func callOfferedTool(v *visit, name string, form []toolArgument) (*toolCall, error) {
	arguments, err := encodeArguments(form)
	if err != nil {
		return nil, err
	}
	params := &sdk.CallToolParamsRaw{Name: name, Arguments: arguments}
	started := time.Now()
	result, err := askMCP[sdk.CallToolResult](v.context(), v.Console, "tools/call", params)
	if err != nil {
		return nil, err
	}
	made := &toolCall{Request: indented(string(arguments)), Failed: result.IsError, DurationMS: rank.Millis(time.Since(started))}
	for _, content := range result.Content {
		if part, ok := content.(*sdk.TextContent); ok {
			made.Result, made.Bytes = made.Result+indented(part.Text), made.Bytes+len(part.Text)
		}
	}
	return made, nil
}

type resourcesPage struct {
	Resources []*sdk.Resource
	Templates []*sdk.ResourceTemplate
	URI, Text string
}

var resourcesView = newView[resourcesPage]("console_resources.html")

func showResources(v *visit) error {
	listed, err := askMCP[sdk.ListResourcesResult](v.context(), v.Console, "resources/list", &sdk.ListResourcesParams{})
	templates, templatesErr := askMCP[sdk.ListResourceTemplatesResult](v.context(), v.Console, "resources/templates/list", &sdk.ListResourceTemplatesParams{})
	if err := cmp.Or(err, templatesErr); err != nil {
		return err
	}
	page := resourcesPage{Resources: listed.Resources, Templates: templates.ResourceTemplates, URI: v.field("uri")}
	if page.URI == "" && len(page.Resources) > 0 {
		page.URI = page.Resources[0].URI
	}
	if page.URI != "" {
		read, err := askMCP[sdk.ReadResourceResult](v.context(), v.Console, "resources/read", &sdk.ReadResourceParams{URI: page.URI})
		if err != nil {
			v.refuse(err)
		}
		for _, content := range read.Contents {
			page.Text += indented(content.Text)
		}
	}
	return resourcesView.render(v, "Console: resources", page)
}
