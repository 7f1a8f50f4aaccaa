package app

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/rank"
	"jobsift/internal/sqlsandbox"
)

// InputSchema is the JSON Schema of the operation's arguments, in the plain form that strict hosts accept.
func (o *Op) InputSchema() *jsonschema.Schema {
	known := map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[job.Level]():          enum(job.Levels),
		reflect.TypeFor[job.Workplace]():      enum(job.Workplaces),
		reflect.TypeFor[job.EmploymentType](): enum(job.EmploymentTypes),
		reflect.TypeFor[job.Period]():         enum(job.Periods),
		reflect.TypeFor[match.Gate]():         enum(match.Gates),
		reflect.TypeFor[rank.Mode]():          enum(rank.Modes),
	}
	maps.Copy(known, o.Choices)
	return schemaOf(o.Input, known, true)
}

// OutputSchema is the JSON Schema of the operation's result. It allows fields that later releases add.
func (o *Op) OutputSchema() *jsonschema.Schema { return ResultSchema(o.Output) }

// ResultSchema is the JSON Schema of anything that is answered.
func ResultSchema(t reflect.Type) *jsonschema.Schema {
	return schemaOf(t, map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[sqlsandbox.Value](): {Types: []string{"string", "number", "null"}},
		reflect.TypeFor[message.Message]():  {Type: "string"},
	}, false)
}

func schemaOf(t reflect.Type, known map[reflect.Type]*jsonschema.Schema, input bool) *jsonschema.Schema {
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: known})
	if err != nil {
		panic(fmt.Sprintf("the schema of %s: %v", t, err)) // a test builds every schema
	}
	flatten(schema, input, false)
	return schema
}

// flatten removes the null that inference adds to every slice and pointer: some hosts refuse a whole
// tool list over one type array. Only a result's required pointer can really be null, and keeps it.
func flatten(s *jsonschema.Schema, input, required bool) {
	if len(s.Types) == 2 && s.Types[0] == "null" && (input || !required || s.Types[1] == "array") {
		s.Type, s.Types = s.Types[1], nil
	}
	if extra := s.AdditionalProperties; extra != nil && extra.Not == nil {
		flatten(extra, input, false)
	} else if !input {
		s.AdditionalProperties = nil
	}
	if s.Type == "object" && s.Properties == nil {
		s.Properties = map[string]*jsonschema.Schema{}
	}
	for name, property := range s.Properties {
		flatten(property, input, slices.Contains(s.Required, name))
	}
	if s.Items != nil {
		flatten(s.Items, input, false)
	}
}

// Choices holds the schemas of closed lists, by their Go types.
type Choices map[reflect.Type]*jsonschema.Schema

// ChoicesOf says that a type has only these values.
func ChoicesOf[S ~string](values []S) Choices { return Choices{reflect.TypeFor[S](): enum(values)} }

func enum[S ~string](values []S) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	return schema
}
