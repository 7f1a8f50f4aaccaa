// Package phrase finds the phrases of a book of patterns in a text, in one pass over its words.
//
// A book is a set of files. In a file, "[kind]" or "[kind value]" opens a section, "@name = a|b" names a choice,
// a line that starts with "//" is a comment, and every other line is a pattern. A pattern's parts are:
//
//	word    that word, in any case and with or without accents; one written Thus or THUS matches only so
//	a-b     several words: hyphens, apostrophes, dots and underscores all part them
//	a|b|@c  any one of these
//	a?      optional
//	#       a number, in figures or as a word of a [number N] section
//	.. ...  up to 3, or up to 9, other words
//	^ $$    the start and the end of the sentence
//
// A phrase that overlaps one of a section [kind ignore] of its kind is not reported.
package phrase

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"jobsift/internal/words"
)

// word is a number for a word that some pattern holds. Other words are 0.
type word uint16

const anyNumber word = 1

// spelling is one way to write a part of a pattern.
type spelling struct {
	words []word
	// first repeats words[0], which most comparisons stop at.
	first word
	// capitals asks for no letter in lower case, and initial for a first letter that is not.
	capitals, initial bool
}

type part struct {
	spellings []spelling
	optional  bool
	gap       int
	// mark is the part's bit in a marks; 0 until a pattern needs the part after its first.
	mark uint16
}

// marks is a set of parts. Parts may share a bit, which only costs a match that fails.
type marks [8]uint64

func (m *marks) has(mark uint16) bool { return m[mark>>6&7]&(1<<(mark&63)) != 0 }

func (m *marks) add(other *marks) {
	for i := range m {
		m[i] |= other[i]
	}
}

type pattern struct {
	kind, value string
	parts       []*part
	start, end  bool
}

// opening is one way for a pattern to start: a spelling of the part before next.
type opening struct {
	// needs marks two later parts, which a sentence must have a word of before the pattern is tried.
	needs    [2]uint16
	next     int32
	spelling *spelling
	pattern  *pattern
}

// entry is what the book knows of a word.
type entry struct {
	// begins marks the parts that the word can start.
	begins   marks
	openings []opening
	// number is the value of a number that is spelt out.
	number float64
}

// Book is a set of compiled patterns. It is safe for concurrent use.
type Book struct {
	words   map[string]word
	entries []entry
	choices map[string]string
	parts   map[string]*part
	marked  uint16
}

// Compile reads the files of a book that match glob, in the order of their names.
func Compile(files fs.FS, glob string) (*Book, error) {
	const usual = 4096
	b := &Book{
		words: make(map[string]word, usual), entries: make([]entry, anyNumber+1, usual),
		choices: map[string]string{}, parts: map[string]*part{},
	}
	names, err := fs.Glob(files, glob)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		var section pattern
		for n, line := range strings.Split(string(text), "\n") {
			if err := b.read(strings.TrimSpace(line), &section); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", name, n+1, err)
			}
		}
	}
	return b, nil
}

func (b *Book) read(line string, section *pattern) error {
	name, choice, names := strings.Cut(line, " = ")
	switch {
	case line == "" || strings.HasPrefix(line, "//"):
	case line[0] == '[':
		section.kind, section.value, _ = strings.Cut(strings.Trim(line, "[]"), " ")
	case names:
		b.choices[name] = choice
	case section.kind == "":
		return fmt.Errorf("%q stands before any [section]", line)
	case section.kind == "number":
		value, err := strconv.ParseFloat(section.value, 64)
		for text := range strings.SplitSeq(line, "|") {
			number := b.intern(words.Fold(text))
			b.entries[number].number = value
		}
		return err
	default:
		return b.add(line, *section)
	}
	return nil
}

func (b *Book) add(line string, p pattern) error {
	line, p.start = strings.CutPrefix(line, "^")
	line, p.end = strings.CutSuffix(line, "$$")
	for field := range strings.FieldsSeq(line) {
		next, err := b.part(field)
		if err != nil {
			return err
		}
		p.parts = append(p.parts, next)
	}
	first := slices.IndexFunc(p.parts, func(p *part) bool { return !p.optional })
	if first < 0 || p.parts[first].gap > 0 {
		return fmt.Errorf("%q does not start with a word", line)
	}
	var needs [2]uint16
	for _, later := range p.parts[first+1:] {
		if !later.optional && later.gap == 0 {
			needs = [2]uint16{cmp.Or(needs[0], b.mark(later)), b.mark(later)}
		}
	}
	for n, start := range p.parts[:first+1] {
		for i := range start.spellings {
			e := &b.entries[start.spellings[i].words[0]]
			e.openings = append(e.openings, opening{needs: needs, next: int32(n + 1), spelling: &start.spellings[i], pattern: &p})
		}
	}
	return nil
}

func (b *Book) mark(p *part) uint16 {
	if p.mark == 0 {
		b.marked++
		p.mark = b.marked
		for _, s := range p.spellings {
			b.entries[s.words[0]].begins[p.mark>>6&7] |= 1 << (p.mark & 63)
		}
	}
	return p.mark
}

func (b *Book) part(field string) (*part, error) {
	if known := b.parts[field]; known != nil {
		return known, nil
	}
	p := &part{gap: map[string]int{"..": 3, "...": 9}[field]}
	b.parts[field] = p
	if p.gap > 0 {
		return p, nil
	}
	field, p.optional = strings.CutSuffix(field, "?")
	return p, b.spell(field, p)
}

func (b *Book) spell(choice string, p *part) error {
	for text := range strings.SplitSeq(choice, "|") {
		if named, ok := b.choices[text]; ok {
			if err := b.spell(named, p); err != nil {
				return err
			}
			continue
		}
		s := spelling{initial: strings.ContainsFunc(text, unicode.IsUpper)}
		s.capitals = s.initial && !strings.ContainsFunc(text, unicode.IsLower)
		for at := 0; ; {
			start, end := nextToken(text, at)
			if start == end {
				break
			}
			s.words, at = append(s.words, b.intern(words.Fold(text[start:end]))), end
		}
		if text == "#" {
			s.words = []word{anyNumber}
		}
		if len(s.words) == 0 || text[0] == '@' {
			return fmt.Errorf("%q is no word and no named choice", text)
		}
		s.first = s.words[0]
		p.spellings = append(p.spellings, s)
	}
	return nil
}

func (b *Book) intern(key string) word {
	w := b.words[key]
	if w == 0 {
		w = word(len(b.entries))
		b.words[key], b.entries = w, append(b.entries, entry{})
	}
	return w
}
