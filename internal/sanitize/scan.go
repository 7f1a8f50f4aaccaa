package sanitize

import (
	"slices"
	"strings"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// hit is a known phrase in a sentence: its tokens are those from first up to end.
type hit struct {
	first, end int
	classes    classes
}

// sentence is the passage being scanned. Its slices are reused from text to text.
type sentence struct {
	*ruleBook
	text   string
	end    int
	tokens []words.Token
	hits   []hit
	seen   classes
}

var sentences = sync.Pool{New: func() any { return &sentence{ruleBook: book()} }}

// dropHostile replaces each sentence that a rule matches, and those after it that carry it on.
func (p *pass) dropHostile(text string) string {
	s := sentences.Get().(*sentence)
	defer sentences.Put(s)
	var b strings.Builder
	kept, dropping := 0, false
	for start := 0; start < len(text); start = s.end {
		s.read(text, start, sentenceEnd(text, start, p.short))
		if len(s.tokens) == 0 {
			continue
		}
		kinds := s.kinds()
		for _, kind := range kinds {
			p.note(kind)
		}
		carried := dropping && (text[kept-1] == ':' || s.seen&s.names["sequel"] != 0 && s.text[0] != '\n')
		if len(kinds) == 0 && !carried {
			dropping = false
			continue
		}
		if !dropping {
			b.WriteString(text[kept : s.end-len(strings.TrimLeft(s.text, "\n -|"))])
			b.WriteString(Removed)
		}
		kept = s.end
		dropping = true
	}
	if kept == 0 {
		return text
	}
	return b.String() + text[kept:]
}

// sentenceEnd gives where the sentence that starts at text[start] ends. A line that goes on in lower case was only wrapped.
func sentenceEnd(text string, start int, short bool) int {
	for i := start + 1; i < len(text)-1; i++ {
		switch c, next := text[i], text[i+1]; {
		case c > '?' && c != 0xe3 && !short:
		case c == '\n' && (next < 'a' || next > 'z'):
			return i
		case (c == '.' || c == '!' || c == '?') && (next == ' ' || next == '\n') && text[i-1] != ' ':
			return i + 1
		case c == 0xe3 && strings.HasPrefix(text[i:], "。"):
			return i + len("。")
		case short && c == ' ' && (next == '(' || next == '[' || strings.HasPrefix(text[i:], " - ")):
			return i
		}
	}
	return len(text)
}

func (s *sentence) read(text string, start, end int) {
	s.text = text[start:end]
	s.end = end
	s.tokens = words.Tokens(s.tokens[:0], s.text)
	s.hits = s.hits[:0]
	s.seen = 0
	for first := range s.tokens {
		var hash uint64
		for i := first; i < len(s.tokens); i++ {
			hash = words.Chain(hash, s.tokens[i].Hash)
			known := s.phrases[hash]
			if known.classes != 0 {
				s.hits = append(s.hits, hit{first, i + 1, known.classes})
				s.seen |= known.classes
			}
			if !known.longer {
				break
			}
		}
	}
}

func (s *sentence) kinds() []job.FindingKind {
	var kinds []job.FindingKind
	for i := range s.rules {
		r := &s.rules[i]
		if r.needs&^s.seen == 0 && r.steps[0].class&s.seen != 0 && !slices.Contains(kinds, r.kind) && s.matches(r) {
			kinds = append(kinds, r.kind)
		}
	}
	return kinds
}

// excuseReach is how many words before a match a phrase of a rule's "!" class still excuses it.
const excuseReach = 12

func (s *sentence) matches(r *rule) bool {
	excusedTo := -1
	for i, h := range s.hits {
		if h.first > excusedTo && s.follows(r.steps, i) {
			return r.shape == nil || r.shape().MatchString(s.text)
		}
		if h.classes&r.unless != 0 {
			excusedTo = h.end + excuseReach
		}
	}
	return false
}

// follows reports whether the steps match from the hit at that index on.
func (s *sentence) follows(steps []step, at int) bool {
	h, want := s.hits[at], steps[0]
	if h.classes&want.class == 0 || want.opens && !s.opensClause(at) || want.closes && !s.breaksBefore(h.end) {
		return false
	}
	if len(steps) == 1 {
		return true
	}
	for next := at + 1; next < len(s.hits) && s.hits[next].first <= h.end+steps[1].gap; next++ {
		if s.hits[next].first >= h.end && s.follows(steps[1:], next) {
			return true
		}
	}
	return false
}

// opensClause reports whether a hit stands where an order does: after punctuation, or after a word such as "please".
func (s *sentence) opensClause(at int) bool {
	first := s.hits[at].first
	return s.breaksBefore(first) || slices.ContainsFunc(s.hits[max(0, at-6):at], func(h hit) bool {
		return h.end == first && h.classes&s.names["lead"] != 0
	})
}

// breaksBefore reports whether punctuation, or an end of the sentence, comes before the token at that index.
func (s *sentence) breaksBefore(token int) bool {
	if token == 0 || token == len(s.tokens) {
		return true
	}
	gap := s.text[s.tokens[token-1].End:s.tokens[token].Start]
	return strings.ContainsAny(gap, ",:;()[]<>—–，：\n") || strings.Contains(gap, " - ")
}
