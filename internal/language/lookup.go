package language

import "slices"

// Read finds the book's phrases in a short text, such as a title, a cell or a line, which it takes as one sentence.
func (b *Book) Read(text string) Sentence {
	s := Sentence{Tokens: make([]Token, 0, 2+min(len(text), 200)/5), OpensLine: true, text: text}
	for token := nextToken(text, 0); token.Start < token.End; token = nextToken(text, token.End) {
		s.Tokens = append(s.Tokens, b.token(text, token))
	}
	s.Hits = b.find(&s, nil)
	return s
}

// Lookup gives the hits whose phrase is the whole text.
func (b *Book) Lookup(text string) []Hit {
	s := b.Read(text)
	return slices.DeleteFunc(s.Hits, func(h Hit) bool { return h.From > 0 || h.To < len(s.Tokens) })
}

// Value gives the value under which a kind lists the whole text: Value("month", "Março") is "3".
func (b *Book) Value(kind, text string) (value string, ok bool) {
	for _, h := range b.Lookup(text) {
		if h.Kind == kind {
			return h.Value, true
		}
	}
	return "", false
}

// Is reports whether the whole text is a phrase of a kind.
func (b *Book) Is(kind, text string) bool {
	_, ok := b.Value(kind, text)
	return ok
}

// Has reports whether a short text holds a phrase of a kind.
func (b *Book) Has(kind, text string) bool {
	s := b.Read(text)
	return s.Has(kind)
}

// Longest gives the hits that remain when, of those that overlap, the earliest and longest stands.
// A phrase that is listed under several labels gives a hit for each.
func (s *Sentence) Longest() []Hit {
	var kept []Hit
	for _, h := range s.Hits {
		if len(kept) == 0 {
			kept = append(kept, h)
			continue
		}
		switch last := kept[len(kept)-1]; {
		case h.From >= last.To || h.From == last.From && h.To == last.To:
			kept = append(kept, h)
		case h.From == last.From && h.To > last.To:
			kept = append(slices.DeleteFunc(kept, func(k Hit) bool { return k.From == h.From }), h)
		}
	}
	return kept
}
