package rerank

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"jobsift/internal/job"
	"jobsift/internal/llm"
	"jobsift/internal/words"
)

// Tools is the agent's way to the store: an MCP client session, which cli supplies.
type Tools interface {
	// List gives the read-only tools.
	List(ctx context.Context) ([]llm.Tool, error)
	// Call gives a tool's result as text. A tool's own failure is such a result; err is the session's.
	Call(ctx context.Context, name string, arguments json.RawMessage) (result string, err error)
	Close() error
}

// Binding says whose profile the tools use. The model neither sees nor sets these arguments.
type Binding struct {
	Profile *job.Profile
	Name    string
}

// profileTool is the tool that gives the profile, and so takes its name under another argument.
const profileTool = "get_candidate_profile"

// essentialTools are kept, in this order, when a small context has no room for every tool.
var essentialTools = []string{"rank_jobs", "get_job_details", "search_jobs", "query_sql", "explain_match", "corpus_stats"}

// toolbox is the session's tools as one run offers them.
type toolbox struct {
	session Tools
	offered []llm.Tool
	// bound holds, by tool, the arguments that come from the Binding.
	bound map[string]map[string]json.RawMessage
}

// newToolbox lists the tools and fits them into room tokens: first by shortening their descriptions, then by leaving some out.
func newToolbox(ctx context.Context, session Tools, binding Binding, room int) (*toolbox, error) {
	listed, err := session.List(ctx)
	if err != nil {
		return nil, err
	}
	box := &toolbox{session: session, bound: map[string]map[string]json.RawMessage{}}
	var brief []llm.Tool
	for _, tool := range listed {
		var schema jsonschema.Schema
		if err := json.Unmarshal(tool.Parameters, &schema); err != nil {
			return nil, err
		}
		if tool.Name == profileTool && binding.Profile != nil {
			continue // it knows only stored profiles, and would describe someone else
		}
		box.bound[tool.Name] = binding.takeFrom(tool.Name, &schema)
		tool.Parameters, _ = json.Marshal(&schema)
		box.offered = append(box.offered, tool)
		for _, property := range schema.Properties {
			property.Description = ""
		}
		tool.Description, _, _ = strings.Cut(tool.Description, ". ")
		tool.Parameters, _ = json.Marshal(&schema)
		brief = append(brief, tool)
	}
	if (llm.Prompt{Tools: box.offered}).Tokens() <= room {
		return box, nil
	}
	place := func(t llm.Tool) int { return slices.Index(slices.Concat(essentialTools, []string{t.Name}), t.Name) }
	slices.SortStableFunc(brief, func(a, b llm.Tool) int { return place(a) - place(b) })
	for box.offered = brief; len(box.offered) > 2 && (llm.Prompt{Tools: box.offered}).Tokens() > room; {
		box.offered = box.offered[:len(box.offered)-1]
	}
	return box, nil
}

// takeFrom removes the profile's arguments from a tool's schema, and gives their values.
func (b Binding) takeFrom(tool string, schema *jsonschema.Schema) map[string]json.RawMessage {
	values, name := map[string]json.RawMessage{}, "profile_name"
	if tool == profileTool {
		name = "name"
	}
	if b.Profile != nil && schema.Properties["profile"] != nil {
		values["profile"], _ = json.Marshal(b.Profile)
	}
	if b.Name != "" && schema.Properties[name] != nil {
		values[name], _ = json.Marshal(b.Name)
	}
	delete(schema.Properties, "profile")
	if b != (Binding{}) {
		delete(schema.Properties, name)
	}
	return values
}

func (t *toolbox) names() []string {
	names := make([]string, len(t.offered))
	for i, tool := range t.offered {
		names[i] = tool.Name
	}
	return names
}

// call runs a tool. Whatever goes wrong is a result, for the model to act on.
func (t *toolbox) call(ctx context.Context, call llm.Call) string {
	if !slices.Contains(t.names(), call.Name) {
		return failureResult(job.Errorf(job.NotFound, "there is no tool %q", words.Clip(call.Name, 60)).WithHint("The tools are %s.", strings.Join(t.names(), ", ")))
	}
	var arguments map[string]json.RawMessage
	if json.Unmarshal([]byte(call.Arguments), &arguments) != nil {
		return failureResult(job.Errorf(job.InvalidArgument, "the arguments are not a JSON object").WithHint("Call the tool again."))
	}
	merged := map[string]json.RawMessage{}
	maps.Copy(merged, arguments)
	maps.Copy(merged, t.bound[call.Name])
	encoded, _ := json.Marshal(merged)
	result, err := t.session.Call(ctx, call.Name, encoded)
	if err != nil {
		return failureResult(err)
	}
	return result
}

func failureResult(err error) string {
	encoded, _ := json.Marshal(map[string]*job.Error{"error": job.AsError(err)})
	return string(encoded)
}
