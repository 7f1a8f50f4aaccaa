package screen

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"jobsift/internal/resume"
	"jobsift/internal/words"
)

// term stands for a word's stem.
type term uint32

// stemLetters is where a word is cut. A fixed cut needs no grammar, so it serves any language that inflects at the end.
const stemLetters = 6

// endings go before the cut, so that short words lose their plural and their gender too.
var endings = []string{"innen", "ing", "es", "as", "os", "ed", "in", "s", "a", "e", "o", "y", "i", "а", "я", "ы", "и", "е", "у"}

func stem(word string) string {
	for _, ending := range endings {
		if short, ok := strings.CutSuffix(word, ending); ok && utf8.RuneCountInString(short) >= 4 {
			word = short
			break
		}
	}
	letters := 0
	for at := range word {
		if letters++; letters > stemLetters {
			return word[:at]
		}
	}
	return word
}

func termOf(text string) term { return term(xxhash.Sum64String(text)) }

// unspaced reports whether a letter is of a script that has no spaces between its words.
func unspaced(r rune) bool {
	return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Hangul)
}

// termsOf gives the terms of some folded words, in order. Numbers are left out: they would tell a person's age.
func termsOf(split []string) []term {
	terms := make([]term, 0, len(split))
	for _, word := range split {
		switch {
		case strings.ContainsFunc(word, unspaced):
			terms = appendPairs(terms, word)
		case word[0] > '9' && !resume.IsSmall(word):
			terms = append(terms, termOf(stem(word)))
		}
	}
	return terms
}

// appendPairs reads unspaced text as overlapping pairs of characters, and the words of other scripts in it as words.
func appendPairs(terms []term, text string) []term {
	terms = append(terms, termsOf(strings.FieldsFunc(text, unspaced))...)
	for _, run := range strings.FieldsFunc(text, func(r rune) bool { return !unspaced(r) }) {
		letters := []rune(run)
		for i := range max(len(letters)-1, 1) {
			terms = append(terms, termOf(string(letters[i:min(i+2, len(letters))])))
		}
	}
	return terms
}

func distinct(terms []term) []term { return slices.Compact(slices.Sorted(slices.Values(terms))) }

func textTerms(text string) []term { return termsOf(words.Split(text)) }

// fingerprintOf is equal for texts that differ only in spacing.
func fingerprintOf(text string) term { return termOf(strings.Join(strings.Fields(text), " ")) }
