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
	"fmt"
	"io/fs"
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
	// capitals asks for no letter in lower case, and initial for a first letter that is not.
	capitals, initial bool
}

type part struct {
	spellings []spelling
	// opens is a filter on the first words of the spellings.
	opens    [4]uint64
	optional bool
	gap      int
}

type pattern struct {
	kind, value string
	parts       []*part
	start, end  bool
}

// Book is a set of compiled patterns. It is safe for concurrent use.
type Book struct {
	words map[string]word
	// numbers gives, by word, the value of a number that is spelt out.
	numbers []float64
	// opening lists, by word, the patterns that can start with it.
	opening [][]*pattern
	choices map[string]string
	parts   map[string]*part
}

// Compile reads the files of a book that match glob, in the order of their names.
func Compile(files fs.FS, glob string) (*Book, error) {
	b := &Book{
		words: map[string]word{}, numbers: make([]float64, anyNumber+1), opening: make([][]*pattern, anyNumber+1),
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
			b.numbers[number] = value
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
	for _, first := range p.parts {
		for _, s := range first.spellings {
			if list := b.opening[s.words[0]]; len(list) == 0 || list[len(list)-1] != &p {
				b.opening[s.words[0]] = append(list, &p)
			}
		}
		if first.gap > 0 {
			break
		}
		if !first.optional {
			return nil
		}
	}
	return fmt.Errorf("%q does not start with a word", line)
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
		p.spellings = append(p.spellings, s)
		p.opens[s.words[0]>>6&3] |= 1 << (s.words[0] & 63)
	}
	return nil
}

func (b *Book) intern(key string) word {
	if b.words[key] == 0 {
		b.words[key] = word(len(b.opening))
		b.opening, b.numbers = append(b.opening, nil), append(b.numbers, 0)
	}
	return b.words[key]
}
