// Package phrasebook reads the data files that sort words and phrases into kinds, one "kind: phrase, phrase" a line.
package phrasebook

import (
	"slices"
	"strings"
	"sync"

	"jobsift/internal/words"
)

// Book holds phrases by words.Key, so that case, accents and punctuation do not count.
type Book struct {
	kinds   map[string][]string
	longest int
}

// Lazy gives a function that parses a data file at first use. Lines that open with # are comments.
func Lazy(file string) func() *Book {
	return sync.OnceValue(func() *Book {
		b := &Book{kinds: map[string][]string{}}
		for line := range strings.Lines(file) {
			kind, phrases, ok := strings.Cut(line, ":")
			if !ok || strings.HasPrefix(line, "#") {
				continue
			}
			for phrase := range strings.SplitSeq(phrases, ",") {
				split := words.Split(phrase)
				if key := strings.Join(split, " "); key != "" && !slices.Contains(b.kinds[key], kind) {
					b.kinds[key], b.longest = append(b.kinds[key], kind), max(b.longest, len(split))
				}
			}
		}
		return b
	})
}

// Kinds gives the kinds of the phrase with that key, in the file's order.
func (b *Book) Kinds(key string) []string { return b.kinds[key] }

// Kind gives the first kind of the phrase with that key; "" when it is not in the book.
func (b *Book) Kind(key string) string {
	if kinds := b.kinds[key]; len(kinds) > 0 {
		return kinds[0]
	}
	return ""
}

// Is reports whether the phrase with that key is of a kind.
func (b *Book) Is(kind, key string) bool { return slices.Contains(b.kinds[key], kind) }

// Found is a phrase that stands at the words From up to To.
type Found struct {
	Kinds    []string
	From, To int
}

// Find gives the phrases in text, which comes from words.Split. Of those that overlap, the earliest and longest stands.
func (b *Book) Find(text []string) []Found {
	var found []Found
	for from := 0; from < len(text); from++ {
		for to := min(from+b.longest, len(text)); to > from; to-- {
			if kinds := b.kinds[strings.Join(text[from:to], " ")]; kinds != nil {
				found, from = append(found, Found{kinds, from, to}), to-1
				break
			}
		}
	}
	return found
}

// Has reports whether text, which comes from words.Split, holds a phrase of a kind.
func (b *Book) Has(kind string, text []string) bool {
	return slices.ContainsFunc(b.Find(text), func(f Found) bool { return slices.Contains(f.Kinds, kind) })
}
