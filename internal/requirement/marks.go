package requirement

import (
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/language"
	"jobsift/internal/normalize/skill"
)

// mark says what a run of a sentence's tokens is. Its kind is one of the data files', or one of those below.
type mark struct {
	kind, value string
	from, to    int
}

const (
	kindSkill = "skill"
	// kindWord is a word that no vocabulary knows.
	kindWord = "word"
	// kindTruism is a skill that everyone in a field has, such as Software Development. Only years of it say something.
	kindTruism = "truism"
	// kindState is the state that issues a licence.
	kindState = "state"
)

// precedence lists the kinds that marks are made of. Where two overlap, the earlier kind stands, and of one kind the longer.
var precedence = []string{
	"years", "named-degree", "licence", "several", "choice", kindSkill, kindTruism, "degree", kindState, "language", "open", "wish", "aside", "example", "including", "credential",
	"trait", "idea", "must", "expert", "basic", "filler", "purpose", "or", "and", "link", "small",
}

// marks cuts a sentence into runs of tokens that do not overlap, in order.
func (r *reader) marks(c candidate) []mark {
	s := &c.sentence
	var found []mark
	for _, h := range s.Hits {
		if slices.Contains(precedence, h.Kind) {
			found = append(found, mark{h.Kind, h.Value, h.From, h.To})
		}
	}
	named := r.nameMarks(s)
	found = append(found, named...)
	if s.Has("credential") || slices.ContainsFunc(named, func(m mark) bool { return m.kind == "licence" }) {
		found = append(found, stateMarks(s)...)
	}
	found = append(found, r.skillMarks(s)...)
	slices.SortStableFunc(found, func(a, b mark) int {
		if a.kind != b.kind {
			return slices.Index(precedence, a.kind) - slices.Index(precedence, b.kind)
		}
		return (b.to - b.from) - (a.to - a.from)
	})
	taken := make([]bool, len(s.Tokens))
	var kept []mark
	for _, m := range found {
		if !slices.Contains(taken[m.from:m.to], true) {
			fill(taken, m.from, m.to, true)
			kept = append(kept, m)
		}
	}
	for i, token := range s.Tokens {
		if !taken[i] && !token.Figures {
			kept = append(kept, mark{kind: kindWord, from: i, to: i + 1})
		}
	}
	slices.SortFunc(kept, func(a, b mark) int { return a.from - b.from })
	return kept
}

// nameMarks finds the licences and the spoken languages.
func (r *reader) nameMarks(s *language.Sentence) []mark {
	text := s.Text(0, len(s.Tokens))
	const shortEntry = 3
	if r.typed && len(s.Tokens) <= shortEntry {
		text = strings.ToUpper(text)
	}
	named := names.In(r.namesIn).Read(text)
	var found []mark
	for _, h := range named.Hits {
		if (h.Kind == "licence" || h.Kind == "language") && h.To <= len(s.Tokens) {
			found = append(found, mark{h.Kind, h.Value, h.From, h.To})
		}
	}
	return found
}

// skillMarks finds the skills. A personal quality is none, unless deeds can show it, as they can mentoring.
func (r *reader) skillMarks(s *language.Sentence) []mark {
	text := s.Text(0, len(s.Tokens))
	offset, _ := s.Span(0, 1)
	var found []mark
	for _, mention := range r.mentions(text) {
		m := mark{kind: kindSkill, value: mention.Name, from: -1}
		for i := range s.Tokens {
			if start, end := s.Span(i, i+1); start < offset+mention.End && end > offset+mention.Start {
				m.to = i + 1
				if m.from < 0 {
					m.from = i
				}
			}
		}
		switch {
		case m.from < 0:
		case !r.typed && skill.Truism(m.value):
			m.kind = kindTruism
			found = append(found, m)
		case r.typed || !skill.Soft(m.value):
			found = append(found, m)
		case !s.Within("idea", m.from, m.to):
			found = append(found, mark{"trait", "", m.from, m.to})
		}
	}
	return found
}

// mentions finds skills in a requirement. Where it is a few words, they are an entry of a list, and "Go" is the language.
func (r *reader) mentions(text string) []skill.Mention {
	found := skill.FindIn(text, r.namesIn)
	if len(found) > 0 && !r.typed {
		return found
	}
	const longestEntry = 2
	offset := 0
	for _, word := range strings.SplitAfter(text, " ") {
		start := offset
		offset += len(word)
		word = strings.TrimRight(word, " ,;.")
		known := slices.ContainsFunc(found, func(m skill.Mention) bool { return m.Start < offset && m.End > start })
		if known || !r.typed && strings.Count(text, " ") >= longestEntry {
			continue
		}
		if resolved := skill.Resolve(word); len(resolved) == 1 && (r.typed || startsUpper(word)) {
			found = append(found, skill.Mention{Name: resolved[0], Start: start, End: start + len(word)})
		}
	}
	return found
}

func startsUpper(word string) bool { return strings.IndexFunc(word, unicode.IsUpper) == 0 }
