package language

import (
	"iter"
	"strings"
)

// Hit is one phrase found: the tokens From up to To of its sentence, listed under "Kind Value:".
type Hit struct {
	Kind, Value string
	// Language is the folder that the phrase comes from.
	Language Code
	From, To int
}

// Sentence is a sentence, a heading or a list item, with the phrases in it in the order of their starts.
type Sentence struct {
	Tokens    []Token
	Hits      []Hit
	OpensLine bool
	text      string
}

// All gives the hits of a kind.
func (s *Sentence) All(kind string) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		for i := range s.Hits {
			if s.Hits[i].Kind == kind && !yield(s.Hits[i]) {
				return
			}
		}
	}
}

// Has reports whether the sentence has a hit of a kind.
func (s *Sentence) Has(kind string) bool {
	_, ok := s.First(kind, 0, len(s.Tokens))
	return ok
}

// First gives the earliest hit of a kind that starts at a token from up to to; of several there, the longest.
func (s *Sentence) First(kind string, from, to int) (first Hit, ok bool) {
	for h := range s.All(kind) {
		if h.From >= from && h.From < to && (!ok || h.From == first.From && h.To > first.To) {
			first = h
			ok = true
		}
	}
	return first, ok
}

// Last gives the hit of a kind that ends latest with a token from up to to; of several there, the longest.
func (s *Sentence) Last(kind string, from, to int) (last Hit, ok bool) {
	for h := range s.All(kind) {
		if h.To > from && h.To <= to && (!ok || h.To > last.To) {
			last = h
			ok = true
		}
	}
	return last, ok
}

// Within reports whether a hit of a kind starts at a token from up to to.
func (s *Sentence) Within(kind string, from, to int) bool {
	_, ok := s.First(kind, from, to)
	return ok
}

// Text is the tokens from up to to as they are written; "" if there are none.
func (s *Sentence) Text(from, to int) string {
	from = max(from, 0)
	to = min(to, len(s.Tokens))
	if from >= to {
		return ""
	}
	return s.text[s.Tokens[from].start:s.Tokens[to-1].end]
}

// Span gives the byte offsets of the tokens from up to to in the text that was scanned.
func (s *Sentence) Span(from, to int) (start, end int) {
	return int(s.Tokens[from].start), int(s.Tokens[to-1].end)
}

// Gap is the punctuation before a token, without the spaces around it. Past the last token, it is what ends the line or sentence.
func (s *Sentence) Gap(at int) string {
	switch {
	case at <= 0:
		before := s.text[:s.Tokens[0].start]
		tail := before[max(len(before)-8, 0):]
		return strings.TrimSpace(tail[strings.LastIndexByte(tail, '\n')+1:])
	case at >= len(s.Tokens):
		end := int(s.Tokens[len(s.Tokens)-1].end)
		gap, _, _ := strings.Cut(s.text[end:nextToken(s.text, end).Start], "\n")
		return strings.TrimSpace(gap)
	}
	return strings.TrimSpace(s.text[s.Tokens[at-1].end:s.Tokens[at].start])
}

// Quote is the sentence, or as much of it around the tokens from up to to as fits in about limit bytes.
func (s *Sentence) Quote(from, to, limit int) string {
	from = max(from, 0)
	to = min(to, len(s.Tokens))
	for to > from+1 && len(s.Text(from, to)) > limit {
		to--
	}
	for grew := true; grew; {
		grew = false
		if from > 0 && len(s.Text(from-1, to)) <= limit {
			from--
			grew = true
		}
		if to < len(s.Tokens) && len(s.Text(from, to+1)) <= limit {
			to++
			grew = true
		}
	}
	quote := s.Text(from, to)
	if strings.Count(quote, "(") > strings.Count(quote, ")") && strings.Contains(s.Gap(to), ")") {
		quote += ")"
	}
	if from > 0 {
		quote = "…" + quote
	}
	if to < len(s.Tokens) {
		quote += "…"
	}
	return quote
}
