package profile

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

const maxFileBytes = 1 << 20

var syntaxes = map[string]string{".json": "JSON", ".yaml": "YAML", ".yml": "YAML", ".toml": "TOML"}

// syntaxOf tells a profile file's syntax from its name, else from its first key; "" for anything else.
func syntaxOf(name string, data []byte) string {
	if syntax := syntaxes[strings.ToLower(filepath.Ext(name))]; syntax != "" {
		return syntax
	}
	text, _ := document.Typed(data[:min(len(data), 4096)])
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		at := strings.IndexAny(line, ":=")
		switch {
		case line == "" || line[0] == '#' || line == "---":
			continue
		case line[0] == '{' && !strings.HasPrefix(line, `{\`):
			return "JSON"
		case at > 0 && keysOf(reflect.TypeFor[job.Profile]())[strings.TrimSpace(line[:at])] != nil:
			return map[byte]string{':': "YAML", '=': "TOML"}[line[at]]
		}
		break
	}
	return ""
}

// Decode reads and checks a profile in JSON, YAML or TOML.
func Decode(name string, data []byte) (job.Profile, error) {
	var p job.Profile
	if len(data) > maxFileBytes {
		return p, job.Errorf(job.TooLarge, "%s is too large for a profile", name).WithHint("A profile is a few lines; is this a file of postings?")
	}
	tree, err := parse(name, data)
	if err == nil {
		err = conform(tree, reflect.TypeOf(p), "")
	}
	if err == nil {
		var encoded []byte
		if encoded, err = json.Marshal(tree); err != nil || json.Unmarshal(encoded, &p) != nil {
			err = job.Errorf(job.InvalidArgument, "a number is out of range").WithHint("Correct it; max_age_days takes whole days.")
		}
	}
	if err == nil {
		p, err = Check(p)
	}
	if err != nil {
		failure := job.AsError(err)
		return p, job.Errorf(failure.Code, "%s: %w", name, err).WithHint("%s", failure.Hint)
	}
	return p, nil
}

func parse(name string, data []byte) (tree map[string]any, err error) {
	text, _ := document.Typed(data)
	syntax, line := syntaxOf(name, data), 0
	if strings.TrimSpace(text) == "" {
		return nil, job.Errorf(job.InvalidArgument, "the file is empty").WithHint("Give at least target_titles or skills.")
	}
	switch syntax {
	case "TOML":
		var broken *toml.DecodeError
		if err = toml.Unmarshal([]byte(text), &tree); errors.As(err, &broken) {
			line, _ = broken.Position()
		}
	case "YAML":
		err = yaml.Unmarshal([]byte(text), &tree)
	default:
		text = withoutComments(text)
		var broken *json.SyntaxError
		if syntax, err = "JSON", json.Unmarshal([]byte(text), &tree); errors.As(err, &broken) {
			line = 1 + strings.Count(text[:min(int(broken.Offset), len(text))], "\n")
		} else if err != nil {
			err = errors.New("it must be one object")
		}
	}
	if err != nil {
		where := ""
		if line > 0 {
			where = " at line " + strconv.Itoa(line)
		}
		return nil, job.Errorf(job.InvalidArgument, "not a profile in valid %s%s: %s", syntax, where, words.Clip(err.Error(), 200)).WithHint("Correct it.")
	}
	delete(tree, "$schema")
	// What `profile show --json` prints can be set again.
	if inner, ok := tree["profile"].(map[string]any); ok {
		return inner, nil
	}
	return tree, nil
}

// withoutComments takes out the comments and last commas that editors allow in JSON. Any other fault stays for the standard parser to name.
func withoutComments(text string) string {
	// hujson recurses without a limit.
	if strings.Count(text, "[")+strings.Count(text, "{") < 1000 {
		if standard, err := hujson.Standardize([]byte(text + "\n")); err == nil {
			return string(standard)
		}
	}
	return text
}

// namesOf gives a struct's keys in the order of declaration, which puts the likelier of two near ones first.
func namesOf(t reflect.Type) []string {
	var names []string
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name != "-" {
			names = append(names, name)
		}
	}
	return names
}

func keysOf(t reflect.Type) map[string]reflect.Type {
	keys := map[string]reflect.Type{}
	for i, name := range namesOf(t) {
		keys[name] = t.Field(i).Type
	}
	return keys
}

// conform refuses unknown keys and values of the wrong kind, and mends in place those whose meaning is plain.
func conform(tree map[string]any, t reflect.Type, path string) error {
	keys := keysOf(t)
	for _, key := range slices.Sorted(maps.Keys(tree)) {
		want := keys[key]
		if want == nil {
			key = words.Clip(key, 60)
			return job.Errorf(job.InvalidArgument, "unknown key %q", path+key).WithHint("Did you mean %q?", path+words.Nearest(key, namesOf(t)))
		}
		if want.Kind() == reflect.Pointer {
			want = want.Elem()
		}
		if tree[key] == nil {
			continue
		}
		value, kind := coerce(tree[key], want)
		if value == nil {
			return job.Errorf(job.InvalidArgument, "%s must be %s", path+key, kind).WithHint("Correct it.")
		}
		if tree[key] = value; want.Kind() == reflect.Struct {
			if err := conform(value.(map[string]any), want, path+key+"."); err != nil {
				return err
			}
		}
	}
	return nil
}

// coerce gives a value as the kind that is wanted, or nil, and that kind's name.
func coerce(value any, want reflect.Type) (any, string) {
	encoded, _ := json.Marshal(value)
	text := strings.TrimSpace(string(bytes.Trim(encoded, `"`)))
	switch want.Kind() {
	case reflect.String:
		if _, ok := value.(string); ok {
			return value, ""
		} else if _, err := strconv.ParseFloat(text, 64); err == nil {
			return text, ""
		}
		return nil, "text"
	case reflect.Bool:
		if truth, ok := map[string]bool{"true": true, "yes": true, "false": false, "no": false}[strings.ToLower(text)]; ok {
			return truth, ""
		}
		return nil, "true or false"
	case reflect.Slice:
		items, ok := value.([]any)
		if !ok {
			items = []any{value}
		}
		for i := range items {
			if items[i], _ = coerce(items[i], want.Elem()); items[i] == nil {
				return nil, "a list of texts"
			}
		}
		return items, ""
	case reflect.Struct, reflect.Map:
		object, ok := value.(map[string]any)
		if !ok {
			return nil, "an object of keys and values"
		}
		for key := range object {
			if want.Kind() == reflect.Map {
				if object[key], _ = coerce(object[key], want.Elem()); object[key] == nil {
					return nil, "a number for each currency"
				}
			}
		}
		return object, ""
	default:
		if number, err := strconv.ParseFloat(text, 64); err == nil {
			return number, ""
		}
		return nil, "a number, without units or separators"
	}
}

// YAML writes a profile for a person to edit; Decode reads it back.
func YAML(p job.Profile) ([]byte, error) {
	encoded, err := json.Marshal(p)
	if err != nil || string(encoded) == "{}" {
		return nil, err
	}
	var tree yaml.Node
	if err := yaml.Unmarshal(encoded, &tree); err != nil {
		return nil, err
	}
	unflow(&tree)
	return yaml.Marshal(&tree)
}

func unflow(node *yaml.Node) {
	node.Style = 0
	for _, child := range node.Content {
		unflow(child)
	}
}

// Keys lists a profile's keys.
func Keys() []string { return namesOf(reflect.TypeFor[job.Profile]()) }
