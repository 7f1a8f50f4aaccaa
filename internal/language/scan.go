package language

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/words"
)

// longestSentence bounds the work on text without punctuation.
const longestSentence = 120

// ignore is the value of the phrases that hide others of their kind.
const ignore = "ignore"

// Memory holds what Scan gives. Using one again spares its allocation, and ends the life of the sentences in it.
type Memory struct {
	sentences []Sentence
	tokens    []Token
	hits      []Hit
}

// Scan splits plain text into sentences and finds the book's phrases in each. The memory may be nil.
func (b *Book) Scan(text string, m *Memory) []Sentence {
	if m == nil {
		m = new(Memory)
	}
	*m = Memory{m.sentences[:0], slices.Grow(m.tokens[:0], 1+len(text)/5), m.hits[:0]}
	first := 0
	opensLine := true
	finish := func() {
		if first < len(m.tokens) {
			s := Sentence{Tokens: slices.Clip(m.tokens[first:]), OpensLine: opensLine, text: text}
			known := len(m.hits)
			m.hits = b.find(&s, m.hits)
			s.Hits = slices.Clip(m.hits[known:])
			m.sentences = append(m.sentences, s)
			first = len(m.tokens)
		}
	}
	var last words.Token
	for token := nextToken(text, 0); token.Start < token.End; token = nextToken(text, token.End) {
		full := len(m.tokens)-first >= longestSentence
		if gap := text[last.End:token.Start]; last.End > 0 && (gap != " " || full) {
			newLine := strings.IndexByte(gap, '\n') >= 0
			if newLine || full || b.endsSentence(text, last, token) {
				finish()
				opensLine = newLine
			}
		}
		m.tokens = append(m.tokens, b.token(text, token))
		last = token
	}
	finish()
	return m.sentences
}

// endsSentence reports whether a sentence ends between two tokens.
func (b *Book) endsSentence(text string, before, after words.Token) bool {
	gap := text[before.End:after.Start]
	if len(gap) < 2 {
		return gap == "." && isSeam(text, before, after)
	}
	if strings.ContainsAny(gap, ";•!?。；") {
		return true
	}
	next, _ := utf8.DecodeRuneInString(text[after.Start:])
	// The k of "80k." is no initial.
	letter := text[before.Start] | 0x20
	initial := before.End-before.Start == 1 && 'a' <= letter && letter <= 'z' && letter != 'k'
	return strings.Contains(gap, ". ") && !unicode.IsLower(next) && !initial && !b.abbreviations[before.Hash]
}

// isSeam reports whether a dot with no space parts two sentences, as in a text that lost its line breaks:
// "full time.Required" and "Leeds.5+ years", but not "ASP.NET" or "Rs.500".
func isSeam(text string, before, after words.Token) bool {
	const shortestWord = 4
	if isDigit(text, after.Start) {
		return strings.HasPrefix(text[after.End:], "+") && !isDigit(text, before.Start)
	}
	first, _ := utf8.DecodeRuneInString(text[after.Start:])
	// No name with a dot in it starts with so long a word.
	isLong := before.End-before.Start >= 2*shortestWord
	return unicode.IsUpper(first) && before.End-before.Start >= shortestWord && (after.End-after.Start >= shortestWord || isLong && strings.HasPrefix(text[after.End:], " "))
}

// find appends the hits of a sentence.
func (b *Book) find(s *Sentence, hits []Hit) []Hit {
	first := len(hits)
	// Mark 0 stands for no need.
	present := marks{1}
	for i := range s.Tokens {
		for _, form := range &s.Tokens[i].forms {
			if form == 0 {
				break
			}
			present.add(&b.index[form].begins)
		}
	}
	for at := range s.Tokens {
		for _, form := range &s.Tokens[at].forms {
			if form == 0 {
				break
			}
			hits = s.try(b.index[form].openings, at, &present, hits)
		}
	}
	if !slices.ContainsFunc(hits[first:], func(h Hit) bool { return h.Value == ignore }) {
		return hits
	}
	all := slices.Clone(hits[first:])
	kept := slices.DeleteFunc(hits[first:], func(h Hit) bool {
		return slices.ContainsFunc(all, func(o Hit) bool { return o.Value == ignore && o.Kind == h.Kind && o.From < h.To && h.From < o.To })
	})
	return hits[:first+len(kept)]
}

// try appends the patterns that match from a token on. One label gives one hit there: its longest.
func (s *Sentence) try(openings []opening, at int, present *marks, hits []Hit) []Hit {
	var last *pattern
	for i := range openings {
		o := &openings[i]
		if !present.has(o.needs[0]) || !present.has(o.needs[1]) || at > 0 && o.pattern.start || !s.spells(o.spelling, at) {
			continue
		}
		end, ok := s.match(o.pattern, int(o.next), at+len(o.spelling.words))
		switch {
		case !ok:
		case last != nil && o.pattern.kind == last.kind && o.pattern.value == last.value:
			hits[len(hits)-1].To = max(hits[len(hits)-1].To, end)
		default:
			last = o.pattern
			hits = append(hits, Hit{Kind: last.kind, Value: last.value, Language: last.language, From: at, To: end})
		}
	}
	return hits
}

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
	if at < len(s.Tokens) && s.Tokens[at].forms[0] != 0 {
		t := &s.Tokens[at]
		for i := range next.spellings {
			spelt := &next.spellings[i]
			if spelt.first != t.forms[0] && (t.forms[1] == 0 || !t.is(spelt.first)) || !s.spells(spelt, at) {
				continue
			}
			if longer, found := s.match(p, n+1, at+len(spelt.words)); found {
				end = max(end, longer)
				ok = true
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
		if !s.Tokens[at+i].is(w) {
			return false
		}
	}
	if !spelt.initial {
		return true
	}
	lower := strings.IndexFunc(s.Text(at, at+len(spelt.words)), unicode.IsLower)
	return lower < 0 || lower > 0 && !spelt.capitals
}
