package sanitize

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"jobsift/internal/job"
)

// Printable drops the characters that could steer a terminal or hide text, and escape sequences whole. Line breaks and tabs stay.
func Printable(text string) string {
	var last rune
	return strings.Map(func(r rune) rune {
		drop := r != '\n' && r != '\t' && invisible(r) && !joins(last, r)
		last = r
		if drop {
			return -1
		}
		return r
	}, withoutEscapes(text))
}

func invisible(r rune) bool {
	if r < 0xad {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// joins reports whether r is a joiner that the spelling of an Arabic or Indic word needs.
func joins(last, r rune) bool {
	return (r == 0x200c || r == 0x200d) && last >= 0x620 && last < 0xe00
}

// characters leaves visible characters in their usual form, spaces and line breaks.
func (p *pass) characters(text string) string {
	var out []byte
	var last rune
	var foreign, combining bool
	concealed := strings.Contains(text, "\x1b")
	text = withoutEscapes(text)
	kept := 0
	for i := 0; i < len(text); {
		if c := text[i]; c >= ' ' && c < 0x7f || c == '\n' {
			last = 0
			i++
			continue
		}
		r, width := utf8.DecodeRuneInString(text[i:])
		with, changed := usual(r)
		switch {
		case r == 0x202d || r == 0x202e || r >= 0xe0000 && r < 0xe01f0:
			concealed = true
		case r == 0x1f3f4:
			// The flags of England, Scotland and Wales are spelled with up to seven tag characters.
			for n := 0; n < 7 && strings.HasPrefix(text[i+width:], "\xf3\xa0\x81"); n++ {
				width = min(width+4, len(text)-i)
			}
			with = "\U0001f3f4"
			changed = true
		case joins(last, r):
			changed = false
		}
		foreign = foreign || r >= 0x370 && r < 0x530
		combining = combining || r >= 0x300 && r < 0x370
		if changed {
			if out == nil {
				out = make([]byte, 0, len(text))
			}
			out = append(append(out, text[kept:i]...), with...)
			kept = i + width
		}
		last = r
		i += width
	}
	if out != nil {
		text = string(append(out, text[kept:]...))
	}
	if concealed {
		p.note(job.FindingHiddenText)
	}
	if combining {
		text = norm.NFC.String(text)
	}
	if foreign {
		text = unmask(text)
	}
	return text
}

// usual gives what replaces a character that is not plain ASCII, if anything does.
func usual(r rune) (with string, changed bool) {
	switch {
	case r >= 0xae && r < 0x34f || r >= 0x2010 && r < 0x2028 && r != 0x2011:
		return "", false
	case r == '\r' || r == '\f' || r == '\v' || r == 0x85 || r == 0x2028 || r == 0x2029:
		return "\n", true
	case unicode.IsSpace(r) || r == 0x2800:
		return " ", true
	case r == 0x2011:
		return "-", true
	case r >= 0xf000 && r <= 0xf0ff:
		// Word processors keep their bullets in this private range.
		return "•", true
	case r == utf8.RuneError || invisible(r) || unicode.Is(unicode.Co, r):
		return "", true
	case r >= 0xfb00 && r <= 0xfb06 || r >= 0x1d400 && r <= 0x1d7ff || r >= 0x24b6 && r <= 0x24e9,
		r >= 0xff10 && r <= 0xff5a && (unicode.IsLetter(r) || unicode.IsDigit(r)):
		// Ligatures, and bold, circled and full-width letters.
		return norm.NFKC.String(string(r)), true
	}
	return "", false
}

// withoutEscapes drops terminal escape sequences whole. One that is never closed ends with its line.
func withoutEscapes(text string) string {
	if !strings.Contains(text, "\x1b") {
		return text
	}
	lines := strings.Split(strings.ToValidUTF8(text, ""), "\n")
	for i, line := range lines {
		lines[i] = ansi.Strip(line)
	}
	return strings.Join(lines, "\n")
}

// Each of the Cyrillic and Greek lookalikes passes for the Latin letter at the same place.
const (
	lookalikes = "аеорсухіјѕԁһАВЕКМНОРСТХІЈЅοινρΑΒΕΖΗΙΚΜΝΟΡΤΥΧ"
	latin      = "aeopcyxijsdhABEKMHOPCTXIJSoivpABEZHIKMNOPTYX"
)

// unmask spells in Latin letters the words that mix them with lookalikes only.
func unmask(text string) string {
	asLatin := func(r rune) rune {
		if at := strings.IndexRune(lookalikes, r); at >= 0 {
			return rune(latin[at/2])
		}
		return r
	}
	isASCII := func(r rune) bool { return r < utf8.RuneSelf }
	var b strings.Builder
	for text != "" {
		end := strings.IndexFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
		if end < 0 {
			end = len(text)
		} else if end == 0 {
			_, end = utf8.DecodeRuneInString(text)
		}
		word := text[:end]
		if strings.ContainsFunc(word, isASCII) {
			if plain := strings.Map(asLatin, word); utf8.RuneCountInString(plain) == len(plain) {
				word = plain
			}
		}
		b.WriteString(word)
		text = text[end:]
	}
	return b.String()
}

// decodedOnce undoes UTF-8 that an export read as Windows-1252 and encoded again: "MÃ¼nchen".
// Text with accents is valid UTF-8 in Windows-1252 only if that happened to it.
func decodedOnce(text string) string {
	if !strings.Contains(text, "Ã") && !strings.Contains(text, "â€") {
		return text
	}
	if original, err := charmap.Windows1252.NewEncoder().String(text); err == nil && utf8.ValidString(original) {
		return original
	}
	return text
}

// unescape resolves entities. Unlike a browser it wants their semicolon, so that "R&D" and "a&copy=1" stay.
func unescape(text string) string {
	const longest = 10
	var b strings.Builder
	kept := 0
	for i := 0; ; i++ {
		at := strings.IndexByte(text[i:], '&')
		if at < 0 {
			break
		}
		i += at
		end := strings.IndexAny(text[i+1:min(len(text), i+1+longest)], "; &")
		if end <= 0 || text[i+1+end] != ';' {
			continue
		}
		entity := text[i : i+end+2]
		if plain := html.UnescapeString(entity); utf8.RuneCountInString(plain) == 1 {
			b.WriteString(text[kept:i])
			b.WriteString(plain)
			kept = i + len(entity)
		}
	}
	if kept == 0 {
		return text
	}
	return b.String() + text[kept:]
}
