package language

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/words"
)

// part is what stands between two spaces of a pattern.
type part struct {
	spellings []spelling
	optional  bool
	gap       int
	// mark is the part's bit in a marks; 0 until a pattern needs the part after its first.
	mark uint16
}

// spelling is one way to write a part.
type spelling struct {
	words []word
	// first repeats words[0], which most comparisons stop at.
	first word
	// capitals asks for no letter in lower case, and initial for a first letter that is not.
	capitals, initial bool
}

// partial is a stem, or the start or end of a word. Only a stem has a language.
type partial struct {
	language Code
	kind     partialKind
	text     string
}

type partialKind uint8

const (
	stem partialKind = iota
	prefix
	suffix
)

// shortestPartial is the fewest bytes of a word that is matched in part.
const shortestPartial = 3

// partParser reads the parts of one language's patterns.
type partParser struct {
	book     *Book
	language Code
	choices  map[string]string
	parts    map[string]*part
}

// part gives nil for punctuation that is no token, such as the slash of "and / or".
func (p *partParser) part(field string) (*part, error) {
	if known := p.parts[field]; known != nil {
		return known, nil
	}
	if field == "/" || field == "-" {
		return nil, nil
	}
	parsed := &part{}
	p.parts[field] = parsed
	switch field {
	case "..":
		parsed.gap = 3
	case "...":
		parsed.gap = 9
	default:
		field, parsed.optional = strings.CutSuffix(field, "?")
		return parsed, p.spell(field, parsed, 0)
	}
	return parsed, nil
}

func (p *partParser) spell(choice string, parsed *part, depth int) error {
	const deepest = 8
	for text := range strings.SplitSeq(choice, "|") {
		if named, ok := p.choices[text]; ok && depth < deepest {
			if err := p.spell(named, parsed, depth+1); err != nil {
				return err
			}
			continue
		}
		s := spelling{words: p.words(text), initial: strings.ContainsFunc(text, unicode.IsUpper)}
		if len(s.words) == 0 || text[0] == '@' {
			return fmt.Errorf("%q is no word and no named choice", text)
		}
		s.capitals = s.initial && !strings.ContainsFunc(text, unicode.IsLower)
		s.first = s.words[0]
		parsed.spellings = append(parsed.spellings, s)
	}
	return nil
}

func (p *partParser) words(text string) (all []word) {
	if text == "#" {
		return []word{anyNumber}
	}
	b := p.book
	for token := nextToken(text, 0); token.Start < token.End; token = nextToken(text, token.End) {
		raw := text[token.Start:token.End]
		key := partial{text: words.Fold(raw)}
		switch {
		case strings.HasPrefix(text[token.End:], "~"):
			key = partial{p.language, stem, Stem(p.language, raw)}
			b.stemmed = with(b.stemmed, p.language)
		case strings.HasPrefix(text[token.End:], "*"):
			key.kind = prefix
			b.prefixLengths = with(b.prefixLengths, len(key.text))
		case strings.HasSuffix(text[:token.Start], "*"):
			key.kind = suffix
			b.suffixLengths = with(b.suffixLengths, len(key.text))
		default:
			all = append(all, b.intern(token.Hash))
			continue
		}
		if b.partial[key] == 0 {
			b.partial[key] = b.newWord()
			b.notePartial(key)
		}
		all = append(all, b.partial[key])
	}
	return all
}

// startOf is a number for the first three letters of a word in any case; ok is false unless they are plain ones.
func startOf(word string) (start int, ok bool) {
	if len(word) < shortestPartial || word[0]|word[1]|word[2] >= utf8.RuneSelf {
		return 0, false
	}
	return (int(word[0]&31)*961 + int(word[1]&31)*31 + int(word[2]&31)) % (1 << 12), true
}

func (b *Book) notePartial(key partial) {
	switch start, ok := startOf(key.text); {
	case key.kind == suffix:
		b.suffixEnds[key.text[len(key.text)-1]&31] = true
	case ok:
		b.partialStarts[start] = true
	default:
		for i := range b.partialStarts {
			b.partialStarts[i] = true
		}
	}
}

func with[T comparable](set []T, item T) []T {
	if slices.Contains(set, item) {
		return set
	}
	return append(set, item)
}
