package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/savefile"
)

// Save sets settings of the form section.name in the file at path; an empty value removes its key.
// Other settings stay, and comments move to the top. A new endpoint never inherits the stored key.
func Save(path string, values map[string]string) error {
	text, err := readText(path)
	if err != nil {
		return explain(path, err)
	}
	file := map[string]any{}
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		return explain(path, err)
	}
	model, _ := file["model"].(map[string]any)
	oldEndpoint, _ := model["base_url"].(string)
	if endpoint, given := values["model.base_url"]; given && !sameEndpoint(endpoint, oldEndpoint) {
		delete(model, "api_key")
	}
	for key, value := range values {
		set(file, key, value)
	}
	body, err := toml.Marshal(file)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return job.Errorf(job.InvalidArgument, "cannot change %s: %w", path, err).WithHint("Edit that file yourself, and start jobsift again.")
	}
	return savefile.Write(path, append(comments(text), body...), savefile.Options{Replace: true})
}

func set(file map[string]any, key, text string) {
	sectionName, name, _ := strings.Cut(key, ".")
	section, _ := file[sectionName].(map[string]any)
	var value any = text
	isNumber := func(s Setting) bool { return s.Key == key && s.kind == reflect.Float64 }
	if number, err := strconv.ParseFloat(text, 64); err == nil && slices.ContainsFunc(new(Config).Settings(), isNumber) {
		value = number
	}
	switch {
	case text == "":
		delete(section, name)
	case section == nil:
		file[sectionName] = map[string]any{name: value}
	default:
		section[name] = value
	}
}

func comments(text string) (lines []byte) {
	parser := unstable.Parser{KeepComments: true}
	parser.Reset([]byte(text))
	for parser.NextExpression() {
		for node := parser.Expression(); node != nil; node = node.Next() {
			if node.Kind == unstable.Comment {
				lines = append(append(lines, node.Data...), '\n')
			}
		}
	}
	return lines
}

// readText gives the file's text, and none for a file that is absent.
func readText(path string) (string, error) {
	body, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	text, ok := document.Typed(body)
	if !ok {
		return "", errors.New("it is not text")
	}
	return text, nil
}
