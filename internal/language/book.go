package language

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"strconv"
	"strings"
)

// Book is a topic's phrases, compiled so that one pass over a text finds them all. It is safe for concurrent use.
type Book struct {
	// words is keyed by words.Token.Hash.
	words map[uint64]word
	index []wordIndex
	// partial holds the stems, starts and ends of words that patterns ask for; the next three say which to try on a token.
	partial                      map[partial]word
	stemmed                      []Code
	prefixLengths, suffixLengths []int
	// partialStarts has the start of every stem and prefix, and suffixEnds the last letter of every suffix:
	// they spare most tokens the search.
	partialStarts [1 << 12]bool
	suffixEnds    [32]bool
	abbreviations map[uint64]bool
	marked        uint16
}

// word is a number for a word that some pattern holds. Other words are 0.
type word uint32

const anyNumber word = 1

// wordIndex is what the book knows of a word.
type wordIndex struct {
	// begins marks the parts that the word can start.
	begins   marks
	openings []opening
	// number is the value of a number that is spelt out.
	number float64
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
	language    Code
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

func compile(files fs.FS, codes []Code, names []string) (*Book, error) {
	b := &Book{
		words: map[uint64]word{}, index: make([]wordIndex, anyNumber+1),
		partial: map[partial]word{}, abbreviations: map[uint64]bool{},
	}
	shared := map[Code]contents{}
	own := map[Code]contents{}
	for _, code := range codes {
		var err error
		if shared[code], err = load(files, code, common); err != nil {
			return nil, err
		}
		if own[code], err = load(files, code, names...); err != nil {
			return nil, err
		}
	}
	for _, code := range codes {
		parser := partParser{book: b, language: code, choices: map[string]string{}, parts: map[string]*part{}}
		for _, c := range []contents{shared[English], own[English], shared[code], own[code]} {
			maps.Copy(parser.choices, c.choices)
		}
		for _, entry := range shared[code].entries {
			if err := b.addCommon(entry); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", entry.File, entry.Line, err)
			}
		}
		for _, entry := range own[code].entries {
			if err := b.add(entry, &parser); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", entry.File, entry.Line, err)
			}
		}
	}
	return b, nil
}

// addCommon takes from common.txt what splitting a text needs: numbers, and words whose dot ends no sentence.
func (b *Book) addCommon(entry Entry) error {
	hash := nextToken(entry.Phrase, 0).Hash
	switch entry.Kind {
	case "abbreviation":
		b.abbreviations[hash] = true
	case "number":
		value, err := strconv.ParseFloat(entry.Value, 64)
		if err != nil {
			return err
		}
		number := b.intern(hash)
		b.index[number].number = value
	}
	return nil
}

func (b *Book) add(entry Entry, parser *partParser) error {
	p := &pattern{kind: entry.Kind, value: entry.Value, language: entry.Language}
	text := entry.Phrase
	text, p.start = strings.CutPrefix(text, "^")
	text, p.end = strings.CutSuffix(text, "$$")
	first := -1
	for field := range strings.FieldsSeq(text) {
		next, err := parser.part(field)
		if err != nil {
			return err
		}
		if next == nil {
			continue
		}
		if first < 0 && !next.optional {
			first = len(p.parts)
		}
		p.parts = append(p.parts, next)
	}
	if first < 0 || p.parts[first].gap > 0 {
		return fmt.Errorf("%q does not start with a word", entry.Phrase)
	}
	var needs [2]uint16
	for _, later := range p.parts[first+1:] {
		if !later.optional && later.gap == 0 {
			needs = [2]uint16{cmp.Or(needs[0], b.mark(later)), b.mark(later)}
		}
	}
	for n, start := range p.parts[:first+1] {
		for i := range start.spellings {
			known := &b.index[start.spellings[i].first]
			known.openings = append(known.openings, opening{needs: needs, next: int32(n + 1), spelling: &start.spellings[i], pattern: p})
		}
	}
	return nil
}

func (b *Book) mark(p *part) uint16 {
	if p.mark == 0 {
		b.marked++
		p.mark = b.marked
		for _, s := range p.spellings {
			b.index[s.first].begins[p.mark>>6&7] |= 1 << (p.mark & 63)
		}
	}
	return p.mark
}

func (b *Book) intern(hash uint64) word {
	if b.words[hash] == 0 {
		b.words[hash] = b.newWord()
	}
	return b.words[hash]
}

func (b *Book) newWord() word {
	b.index = append(b.index, wordIndex{})
	return word(len(b.index) - 1)
}
