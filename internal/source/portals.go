package source

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"jobsift/internal/document"
	"jobsift/internal/job"
)

// Wanted is one entry of a list of sources.
type Wanted struct {
	// Text is for Resolve. It is empty where the entry has no address, or a provider that is unknown here.
	Text    string
	Company string
	Line    int
}

var portalsKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^["']?(tracked_companies|job_boards)["']?\s*:`) })

// ReadList reads a career-ops portals.yml, or a text with a URL or KIND:BOARD on each line.
func ReadList(body []byte) ([]Wanted, error) {
	text, ok := document.Typed(body)
	if !ok {
		return nil, job.Errorf(job.UnsupportedFormat, "the list is not text").WithHint("Save it as plain text, with one URL on each line.")
	}
	if portalsKey().MatchString(text) {
		return readPortals(text)
	}
	var wanted []Wanted
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(" "+line, " #")
		if strings.Trim(line, " \t,;") != "" {
			wanted = append(wanted, Wanted{Text: addressIn(line), Line: i + 1})
		}
	}
	return wanted, nil
}

// addressIn takes the URL out of a row of a table or a Markdown list, and else gives the line itself.
func addressIn(line string) string {
	for _, field := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t,;\"<>()|", r) }) {
		if strings.Contains(field, "://") {
			return field
		}
	}
	return strings.Trim(line, " \t,;-*")
}

func readPortals(text string) ([]Wanted, error) {
	var file struct {
		Companies []yaml.Node `yaml:"tracked_companies"`
		Boards    []yaml.Node `yaml:"job_boards"`
	}
	if err := yaml.Unmarshal([]byte(text), &file); err != nil {
		return nil, job.Errorf(job.UnsupportedFormat, "the list is not valid as a portals.yml: %w", err).WithHint("Correct that line, or give a file with one URL on each line.")
	}
	var wanted []Wanted
	for _, node := range append(file.Companies, file.Boards...) {
		var entry struct {
			Name, API, Provider string
			URL                 string `yaml:"careers_url"`
			Enabled             *bool
		}
		if node.Decode(&entry) != nil {
			entry.URL = node.Value
		}
		if entry.Enabled != nil && !*entry.Enabled {
			continue
		}
		address := cmp.Or(entry.URL, entry.API)
		if ref, _, _ := Resolve(entry.API); ref.Kind != nil {
			address = entry.API
		}
		if kind := KindNamed(entry.Provider); kind != nil && address == "" {
			address = kind.Name
		}
		wanted = append(wanted, Wanted{Text: address, Company: entry.Name, Line: node.Line})
	}
	return wanted, nil
}
