package pages

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"jobsift/internal/job"
)

// argumentKind says how an argument is typed in.
type argumentKind string

const (
	argumentText   argumentKind = "text"
	argumentNumber argumentKind = "number"
	argumentChoice argumentKind = "choice"
	argumentLines  argumentKind = "lines"
	argumentJSON   argumentKind = "json"
)

// argumentPrefix keeps a tool's arguments apart from the form's own fields.
const argumentPrefix = "arg."

// toolArgument is one field of a tool's form.
type toolArgument struct {
	Name, Type, Description string
	Kind                    argumentKind
	Required                bool
	// Choices are the values of a closed list, or else the keys of an object.
	Choices []string
	Value   string
}

// Field is the argument's name in the form.
func (a toolArgument) Field() string { return argumentPrefix + a.Name }

// argumentsOf makes a form from a tool's input schema, filled with what was sent.
func argumentsOf(schema *jsonschema.Schema, sent url.Values) []toolArgument {
	var arguments []toolArgument
	for _, name := range propertyNames(schema) {
		property := schema.Properties[name]
		a := toolArgument{Name: name, Type: property.Type, Description: property.Description, Required: slices.Contains(schema.Required, name)}
		a.Value = strings.ReplaceAll(sent.Get(a.Field()), "\r\n", "\n")
		switch {
		case len(property.Enum) > 0:
			a.Kind = argumentChoice
			a.Choices = enumOf(property)
		case property.Type == "boolean":
			a.Kind = argumentChoice
			a.Choices = []string{"true", "false"}
		case property.Type == "string":
			a.Kind = argumentText
		case property.Type == "integer" || property.Type == "number":
			a.Kind = argumentNumber
		case property.Items != nil && property.Items.Type == "string":
			a.Kind = argumentLines
			a.Choices = enumOf(property.Items)
		default:
			a.Kind = argumentJSON
			a.Choices = propertyNames(property)
		}
		arguments = append(arguments, a)
	}
	return arguments
}

func propertyNames(schema *jsonschema.Schema) []string {
	if len(schema.PropertyOrder) == len(schema.Properties) {
		return schema.PropertyOrder
	}
	return slices.Sorted(maps.Keys(schema.Properties))
}

func enumOf(schema *jsonschema.Schema) (values []string) {
	for _, value := range schema.Enum {
		if text, ok := value.(string); ok {
			values = append(values, text)
		}
	}
	return values
}

// encodeArguments gives the filled fields as a JSON object. It checks only that they are JSON: the rest is the tool's to refuse.
func encodeArguments(arguments []toolArgument) (json.RawMessage, error) {
	object := map[string]json.RawMessage{}
	for _, a := range arguments {
		switch {
		case strings.TrimSpace(a.Value) == "":
		case a.Type == "string":
			object[a.Name], _ = json.Marshal(a.Value) // strings always encode
		case a.Kind == argumentLines:
			var items []string
			for line := range strings.Lines(a.Value) {
				line = strings.TrimSpace(line)
				if line != "" {
					items = append(items, line)
				}
			}
			object[a.Name], _ = json.Marshal(items)
		case json.Valid([]byte(a.Value)):
			object[a.Name] = json.RawMessage(a.Value)
		default:
			return nil, job.Errorf(job.InvalidArgument, "%s: this is not a JSON %s", a.Name, a.Type).WithHint(`Keys and text take double quotes, as in {"skills": ["Go"]}; numbers take none.`)
		}
	}
	return json.Marshal(object)
}
