package llm

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
)

// form is an answer's type in the three ways that it is needed.
type form struct {
	// strict is for the endpoint: every member required, no other allowed.
	strict json.RawMessage
	// outline is for the prompt, at a third of the tokens.
	outline string
	// lenient checks an answer: members tagged omitempty may be missing, and others are ignored.
	lenient *jsonschema.Resolved
}

var forms sync.Map

func formOf[T any]() *form {
	if known, ok := forms.Load(reflect.TypeFor[T]()); ok {
		return known.(*form)
	}
	schema, err := jsonschema.For[T](nil)
	f := new(form)
	if err == nil {
		strict := schema.CloneSchemas()
		lenient := schema
		walk(lenient, func(s *jsonschema.Schema) { s.AdditionalProperties = nil })
		walk(strict, func(s *jsonschema.Schema) {
			s.Required = s.PropertyOrder
			if len(s.Types) == 2 {
				s.Type = s.Types[1]
				s.Types = nil
			}
		})
		f.outline = outline(strict)
		walk(strict, func(s *jsonschema.Schema) { s.Description = "" })
		f.strict, _ = json.Marshal(strict)
		f.lenient, err = lenient.Resolve(nil)
	}
	if err != nil {
		panic(fmt.Sprintf("the schema of %s: %v", reflect.TypeFor[T](), err)) // any test that asks the question finds it
	}
	forms.Store(reflect.TypeFor[T](), f)
	return f
}

func walk(s *jsonschema.Schema, visit func(*jsonschema.Schema)) {
	visit(s)
	for _, property := range s.Properties {
		walk(property, visit)
	}
	if s.Items != nil {
		walk(s.Items, visit)
	}
}

func outline(s *jsonschema.Schema) string {
	switch s.Type {
	case "array":
		return "[" + outline(s.Items) + "]"
	case "object":
		members := make([]string, len(s.PropertyOrder))
		for i, name := range s.PropertyOrder {
			members[i] = `"` + name + `":` + outline(s.Properties[name])
		}
		return "{" + strings.Join(members, ",") + "}"
	}
	if s.Description != "" {
		return s.Type + " (" + s.Description + ")"
	}
	return s.Type
}

// SchemaOf is the JSON Schema of a struct, in the plain form that every endpoint takes.
func SchemaOf[T any]() json.RawMessage { return formOf[T]().strict }

// Decode takes from text the first JSON object that is a T and passes check, which may be nil.
// Its error is written for the model, to correct itself by.
func Decode[T any](text string, check func(*T) error) (T, error) {
	var first error
	for object := range objects(text) {
		var value T
		var loose map[string]any
		err := json.Unmarshal(object, &loose)
		if err == nil {
			err = formOf[T]().lenient.Validate(loose)
		}
		if err == nil {
			err = json.Unmarshal(object, &value)
		}
		if err == nil && check != nil {
			err = check(&value)
		}
		if err == nil {
			return value, nil
		}
		first = cmp.Or(first, err)
	}
	return *new(T), cmp.Or(first, errors.New("it holds no JSON object"))
}
