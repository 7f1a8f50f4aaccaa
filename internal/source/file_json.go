package source

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
)

const (
	// maxNesting is the deepest that JSON may nest; envelopes are opened down to maxEnvelopes.
	maxNesting   = 100
	maxEnvelopes = 6
)

var rowTooLong = fmt.Sprintf("the record is longer than %d MB", spreadsheet.MaxRow>>20)

// isAside reports whether a line is a comment, or the fence that a chat puts around code.
func isAside(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "#")
}

// afterAsides gives text from its first line that is neither empty nor an aside.
func afterAsides(text []byte) []byte {
	for text = bytes.TrimSpace(text); isAside(string(text[:min(len(text), 3)])); text = bytes.TrimSpace(text) {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	return text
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
	lines, objects := 0, 0
	for line := range bytes.Lines(start) {
		if lines++; line[0] == '{' && len(line) < len(start) && jsonFault(string(line)) == "" {
			if objects++; lines == 1 || objects == 2 || lines == 2 && start[0] == '{' && bytes.HasSuffix(start, line) {
				return true
			}
		}
		if lines > 20 {
			break
		}
	}
	return false
}

var trailingComma = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`,\s*([}\]])`) })

// jsonFault says why text is not one JSON value; "" if it is. Python's NaN and Infinity pass, and so does a comma before a closing bracket.
func jsonFault(text string) string {
	if strings.Count(text, "[")+strings.Count(text, "{") > maxNesting {
		var depth nesting
		if depth.scan([]byte(text)); depth.deepest > maxNesting {
			return fmt.Sprintf("the JSON nests more than %d levels deep", maxNesting)
		}
	}
	if gjson.Valid(text) || gjson.Valid(trailingComma().ReplaceAllString(strings.ReplaceAll(strings.ReplaceAll(text, "NaN", "0"), "Infinity", "0"), "$1")) {
		return ""
	}
	return "the JSON is not valid"
}

func (f *fileReader) readJSONLines() error {
	f.layout.Format = "jsonl"
	j := jsonReader{fileReader: f}
	for line := 1; ; line++ {
		text, err := readLine(f.in.Reader)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		var failed error
		if len(text) > spreadsheet.MaxRow {
			failed = f.skip(line, rowTooLong)
		} else if text = strings.Trim(text, " \t\n,\ufeff\x1a"); text != "" && !isAside(text) {
			failed = j.element(text, line, true)
		}
		if failed != nil || err != nil {
			return j.verdict(failed)
		}
	}
}

// readLine reads through the next line end, and keeps little more than MaxRow of it.
func readLine(r *bufio.Reader) (string, error) {
	var line strings.Builder
	for {
		part, err := r.ReadSlice('\n')
		if line.Len() <= spreadsheet.MaxRow {
			line.Write(part)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line.String(), err
		}
	}
}

func (f *fileReader) readJSON() error {
	f.layout.Format = "json"
	body, whole, err := f.document()
	j := jsonReader{fileReader: f, foreign: true}
	if whole && err == nil {
		document := bytes.TrimSuffix(afterAsides(body), []byte("```"))
		if known, err := f.offer(document); known {
			return err
		}
		if text := string(document); jsonFault(text) == "" {
			return j.verdict(j.value(gjson.Parse(text), 1+bytes.Count(body[:bytes.Index(body, document)], []byte("\n")), 0))
		}
	}
	// Whatever is too large for memory, cut short or broken is read a record at a time.
	s := jsonStream{jsonReader: &j, r: bufio.NewReaderSize(io.MultiReader(bytes.NewReader(body), f.in), 64<<10), line: 1}
	return j.verdict(s.all())
}

// jsonReader finds the postings in JSON values.
type jsonReader struct {
	*fileReader
	// foreign is set once the boards' parsers have declined the file.
	foreign bool
	// untitled is the keys of the first object that had no title; fault is the first fault of syntax.
	untitled []string
	fault    string
	// titled says that a posting was found; strays, a value that is no object.
	titled, strays bool
}

// element reads one line or array element, whose syntax is not yet checked.
func (j *jsonReader) element(text string, line int, mayBeReply bool) error {
	if fault := jsonFault(text); fault != "" {
		return j.broken(line, fault)
	}
	if mayBeReply && !j.foreign {
		known, err := j.offer([]byte(text))
		if j.foreign = !known; known {
			j.titled = true
			return err
		}
	}
	return j.value(gjson.Parse(text), line, 0)
}

func (j *jsonReader) broken(line int, fault string) error {
	if j.fault == "" {
		j.fault = fmt.Sprintf("line %d: %s", line, fault)
	}
	return j.skip(line, fault)
}

// verdict fails a file in which nothing was a posting.
func (j *jsonReader) verdict(err error) error {
	switch {
	case err != nil || j.titled:
		return err
	case j.fault != "":
		return job.Errorf(job.InvalidArgument, "%s", j.fault).WithHint("Check that the file is whole. JSON takes double quotation marks, and no comments.")
	case j.untitled != nil || j.strays:
		return j.mapping.noTitle(j.untitled)
	}
	return nil
}

// value reads a posting, an array of them, or an envelope around some.
func (j *jsonReader) value(v gjson.Result, line, depth int) error {
	if v.IsArray() && depth <= maxEnvelopes {
		return eachMember(v, line, func(_ string, item gjson.Result, line int) error { return j.value(item, line, depth+1) })
	}
	if !v.IsObject() {
		j.strays = true
		return j.skip(line, "it is no JSON object")
	}
	r := row{line: line}
	nested := j.flatten(&r, "", v)
	if nested && depth < maxEnvelopes {
		if wanted := j.contents(v, r.from[titleField] != nil, depth); len(wanted) > 0 {
			j.mapping.forget(v)
			return eachMember(v, line, func(key string, member gjson.Result, line int) error {
				if !wanted[key] {
					return nil
				}
				return j.value(member, line, depth+1)
			})
		}
	}
	if r.from[titleField] != nil {
		j.titled = true
		return j.add(&r)
	}
	if j.untitled == nil {
		j.untitled = []string{}
		v.ForEach(func(key, _ gjson.Result) bool {
			j.untitled = append(j.untitled, key.Str)
			return len(j.untitled) < 50
		})
	}
	return j.skip(line, "it has no title")
}

// eachMember visits the members of an object or array that starts on a line, with the line of each.
func eachMember(v gjson.Result, line int, visit func(key string, member gjson.Result, line int) error) (err error) {
	at := 0
	v.ForEach(func(key, member gjson.Result) bool {
		if start := member.Index - v.Index; start > at && start <= len(v.Raw) {
			line, at = line+strings.Count(v.Raw[at:start], "\n"), start
		}
		err = visit(key.Str, member, line)
		return err == nil
	})
	return err
}
