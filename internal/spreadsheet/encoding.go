package spreadsheet

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/saintfish/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const bom = "\ufeff"

var declaredEncoding = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<(?:\?xml|meta)\s[^>]*(?:encoding|charset)\s*=\s*["']?([\w-]+)`)
})

// detectEncoding names the encoding of a file that starts with head. The decoder is nil when it is not text.
func detectEncoding(head []byte) (string, transform.Transformer) {
	var zeros [2]int
	controls, sample := 0, head[:min(len(head), 4096)]
	for i, b := range sample {
		if b == 0 {
			zeros[i%2]++
		}
		if b < '\t' || b > '\r' && b < 0x1a {
			controls++
		}
	}
	starts := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	var name string
	var found encoding.Encoding
	switch quarter := len(sample) / 4; {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		name, found = "UTF-32", utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), starts("\xfe\xff"), zeros[1] > quarter && zeros[0] < zeros[1]/4:
		name, found = "UTF-16", utf16.UTF16(utf16.LittleEndian, utf16.UseBOM)
	case zeros[0] > quarter && zeros[1] < zeros[0]/4:
		name, found = "UTF-16", utf16.UTF16(utf16.BigEndian, utf16.UseBOM)
	case controls > 4+len(sample)/25:
		return "", nil
	case mostlyUTF8(head):
		return "UTF-8", plain{}
	default:
		name, found = legacyEncoding(head)
	}
	return name, transform.Chain(found.NewDecoder(), plain{})
}

func mostlyUTF8(head []byte) bool {
	if utf8.Valid(head) {
		return true
	}
	good, bad := 0, 0
	for len(head) > 0 && (len(head) >= utf8.UTFMax || utf8.FullRune(head) || head[0] < 0xe0) {
		r, size := utf8.DecodeRune(head)
		if head = head[size:]; size > 1 {
			good++
		} else if r == utf8.RuneError {
			bad++
		}
	}
	return good >= bad
}

// legacyEncoding believes a declaration; else other scripts are told by their statistics, and Latin code pages by how their words look.
func legacyEncoding(head []byte) (string, encoding.Encoding) {
	if declared := declaredEncoding().FindSubmatch(head[:min(len(head), 2048)]); declared != nil {
		if found, err := htmlindex.Get(string(declared[1])); err == nil && !bytes.HasPrefix(bytes.ToLower(declared[1]), []byte("utf")) {
			return string(declared[1]), found
		}
	}
	var script []byte
	high, paired := 0, 0
	for i, b := range head {
		after := i > 0 && head[i-1] >= utf8.RuneSelf
		if b >= utf8.RuneSelf {
			if high++; after {
				paired++
			}
		}
		if b >= utf8.RuneSelf || after {
			script = append(script, b)
		}
	}
	if high > 8 && 2*paired > high {
		if best, err := chardet.NewTextDetector().DetectBest(script); err == nil {
			if found, err := htmlindex.Get(strings.Replace(best.Charset, "GB-", "GB", 1)); err == nil {
				return best.Charset, found
			}
		}
	}
	best := charmap.Windows1252
	for _, page := range []*charmap.Charmap{charmap.Macintosh, charmap.CodePage850, charmap.Windows1250} {
		if oddities(head, page) < oddities(head, best) {
			best = page
		}
	}
	return best.String(), best
}

// oddities counts the characters that would be out of place in a text in that code page.
func oddities(head []byte, page *charmap.Charmap) (odd int) {
	const usual = "àáâãäåæçèéêëíîïñóôõöøùúûüßœąćčďęěłńňőřśšťůűýźżž"
	letter := func(i int, is func(rune) bool) bool { return i >= 0 && i < len(head) && is(page.DecodeByte(head[i])) }
	for i, b := range head {
		if b < utf8.RuneSelf {
			continue
		}
		switch r := page.DecodeByte(b); {
		case strings.ContainsRune(usual, unicode.ToLower(r)):
			if unicode.IsUpper(r) && letter(i-1, unicode.IsLower) {
				odd++
			}
		case strings.ContainsRune("’–—\u00a0", r):
		case !strings.ContainsRune("€£¥‘“”„«»•·…°ºª®©™¿¡§×½", r), letter(i-1, unicode.IsLetter) && letter(i+1, unicode.IsLetter):
			odd++
		}
	}
	return odd
}

// plain passes UTF-8 on with \n for every line end. A byte that is not UTF-8 is read as Windows-1252,
// which serves files whose first accent comes late, and files pasted together.
type plain struct{ transform.NopResetter }

func (plain) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	if len(src) <= len(dst) && bytes.IndexByte(src, '\r') < 0 && utf8.Valid(src) {
		return copy(dst, src), len(src), nil
	}
	for read < len(src) {
		if written+utf8.UTFMax > len(dst) {
			return written, read, transform.ErrShortDst
		}
		rest := src[read:]
		if b := rest[0]; b < utf8.RuneSelf && b != '\r' {
			dst[written] = b
			written, read = written+1, read+1
			continue
		}
		if !atEOF && len(rest) < utf8.UTFMax {
			return written, read, transform.ErrShortSrc
		}
		r, size := utf8.DecodeRune(rest)
		switch {
		case bytes.HasPrefix(rest, []byte("\r\r\n")): // Python's csv module on Windows
			r, size = '\n', 3
		case bytes.HasPrefix(rest, []byte("\r\n")):
			r, size = '\n', 2
		case r == '\r':
			r = '\n'
		case r == utf8.RuneError && size == 1:
			r = charmap.Windows1252.DecodeByte(rest[0])
		}
		written, read = written+utf8.EncodeRune(dst[written:], r), read+size
	}
	return written, read, nil
}
