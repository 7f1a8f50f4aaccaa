package profile

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/pelletier/go-toml/v2"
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
		case at > 0 && schema().Properties[strings.TrimSpace(line[:at])] != nil:
			return map[byte]string{':': "YAML", '=': "TOML"}[line[at]]
		}
		break
	}
	return ""
}

var schema = sync.OnceValue(func() *jsonschema.Schema {
	found := schemaOf[job.Profile]()
	found.Properties["minimum_salary"].Required = nil // Every key of a profile is optional.
	return found
})

func schemaOf[T any]() *jsonschema.Schema {
	found, err := jsonschema.For[T](nil)
	if err != nil {
		panic(err) // The type is ours, and a test decodes it.
	}
	return found
}

// Decode reads and checks a profile in JSON, YAML or TOML.
func Decode(name string, data []byte) (job.Profile, error) {
	read, err := readProfile(name, data)
	return read.Profile, err
}

func readProfile(name string, data []byte) (read Reading, err error) {
	if read.Fields, err = parse(name, data); err == nil {
		read.Profile, err = Overlay(job.Profile{}, read.Fields)
	}
	if err != nil {
		return read, job.AsError(err).In(name)
	}
	return read, nil
}

func parse(name string, data []byte) (tree Fields, err error) {
	if len(data) > maxFileBytes {
		return nil, job.Errorf(job.TooLarge, "the file is too large for a profile").
			WithHint("A profile is a few lines; is this a file of postings?")
	}
	text, _ := document.Typed(data)
	syntax := syntaxOf(name, data)
	line := 0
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
		text = document.StandardJSON(text)
		var broken *json.SyntaxError
		syntax = "JSON"
		if err = json.Unmarshal([]byte(text), &tree); errors.As(err, &broken) {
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
		return nil, job.Errorf(job.InvalidArgument, "not valid %s%s: %s", syntax, where, words.Clip(err.Error(), 200)).
			WithHint("Correct it.")
	}
	delete(tree, "$schema")
	// What is shown as JSON can be read again.
	for _, wrapper := range []string{"profile", "career"} {
		if inner, ok := tree[wrapper].(Fields); ok {
			return inner, nil
		}
	}
	return tree, nil
}

// YAML writes a profile or a career for a person to edit; Decode and DecodeCareer read it back.
func YAML[T job.Profile | job.Career](value T) ([]byte, error) {
	encoded, err := json.Marshal(value)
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
func Keys() []string { return slices.Clone(schema().PropertyOrder) }
