package plaintext_test

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"jobsift/internal/plaintext"
)

func TestWhatSpreadsheetsSaveIsReadAlikeWholeAndStreamed(t *testing.T) {
	t.Parallel()
	encodings := map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"WINDOWS-1252":      charmap.Windows1252,
	}
	texts := map[string]string{
		"accents throughout":    strings.Repeat("Geschäftsführer – São Paulo’s café, 5 €\n", 100),
		"one accent at the end": "Zoë",
		"a late first accent":   strings.Repeat("Ward nurse,Leeds\n", 20_000) + "Café\n",
	}
	for name, saved := range encodings {
		for about, text := range texts {
			data, err := saved.NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", "\r\n")))
			if err != nil {
				t.Fatal(err)
			}
			if got := plaintext.Decode(data); got != text {
				t.Errorf("%s, %s: Decode ends in %q", name, about, got[max(0, len(got)-40):])
			}
			reader := plaintext.NewReader(iotest.HalfReader(bytes.NewReader(data)))
			streamed, err := io.ReadAll(reader)
			if err != nil || strings.TrimPrefix(string(streamed), "\ufeff") != text {
				t.Errorf("%s, %s: the stream differs: %v", name, about, err)
			}
			if !strings.HasPrefix(name, reader.Encoding()) {
				t.Errorf("%s, %s: named %s", name, about, reader.Encoding())
			}
		}
	}
}

func TestLineEnds(t *testing.T) {
	t.Parallel()
	got, err := io.ReadAll(plaintext.NewReader(iotest.OneByteReader(strings.NewReader("é\r\nb\rc\r\r\nd\r\re\r"))))
	if want := "é\nb\nc\nd\n\ne\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
