package phrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestSentence bounds the work on text without punctuation.
const longestSentence = 120

// abbreviations end in a dot that ends no sentence.
var abbreviations = []string{"min", "mind", "max", "ca", "approx", "aprox", "sr", "jr", "vs", "st", "bzw", "inkl", "zzgl", "incl", "rs", "exp", "yrs"}

// Memory holds what Scan gives. Using one again spares its allocation, and ends the life of the sentences in it.
type Memory struct {
	sentences []Sentence
	tokens    []Token
	hits      []Hit
}

// Scan splits plain text into sentences and finds the book's phrases in each.
func (b *Book) Scan(text string, m *Memory) []Sentence {
	sentences, tokens, hits := m.sentences[:0], slices.Grow(m.tokens[:0], 1+len(text)/5), m.hits[:0]
	first, opensLine := 0, true
	finish := func() {
		if first < len(tokens) {
			s := Sentence{Tokens: tokens[first:len(tokens):len(tokens)], OpensLine: opensLine, text: text}
			known := len(hits)
			hits = b.find(&s, hits)
			s.Hits, first = hits[known:len(hits):len(hits)], len(tokens)
			sentences = append(sentences, s)
		}
	}
	for at := 0; ; {
		start, end := nextToken(text, at)
		if start == end {
			finish()
			*m = Memory{sentences, tokens, hits}
			return sentences
		}
		if gap := text[at:start]; at > 0 && (gap != " " || len(tokens)-first >= longestSentence) {
			newLine := strings.IndexByte(gap, '\n') >= 0
			if newLine || len(tokens)-first >= longestSentence || ends(text[tokens[len(tokens)-1].start:at], gap, text[start:]) {
				finish()
				opensLine = newLine
			}
		}
		tokens, at = append(tokens, b.token(text, start, end)), end
	}
}

// ends reports whether the gap between two tokens ends a sentence.
func ends(before, gap, after string) bool {
	if len(gap) < 2 {
		return false
	}
	if strings.ContainsAny(gap, ";•!?") {
		return true
	}
	next, _ := utf8.DecodeRuneInString(after)
	initial := len(before) == 1 && isLetter(rune(before[0])) && before != "k" && before != "K"
	return strings.Contains(gap, ". ") && !unicode.IsLower(next) && !initial &&
		!slices.ContainsFunc(abbreviations, func(short string) bool { return strings.EqualFold(short, before) })
}

func (b *Book) find(s *Sentence, hits []Hit) []Hit {
	first, ignores := len(hits), false
	// Mark 0 stands for no need.
	present := marks{1}
	for _, t := range s.Tokens {
		if t.word != 0 {
			present.add(&b.entries[t.word].begins)
		}
		if t.Number {
			present.add(&b.entries[anyNumber].begins)
		}
	}
	try := func(openings []opening, at int) {
		var last *pattern
		for i := range openings {
			o := &openings[i]
			if !present.has(o.needs[0]) || !present.has(o.needs[1]) || at > 0 && o.pattern.start || !s.spells(o.spelling, at) {
				continue
			}
			end, ok := s.match(o.pattern, int(o.next), at+len(o.spelling.words))
			if ok && o.pattern == last {
				hits[len(hits)-1].To = max(hits[len(hits)-1].To, end)
			} else if ok {
				last = o.pattern
				hits, ignores = append(hits, Hit{Kind: last.kind, Value: last.value, From: at, To: end}), ignores || last.value == ignore
			}
		}
	}
	for at, t := range s.Tokens {
		if t.word != 0 {
			try(b.entries[t.word].openings, at)
		}
		if t.Number {
			try(b.entries[anyNumber].openings, at)
		}
	}
	if !ignores {
		return hits
	}
	all := slices.Clone(hits[first:])
	kept := slices.DeleteFunc(hits[first:], func(h Hit) bool {
		return slices.ContainsFunc(all, func(o Hit) bool { return o.Value == ignore && o.Kind == h.Kind && o.From < h.To && h.From < o.To })
	})
	return hits[:first+len(kept)]
}

const ignore = "ignore"

// match gives the end of a match of a pattern's parts from n on, starting at a token. Gaps take as little as they can.
func (s *Sentence) match(p *pattern, n, at int) (end int, ok bool) {
	if n == len(p.parts) {
		return at, !p.end || at == len(s.Tokens)
	}
	next := p.parts[n]
	if next.gap > 0 {
		for skip := at; skip <= min(at+next.gap, len(s.Tokens)) && !ok; skip++ {
			end, ok = s.match(p, n+1, skip)
		}
		return end, ok
	}
	if at < len(s.Tokens) {
		t := s.Tokens[at]
		for i := 0; (t.word != 0 || t.Number) && i < len(next.spellings); i++ {
			if spelt := &next.spellings[i]; (spelt.first == t.word || spelt.first == anyNumber) && s.spells(spelt, at) {
				if longer, found := s.match(p, n+1, at+len(spelt.words)); found {
					end, ok = max(end, longer), true
				}
			}
		}
	}
	if !ok && next.optional {
		return s.match(p, n+1, at)
	}
	return end, ok
}

func (s *Sentence) spells(spelt *spelling, at int) bool {
	if at+len(spelt.words) > len(s.Tokens) {
		return false
	}
	for i, w := range spelt.words {
		if t := s.Tokens[at+i]; t.word != w && (w != anyNumber || !t.Number) {
			return false
		}
	}
	if !spelt.initial {
		return true
	}
	lower := strings.IndexFunc(s.Text(at, at+len(spelt.words)), unicode.IsLower)
	return lower < 0 || lower > 0 && !spelt.capitals
}
