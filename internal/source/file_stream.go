package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"jobsift/internal/job"
)

// jsonStream reads JSON one record at a time. It serves a file that is too large for memory, one that is damaged
// (the records before the damage are kept), and a run of values such as jq prints.
type jsonStream struct {
	*jsonReader
	feed    *jsonFeed
	decoder *jsontext.Decoder
}

// stream reads r, which starts on that line. run says that its top-level objects are small enough to read whole.
func (j *jsonReader) stream(r io.Reader, line int, run bool) error {
	feed := &jsonFeed{source: bufio.NewReaderSize(r, 64<<10), line: line}
	s := jsonStream{jsonReader: j, feed: feed, decoder: newJSONDecoder(feed)}
	var err error
	for err == nil {
		if run {
			err = s.record(true)
		} else {
			err = s.container(true)
		}
	}
	syntax, damaged := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case damaged && errors.Is(err, io.ErrUnexpectedEOF):
		return invalidJSON(s.line(), "the JSON ends in the middle of a value")
	case damaged:
		unread := s.decoder.UnreadBuffer()
		before := min(max(syntax.ByteOffset-s.decoder.InputOffset(), 0), int64(len(unread)))
		return invalidJSON(s.line()+bytes.Count(unread[:before], []byte("\n")), errNotJSON.Error())
	case errors.Is(err, io.EOF):
		return nil
	}
	if coded, ok := errors.AsType[*job.Error](err); ok {
		return coded
	}
	return err
}

// line is the line that the decoder has come to.
func (s *jsonStream) line() int {
	return s.feed.line - bytes.Count(s.decoder.UnreadBuffer(), []byte("\n"))
}

// container reads an array of records, or an envelope. listed says that the array is known to hold postings.
func (s *jsonStream) container(listed bool) error {
	if s.decoder.StackDepth() > maxEnvelopes {
		return s.record(false)
	}
	opening, err := s.decoder.ReadToken()
	kind := opening.Kind()
	if err != nil || kind != '{' && kind != '[' {
		return err
	}
	for next := s.decoder.PeekKind(); next != '}' && next != ']'; next = s.decoder.PeekKind() {
		if kind == '[' {
			err = s.record(listed)
		} else {
			err = s.member()
		}
		if err != nil {
			return err
		}
	}
	_, err = s.decoder.ReadToken()
	return err
}

func (s *jsonStream) member() error {
	key, err := s.decoder.ReadToken()
	if err != nil {
		return err
	}
	s.feed.held = 0
	return s.container(listKeys().Has(key.String()))
}

// record reads one element. In an array that may hold something else, those without a title are passed over.
func (s *jsonStream) record(listed bool) error {
	raw, err := s.decoder.ReadValue()
	if err != nil {
		return err
	}
	s.feed.held = 0
	text := fromStandIns.Replace(string(raw))
	line := s.line() - strings.Count(text, "\n")
	if !listed && checkJSON(text) == nil && !s.holdsPostings(gjson.Parse(text), 0) {
		s.noteUntitled(gjson.Parse(text))
		return s.ctx.Err()
	}
	return s.element(text, line, false)
}

// Python writes NaN and Infinity, which JSON lacks. The decoder is given numbers in their place, and each record gets them back.
var (
	toStandIns   = strings.NewReplacer("NaN", "0.0e-07310561", "Infinity", "0.0e-07310562")
	fromStandIns = strings.NewReplacer("0.0e-07310561", "NaN", "0.0e-07310562", "Infinity")
)

// jsonFeed feeds the decoder. It counts lines, and bounds what one value can make the decoder hold.
type jsonFeed struct {
	source *bufio.Reader
	piece  []byte
	// line is the line at the end of what was fed; held counts the bytes since the last record.
	line, held int
}

func (f *jsonFeed) Read(p []byte) (int, error) {
	if f.held > maxDocument {
		return 0, job.Errorf(job.TooLarge, "line %d: one JSON value is longer than %d MB", f.line, maxDocument>>20).
			WithHint("Convert it to JSON Lines, one posting a line.")
	}
	if len(f.piece) == 0 {
		ahead, err := f.source.Peek(f.source.Size())
		if len(ahead) == 0 {
			return 0, err
		}
		// A piece ends at a comma, so that it splits no NaN.
		if comma := bytes.LastIndexByte(ahead, ','); comma >= 0 && err == nil {
			ahead = ahead[:comma+1]
		}
		f.piece = []byte(toStandIns.Replace(string(ahead)))
		_, _ = f.source.Discard(len(ahead))
	}
	n := copy(p, f.piece)
	f.piece = f.piece[n:]
	f.line += bytes.Count(p[:n], []byte("\n"))
	f.held += n
	return n, nil
}
