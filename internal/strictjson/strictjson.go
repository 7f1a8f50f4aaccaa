// Package strictjson decodes a call's arguments or a person's file against a JSON Schema. An unknown, missing or
// mistyped key is an error that names it, in plainer words than a schema validator's.
package strictjson

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// Object is a parsed JSON, YAML or TOML object.
type Object = map[string]any

// Decoder fills a Go value from an Object.
type Decoder struct {
	Schema *jsonschema.Schema
	// Forgiving takes a value of the wrong kind where its meaning is plain, as people type them:
	// "5" for 5, yes for true, and one item for a list.
	Forgiving bool
}

// Decode checks the object against the schema, and stores it in the value that into points to.
func Decode(d Decoder, object Object, into any) error {
	if err := d.checkObject(object, d.Schema, ""); err != nil {
		return err
	}
	encoded, err := json.Marshal(object)
	if err == nil {
		err = json.Unmarshal(encoded, into)
	}
	if err != nil {
		return job.Errorf(job.InvalidArgument, "a value is out of range or of the wrong form: %w", err).WithHint("Correct it.")
	}
	return nil
}

func (d Decoder) checkObject(object Object, schema *jsonschema.Schema, path string) (err error) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		property := schema.Properties[key]
		if extra := schema.AdditionalProperties; property == nil && extra != nil && extra.Not == nil {
			property = extra
		}
		if property == nil {
			return unknownKey(words.Clip(key, 60), schema, path)
		}
		if object[key], err = d.check(object[key], property, path+words.Clip(key, 60)); err != nil {
			return err
		}
	}
	for _, key := range schema.Required {
		if object[key] == nil {
			return job.Errorf(job.InvalidArgument, "%s is missing", path+key).WithHint("It must be %s.", kinds[typeOf(schema.Properties[key])])
		}
	}
	return nil
}

func unknownKey(key string, schema *jsonschema.Schema, path string) error {
	unknown := job.Errorf(job.InvalidArgument, "unknown key %q", path+key)
	if len(schema.PropertyOrder) == 0 {
		return unknown.WithHint("This call takes no arguments.")
	}
	known := schema.PropertyOrder
	return unknown.WithHint("Did you mean %q? The keys are: %s.", path+words.Nearest(key, known), strings.Join(known, ", "))
}

var kinds = map[string]string{
	"string": "text", "boolean": "true or false", "array": "a list", "object": "an object of keys and values",
	"number": "a number, without units or separators", "integer": "a whole number",
}

func typeOf(schema *jsonschema.Schema) string {
	if len(schema.Types) > 0 {
		return schema.Types[len(schema.Types)-1] // after "null"
	}
	return schema.Type
}

// check gives the value in the form that encoding/json takes for the schema's type.
func (d Decoder) check(value any, schema *jsonschema.Schema, path string) (_ any, err error) {
	want := typeOf(schema)
	if value == nil || want == "" {
		return value, nil
	}
	if d.Forgiving {
		value = convert(value, want)
	}
	switch value := value.(type) {
	case string:
		if want == "string" {
			return value, nil
		}
	case bool:
		if want == "boolean" {
			return value, nil
		}
	case Object:
		if want == "object" {
			return value, d.checkObject(value, schema, path+".")
		}
	case []any:
		for i := 0; want == "array" && err == nil && i < len(value); i++ {
			value[i], err = d.check(value[i], schema.Items, path+"["+strconv.Itoa(i)+"]")
		}
		if want == "array" {
			return value, err
		}
	default:
		// JSON Schema counts 5.0 as an integer, and some hosts write every number so.
		number, ok := numberOf(value)
		if ok && (want == "number" || want == "integer" && number == math.Trunc(number)) {
			return json.Number(strconv.FormatFloat(number, 'f', -1, 64)), nil
		}
	}
	return nil, job.Errorf(job.InvalidArgument, "%s must be %s", path, kinds[want]).WithHint("Correct its value.")
}

// numberOf reads a number of any of the types that the parsers give.
func numberOf(value any) (float64, bool) {
	encoded, _ := json.Marshal(value)
	number, err := strconv.ParseFloat(string(encoded), 64)
	return number, err == nil
}

var truths = map[string]bool{"true": true, "yes": true, "false": false, "no": false}

// convert gives a value as the type that is wanted if its meaning is plain, and else as it is.
func convert(value any, want string) any {
	text, isText := value.(string)
	text = strings.TrimSpace(text)
	switch want {
	case "string":
		if number, ok := numberOf(value); ok {
			return strconv.FormatFloat(number, 'f', -1, 64)
		}
	case "boolean":
		if truth, ok := truths[strings.ToLower(text)]; ok {
			return truth
		}
	case "number", "integer":
		if number, err := strconv.ParseFloat(text, 64); isText && err == nil {
			return number
		}
	case "array":
		if _, isList := value.([]any); !isList {
			return []any{value}
		}
	}
	return value
}
