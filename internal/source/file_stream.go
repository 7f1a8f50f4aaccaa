package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
)

// nesting follows the brackets and strings of JSON, across pieces of it.
type nesting struct {
	depth, deepest    int
	inString, escaped bool
}

// scan reads up to the end of the value that is open, and gives that offset; -1 if it goes on.
func (n *nesting) scan(data []byte) int {
	for i, b := range data {
		switch {
		case n.escaped:
			n.escaped = false
		case n.inString:
			// No string spans lines, so a missing quotation mark spoils one line only.
			if n.escaped, n.inString = b == '\\', b != '"' && b != '\n'; !n.inString && n.depth == 0 {
				return i + 1
			}
		case b == '"':
			n.inString = true
		case b == '{' || b == '[':
			n.depth++
			n.deepest = max(n.deepest, n.depth)
		case n.depth == 0 && strings.IndexByte(",]} \t\n", b) >= 0:
			return i
		case b == '}' || b == ']':
			if n.depth--; n.depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}

// jsonStream cuts JSON into its records without holding more than one. Unlike encoding/json it
// goes on after a record that is not valid.
type jsonStream struct {
	*jsonReader
	r    *bufio.Reader
	line int
}

var errCutShort = errors.New("the JSON ends in the middle of a value")

// all reads the values at the top level.
func (s *jsonStream) all() error {
	for {
		b, err := s.peek()
		if errors.Is(err, errCutShort) {
			return nil
		}
		if err == nil && b == '{' && s.endsSoon() {
			err = s.record(true)
		} else if err == nil {
			err = s.container(0, true)
		}
		if errors.Is(err, errCutShort) {
			return s.broken(s.line, errCutShort.Error())
		} else if err != nil {
			return err
		}
	}
}

// endsSoon reports whether the next value ends within the buffer and is either valid or no envelope: one of a run of objects.
func (s *jsonStream) endsSoon() bool {
	ahead, _ := s.r.Peek(s.r.Size())
	var depth nesting
	end := depth.scan(ahead)
	return end > 0 && (depth.deepest < 3 || jsonFault(string(ahead[:end])) == "")
}

// peek gives the next byte that is no space, comma or colon.
func (s *jsonStream) peek() (byte, error) {
	for {
		b, err := s.r.ReadByte()
		switch {
		case errors.Is(err, io.EOF):
			return 0, errCutShort
		case err != nil:
			return 0, err
		case b == '\n':
			s.line++
		case strings.IndexByte(" \t,:\x1a", b) < 0:
			return b, s.r.UnreadByte()
		}
	}
}

// container reads an array of records, or an envelope. listed says that the array is known to hold postings.
func (s *jsonStream) container(depth int, listed bool) error {
	opening, err := s.peek()
	if err != nil {
		return err
	}
	if opening != '{' && opening != '[' || depth > maxEnvelopes {
		line := s.line
		if depth > 0 {
			_, err = s.cut()
			return err
		}
		text, _ := readLine(s.r)
		if s.line++; isAside(text) {
			return nil
		}
		return s.broken(line, "the JSON is not valid")
	}
	_, _ = s.r.Discard(1)
	for err == nil {
		var b byte
		if b, err = s.peek(); b == '}' || b == ']' {
			_, err = s.r.Discard(1)
			break
		}
		if err == nil && opening == '[' {
			err = s.record(listed)
		} else if err == nil {
			var key string
			if key, err = s.cut(); err == nil {
				err = s.container(depth+1, slices.Contains(listKeys, spreadsheet.Squeeze(key)))
			}
		}
	}
	return err
}

// record reads one element. In an array that may hold something else, those without a title are passed over.
func (s *jsonStream) record(listed bool) error {
	line := s.line
	text, err := s.cut()
	switch {
	case errors.Is(err, errCutShort):
		s.line = line
		return err
	case err != nil:
		return err
	case len(text) > spreadsheet.MaxRow:
		return s.broken(line, rowTooLong)
	case !listed && jsonFault(text) == "" && !s.holdsPostings(gjson.Parse(text), 0):
		return s.ctx.Err()
	}
	return s.element(text, line, false)
}

// cut takes the next value, at least one byte of it and little more than MaxRow.
func (s *jsonStream) cut() (string, error) {
	var text strings.Builder
	var depth nesting
	for {
		data, err := s.r.Peek(max(1, s.r.Buffered()))
		if errors.Is(err, io.EOF) {
			return "", errCutShort
		} else if err != nil {
			return "", err
		}
		end := depth.scan(data)
		if end >= 0 {
			data = data[:max(end, 1-text.Len())]
		}
		if depth.deepest > maxNesting {
			return "", job.Errorf(job.TooLarge, "line %d: the JSON nests more than %d levels deep", s.line, maxNesting).WithHint("Flatten it, or convert it to CSV.")
		}
		if text.Len() <= spreadsheet.MaxRow {
			text.Write(data)
		}
		s.line += bytes.Count(data, []byte("\n"))
		if _, err = s.r.Discard(len(data)); end >= 0 || err != nil {
			return text.String(), err
		}
	}
}
