package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"jobsift/internal/job"
)

// maxNesting is the deepest that JSON may nest.
const maxNesting = 100

var (
	errNotJSON = errors.New("the JSON is not valid")
	errTooDeep = fmt.Errorf("the JSON nests more than %d levels deep", maxNesting)
)

func invalidJSON(line int, fault string) error {
	return job.Errorf(job.InvalidArgument, "line %d: %s", line, fault).
		WithHint("Check that the file is whole. JSON takes double quotation marks, and no comments.")
}

func newJSONDecoder(r io.Reader) *jsontext.Decoder {
	return jsontext.NewDecoder(r, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

var trailingComma = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`,\s*([}\]])`) })

// checkJSON gives errNotJSON or errTooDeep unless text is one JSON value. What gjson reads passes too: Python's NaN
// and Infinity, and a comma before a closing bracket.
func checkJSON(text string) error {
	// gjson is the quicker, but it recurses without a limit.
	if strings.Count(text, "[")+strings.Count(text, "{") <= maxNesting && gjson.Valid(text) {
		return nil
	}
	values, err := countValues(text)
	if errors.Is(err, errNotJSON) {
		values, err = countValues(trailingComma().ReplaceAllString(toStandIns.Replace(text), "$1"))
	}
	if err == nil && values != 1 {
		return errNotJSON
	}
	return err
}

// countValues counts the whole top-level values of text, up to its first fault.
func countValues(text string) (values int, err error) {
	decoder := newJSONDecoder(strings.NewReader(text))
	for {
		_, err := decoder.ReadToken()
		switch depth := decoder.StackDepth(); {
		case errors.Is(err, io.EOF):
			return values, nil
		case err != nil:
			return values, errNotJSON
		case depth > maxNesting:
			return values, errTooDeep
		case depth == 0:
			values++
		}
	}
}

// isAside reports whether a line is a comment, or the fence that a chat puts around code.
func isAside(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "#")
}

// afterAsides gives text from its first line that is neither empty nor an aside.
func afterAsides(text []byte) []byte {
	for {
		text = bytes.TrimLeft(text, " \t\n")
		if !isAside(string(text[:min(len(text), 3)])) {
			return text
		}
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
}

// opensJSON tells JSON from a table whose first line merely starts with a bracket.
func opensJSON(start []byte) bool {
	if len(start) == 0 || start[0] != '{' && start[0] != '[' {
		return false
	}
	rest := bytes.TrimSpace(start[1:])
	return start[0] == '{' || len(rest) == 0 || strings.Contains(`{["]0123456789n`, string(rest[:1]))
}

// isJSONLines reports whether start has several lines, of which the first, or any two, are whole objects.
func isJSONLines(start []byte) bool {
	const mostLines = 20
	lines := bytes.SplitN(start, []byte("\n"), mostLines+1)
	objects := 0
	for i, line := range lines[:min(len(lines), mostLines)] {
		if len(lines) == 1 || !bytes.HasPrefix(line, []byte("{")) || errors.Is(checkJSON(string(line)), errNotJSON) {
			continue
		}
		objects++
		if i == 0 || objects == 2 || len(lines) == 2 && start[0] == '{' {
			return true
		}
	}
	return false
}
