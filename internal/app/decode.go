package app

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// decode reads a call's arguments strictly: unknown, missing and mistyped ones are coded errors.
func decode[I any](arguments json.RawMessage, into *I) error {
	var given map[string]json.RawMessage
	if len(bytes.TrimSpace(arguments)) > 0 && json.Unmarshal(arguments, &given) != nil {
		return job.Errorf(job.InvalidArgument, "the arguments are not a JSON object").WithHint("Send an object that follows the input schema.")
	}
	// A schema may give profile only one type, but callers also write a stored profile's name there.
	if name := given["profile"]; bytes.HasPrefix(name, []byte(`"`)) && given["profile_name"] == nil {
		if _, takesName := fieldsOf(reflect.TypeFor[I]())["profile_name"]; takesName {
			given["profile_name"] = name
			delete(given, "profile")
		}
	}
	if err := checkKeys(given, reflect.TypeFor[I](), ""); err != nil {
		return err
	}
	arguments, err := json.Marshal(given)
	if err == nil {
		err = json.Unmarshal(arguments, into)
	}
	var mistyped *json.UnmarshalTypeError
	switch {
	case errors.As(err, &mistyped):
		field := mistyped.Field[strings.LastIndex(mistyped.Field, ".")+1:]
		return job.Errorf(job.InvalidArgument, "%s must be %s, not %s", field, kindName(mistyped.Type), mistyped.Value).WithHint("Follow the input schema.")
	case err != nil:
		return job.Errorf(job.InvalidArgument, "the arguments cannot be read: %w", err).WithHint("Follow the input schema.")
	}
	return nil
}

func checkKeys(given map[string]json.RawMessage, t reflect.Type, path string) error {
	fields := fieldsOf(t)
	names := slices.Sorted(maps.Keys(fields))
	for _, key := range slices.Sorted(maps.Keys(given)) {
		field, known := fields[key]
		if !known {
			unknown := job.Errorf(job.InvalidArgument, "unknown argument %q", path+words.Clip(key, 60))
			if len(names) == 0 {
				return unknown.WithHint("This call takes no arguments.")
			}
			return unknown.WithHint("Did you mean %q? The arguments are: %s.", words.Nearest(words.Clip(key, 60), names), strings.Join(names, ", "))
		}
		inner := field.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		var nested map[string]json.RawMessage
		if inner.Kind() == reflect.Struct && json.Unmarshal(given[key], &nested) == nil && nested != nil {
			if err := checkKeys(nested, inner, path+key+"."); err != nil {
				return err
			}
			given[key], _ = json.Marshal(nested) // it arrived as JSON
		}
		// JSON Schema counts 5.0 as an integer, and some hosts write every number so.
		if number, err := strconv.ParseFloat(string(given[key]), 64); err == nil && (inner.Kind() == reflect.Int || inner.Kind() == reflect.Int64) && bytes.ContainsAny(given[key], ".eE") {
			given[key] = strconv.AppendFloat(nil, number, 'f', -1, 64)
		}
	}
	for _, name := range names {
		if value := given[name]; !strings.Contains(fields[name].Tag.Get("json"), ",omit") && (value == nil || string(value) == "null") {
			return job.Errorf(job.InvalidArgument, "%s is missing", path+name).WithHint("It must be %s.", kindName(fields[name].Type))
		}
	}
	return nil
}

// fieldsOf gives a struct's fields by their JSON names.
func fieldsOf(t reflect.Type) map[string]reflect.StructField {
	fields := map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			fields[name] = field
		}
	}
	return fields
}

func kindName(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return kindName(t.Elem())
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "an array"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Float64:
		return "a number"
	default:
		return "a whole number"
	}
}
