// Package words folds and splits text the one way that indexes, vocabularies and queries share.
package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// undecomposed spells the Latin letters that Unicode does not split into a base and a mark.
var undecomposed = map[rune]string{
	'ß': "ss", 'ø': "o", 'ł': "l", 'đ': "d", 'æ': "ae", 'œ': "oe", 'ı': "i", 'þ': "th", 'ð': "d", '’': "'", '‘': "'",
}

// Fold lower-cases text and drops the accents of Latin letters.
func Fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	var b strings.Builder
	b.Grow(len(text))
	latin := false
	for _, r := range norm.NFKD.String(text) {
		if unicode.Is(unicode.Mn, r) {
			if !latin {
				b.WriteRune(r)
			}
			continue
		}
		r = unicode.ToLower(r)
		latin = r < 0x250
		if plain, ok := undecomposed[r]; ok {
			b.WriteString(plain)
		} else {
			b.WriteRune(r)
		}
	}
	return norm.NFC.String(b.String())
}

// Split gives the folded words of text. A + or # that ends a word stays with it, as in c++ and c#.
// Tokens with nothing between them are one word, as they are for SQLite's full-text search.
func Split(text string) []string {
	text = Fold(text)
	var found []string
	for token := Next(text, 0); token.Start < token.End; {
		start, end := token.Start, token.End
		for token = Next(text, end); token.Start == end && token.End > end; token = Next(text, end) {
			end = token.End
		}
		signed := len(text) - len(strings.TrimLeft(text[end:], "+#"))
		// One sign joins two words, as in Python+Django. Two end a word, as in C++17.
		joins := signed == token.Start && token.Start < token.End && !strings.HasSuffix(text[end:signed], "++")
		if !joins {
			end = signed
		}
		found = append(found, text[start:end])
	}
	return found
}

// Key is the same for texts that differ only in case, accents, spacing and punctuation.
func Key(text string) string { return strings.Join(Split(text), " ") }

// HasPhrase reports whether phrase occurs in text as whole words, in order. Both come from Split.
func HasPhrase(text, phrase []string) bool {
	for i := 0; len(phrase) > 0 && i+len(phrase) <= len(text); i++ {
		if slices.Equal(text[i:i+len(phrase)], phrase) {
			return true
		}
	}
	return false
}

// Clip cuts text to at most limit bytes, on a character boundary, and marks the cut with an ellipsis.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	const ellipsis = "…"
	end := max(limit-len(ellipsis), 0)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return strings.TrimRight(text[:end], " ") + ellipsis
}
