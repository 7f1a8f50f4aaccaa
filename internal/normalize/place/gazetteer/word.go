package gazetteer

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/words"
)

// Word is one word of a name or a location.
type Word struct {
	// Key is the word folded, with abbreviations such as St. spelt out.
	Key string
	// Raw is the word as written, without dots; Gap is what stands between it and the word before, without spaces.
	Raw, Gap string
}

var spelt = map[string]string{"st": "saint", "sankt": "saint", "ste": "sainte", "mt": "mount", "ft": "fort"}

// Words splits text. Dotted initials, as in U.S. and D.C., are one word.
func Words(text string) []Word {
	var found []Word
	for {
		start := strings.IndexFunc(text, inWord)
		if start < 0 {
			return found
		}
		word := Word{Gap: strings.ReplaceAll(text[:start], " ", "")}
		word.Raw, text = cutWord(text[start:])
		for initial := len(word.Raw) == 1; initial && strings.HasPrefix(text, "."); {
			next, rest := cutWord(text[1:])
			if initial = len(next) == 1; initial {
				word.Raw, text = word.Raw+next, rest
			} else {
				text = text[1:]
			}
		}
		word.Key = words.Fold(word.Raw)
		if long, ok := spelt[word.Key]; ok && word.Raw != "MT" {
			word.Key, text = long, strings.TrimPrefix(text, ".")
		}
		found = append(found, word)
	}
}

// Key is the same for spellings of a name that differ in case, accents, punctuation and abbreviations.
func Key(name string) string {
	var keys []string
	for _, word := range Words(name) {
		keys = append(keys, word.Key)
	}
	return strings.Join(keys, " ")
}

func cutWord(text string) (word, rest string) {
	for i, r := range text {
		if !inWord(r) {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}
