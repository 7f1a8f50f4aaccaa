// Package plaintext is the one place where bytes become text. It reads UTF-8, UTF-16 with a byte order mark, and Windows-1252.
package plaintext

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/transform"
)

// sampleBytes is how much charset.DetermineEncoding looks at.
const sampleBytes = 1024

// Reader gives a stream as UTF-8 with \n line ends.
type Reader struct {
	io.Reader
	decoder *decoder
}

// NewReader starts to read r.
func NewReader(r io.Reader) *Reader {
	d := &decoder{source: bufio.NewReaderSize(r, 64<<10), name: "utf-8"}
	return &Reader{Reader: transform.NewReader(d, lineEnds{}), decoder: d}
}

// Encoding names the encoding of what has been read so far, such as UTF-8.
func (r *Reader) Encoding() string { return strings.ToUpper(r.decoder.name) }

// Decode reads all of data, and drops its byte order marks.
func Decode(data []byte) string {
	text, _ := io.ReadAll(NewReader(bytes.NewReader(data))) // Neither memory nor these decoders fail.
	return strings.ToValidUTF8(strings.ReplaceAll(string(text), "\ufeff", ""), "\ufffd")
}

// IsBinary reports whether decoded text has too many control characters to be text.
func IsBinary(text string) bool {
	controls := 0
	for _, b := range []byte(text) {
		if b < '\t' || b > '\r' && b < 0x1a {
			controls++
		}
	}
	return controls*25 > len(text)
}

// decoder asks the library for the encoding at the first byte that is not ASCII, since the bytes before it say nothing.
type decoder struct {
	source  *bufio.Reader
	decoded io.Reader
	name    string
}

func (d *decoder) Read(p []byte) (int, error) {
	if d.decoded != nil {
		return d.decoded.Read(p)
	}
	ahead, _ := d.source.Peek(min(len(p), d.source.Size()))
	switch first := slices.IndexFunc(ahead, func(b byte) bool { return b >= utf8.RuneSelf }); {
	case first < 0:
		return d.source.Read(p[:max(len(ahead), min(len(p), 1))])
	case first > 0:
		return d.source.Read(p[:first])
	}
	sample, _ := d.source.Peek(sampleBytes)
	// The library ignores a sample's last character, which in "Zoë" is the only one that tells.
	encoding, name, _ := charset.DetermineEncoding(slices.Concat(sample, []byte("\n")), "")
	d.decoded = encoding.NewDecoder().Reader(d.source)
	d.name = name
	return d.decoded.Read(p)
}

// lineEnds writes \n for \r\n, for \r, and for the \r\r\n of Python's csv module on Windows.
type lineEnds struct{ transform.NopResetter }

func (lineEnds) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		line, _, _ := bytes.Cut(src[read:], []byte("\r"))
		n := copy(dst[written:], line)
		written += n
		read += n
		rest := src[read:]
		switch {
		case len(rest) == 0:
			return written, read, nil
		case written == len(dst):
			return written, read, transform.ErrShortDst
		case bytes.HasPrefix(rest, []byte("\r\r\n")):
			read += 3
		case bytes.HasPrefix(rest, []byte("\r\n")):
			read += 2
		case len(rest) < 3 && !atEOF:
			return written, read, transform.ErrShortSrc
		default:
			read++
		}
		dst[written] = '\n'
		written++
	}
	return written, read, nil
}
