package source

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
)

// maxEnvelopes is how many objects and arrays may lie around a posting.
const maxEnvelopes = 6

var rowTooLong = fmt.Sprintf("the record is longer than %d MB", spreadsheet.MaxRow>>20)

func (f *fileReader) readJSONLines() error {
	f.layout.Format = "jsonl"
	j := jsonReader{fileReader: f}
	for line := 1; ; line++ {
		text, err := readLine(f.in.Reader)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		var failed error
		text = strings.Trim(text, " \t\n,\ufeff\x1a")
		if text != "" && !isAside(text) {
			failed = j.element(text, line, true)
		}
		if failed != nil || err != nil {
			return j.verdict(failed)
		}
	}
}

// readLine reads through the next line end, and keeps enough of a long line to show that it is past MaxRow.
func readLine(r *bufio.Reader) (string, error) {
	var line strings.Builder
	for {
		part, err := r.ReadSlice('\n')
		if line.Len() <= 2*spreadsheet.MaxRow {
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
	whole = whole && err == nil
	document := afterAsides(body)
	line := 1 + bytes.Count(body[:len(body)-len(document)], []byte("\n"))
	if whole {
		document = bytes.TrimRight(document, " \t\n`\x1a")
	}
	text := string(document)
	fault := checkJSON(text)
	if errors.Is(fault, errTooDeep) {
		return job.Errorf(job.TooLarge, "%w", fault).WithHint("Flatten it, or convert it to CSV.")
	}
	j := jsonReader{fileReader: f, foreign: true}
	if whole && fault == nil {
		if known, err := f.offer(document); known {
			return err
		}
		return j.verdict(j.value(gjson.Parse(text), line, 0))
	}
	values, _ := countValues(toStandIns.Replace(text))
	run := values > 0 && strings.HasPrefix(text, "{")
	return j.verdict(j.stream(io.MultiReader(bytes.NewReader(document), f.in), line, run))
}

// jsonReader finds the postings in JSON values.
type jsonReader struct {
	*fileReader
	// foreign is set once the boards' parsers have declined the file.
	foreign bool
	// untitled is the keys of the first object that had no title.
	untitled []string
	// fault is the first element that could not be read.
	fault error
	// titled says that a posting was found; strays, a value that is no object.
	titled, strays bool
}

// element reads one line or array element, whose syntax is not yet checked.
func (j *jsonReader) element(text string, line int, mayBeReply bool) error {
	if len(text) > spreadsheet.MaxRow {
		return j.broken(line, rowTooLong)
	}
	if fault := checkJSON(text); fault != nil {
		return j.broken(line, fault.Error())
	}
	if mayBeReply && !j.foreign {
		known, err := j.offer([]byte(text))
		if known {
			j.titled = true
			return err
		}
		j.foreign = true
	}
	return j.value(gjson.Parse(text), line, 0)
}

func (j *jsonReader) broken(line int, fault string) error {
	if j.fault == nil {
		j.fault = invalidJSON(line, fault)
	}
	return j.skip(line, fault)
}

// verdict fails a file in which nothing was a posting.
func (j *jsonReader) verdict(err error) error {
	switch {
	case err != nil || j.titled:
		return err
	case j.fault != nil:
		return j.fault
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
		// {"name": "Acme", "description": ..., "roles": [...]} is an envelope, but a posting named so has lists too.
		titled := hasTitle(&r.from) && (!r.from[titleField].unsure || r.from[postedField] != nil || r.from[companyField] != nil)
		if wanted := j.contents(v, titled, depth); len(wanted) > 0 {
			j.mapping.forget(v)
			return eachMember(v, line, func(key string, member gjson.Result, line int) error {
				if !wanted[key] {
					return nil
				}
				return j.value(member, line, depth+1)
			})
		}
	}
	if hasTitle(&r.from) {
		j.titled = true
		if len(v.Raw) > spreadsheet.MaxRow {
			return j.skip(line, rowTooLong)
		}
		return j.add(&r)
	}
	j.noteUntitled(v)
	return j.skip(line, "it has no title")
}

// noteUntitled keeps the keys of the first object without a title, for the error of a file that has no other.
func (j *jsonReader) noteUntitled(v gjson.Result) {
	if j.untitled == nil && v.IsObject() {
		j.untitled = []string{}
		v.ForEach(func(key, _ gjson.Result) bool {
			j.untitled = append(j.untitled, key.Str)
			return len(j.untitled) < 50
		})
	}
}

// eachMember visits the members of an object or array that starts on a line, with the line of each.
func eachMember(v gjson.Result, line int, visit func(key string, member gjson.Result, line int) error) (err error) {
	at := 0
	v.ForEach(func(key, member gjson.Result) bool {
		if start := member.Index - v.Index; start > at && start <= len(v.Raw) {
			line += strings.Count(v.Raw[at:start], "\n")
			at = start
		}
		err = visit(key.Str, member, line)
		return err == nil
	})
	return err
}
