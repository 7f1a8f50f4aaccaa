package normalize

import (
	"embed"
	"iter"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/normalize/phrase"
)

//go:embed data
var data embed.FS

var book = sync.OnceValue(func() *phrase.Book {
	b, err := phrase.Compile(data, "data/*.txt")
	if err != nil {
		panic(err) // The files are embedded, so every test of this package meets the fault first.
	}
	return b
})

// table reads one of the tab-separated data files.
func table(name string) [][]string {
	content, err := data.ReadFile("data/" + name)
	if err != nil {
		panic(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(content)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			rows = append(rows, strings.Split(line, "\t"))
		}
	}
	return rows
}

// The sections of a description, named as in base.txt.
const (
	wishes  = "wishes"
	needs   = "needs"
	perks   = "perks"
	company = "company"
	duties  = "duties"
)

// A line of at most so many words can be a heading, or a label such as "Berlin, hybrid, full-time".
const shortLine = 9

func isFigures(t phrase.Token) bool { return t.Figures }

// sentence is a sentence with the section that it stands in.
type sentence struct {
	*phrase.Sentence
	section string
	// label marks a short line, or a sentence of a word or two, that is no prose.
	label bool
}

// text is a description or a field, scanned.
type text []sentence

var memories = sync.Pool{New: func() any { return new(phrase.Memory) }}

func scan(plain string) text { return scanInto(plain, new(phrase.Memory)) }

func scanInto(plain string, memory *phrase.Memory) text {
	if plain == "" {
		return nil
	}
	found := book().Scan(plain, memory)
	t, section := make(text, len(found)), ""
	for i := range found {
		s := &t[i]
		s.Sentence = &found[i]
		last := i+1 == len(found)
		end := s.Gap(len(s.Tokens))
		s.label = s.OpensLine && (last || found[i+1].OpensLine) && len(s.Tokens) <= shortLine && !strings.Contains(end, ".")
		if s.label && !s.isItem() {
			if kind, ok := s.headingKind(); ok {
				section = kind
			} else if !last && !s.Has("span") && (section == company || strings.HasPrefix(found[i+1].Gap(0), "-")) {
				section = ""
			}
		}
		s.section, s.label = section, s.label || len(s.Tokens) <= 3
	}
	return t
}

func (s *sentence) isItem() bool { return strings.HasPrefix(s.Gap(0), "-") }

// headingKind names the section that a short line opens. "Preferred qualifications" opens wishes, not needs.
func (s *sentence) headingKind() (kind string, ok bool) {
	if s.Has("span") || s.Has("licence") || s.Has("language") || strings.Contains(s.Text(0, len(s.Tokens)-1), ":") {
		return "", false
	}
	for h := range s.All("heading") {
		// "Figma experience preferred" is a requirement without its bullet, not a heading.
		if trails := h.Value == wishes && h.From >= 2 && s.Text(len(s.Tokens)-1, len(s.Tokens)) != ":" && s.Has("experience"); trails {
			return "", false
		}
		if !ok || h.Value == wishes && !s.Has("must") {
			kind, ok = h.Value, true
		}
	}
	return kind, ok
}

// hits gives every hit of a kind, with its sentence.
func (t text) hits(kind string) iter.Seq2[*sentence, phrase.Hit] {
	return func(yield func(*sentence, phrase.Hit) bool) {
		for i := range t {
			for h := range t[i].All(kind) {
				if !yield(&t[i], h) {
					return
				}
			}
		}
	}
}

// claims is a hit's word on a fact.
func (s *sentence) claims(h phrase.Hit, value string, rank int) claim {
	return claim{value: value, origin: job.FromText, quote: s.Quote(h.From, h.To, longestQuote), rank: rank}
}

// denied reports whether a negation stands in the same clause, at most reach words before a token.
func (s *sentence) denied(at, reach int) bool {
	h, ok := s.Last("negation", at-reach, at)
	return ok && s.clauseEnd(h.From) > at
}

// clauseEnd is the first token after at that punctuation parts from it.
func (s *sentence) clauseEnd(at int) int {
	for at++; at < len(s.Tokens) && !strings.ContainsAny(s.Gap(at), ",()|—"); at++ {
	}
	return at
}

// wished reports whether the tokens from up to to name something that is welcome but not required.
func (s *sentence) wished(from, to int) bool {
	end := s.clauseEnd(to - 1)
	if s.Within("must", to, end) && !s.Within("wish", to, end) {
		return false
	}
	for h := range s.All("wish") {
		if h.Value == "before" && h.To <= from && (h.From == 0 || s.clauseEnd(h.To) > from) {
			return true
		}
		// "(preferred)" and ", a plus" are clauses of their own.
		alone := h.From == end && s.clauseEnd(h.From) == h.To
		if h.Value == "after" && h.From >= to && (h.From < end && !s.Within("must", to, h.From) || alone) {
			return true
		}
	}
	return s.section == wishes && !s.Has("must")
}

func (s *sentence) isWord(at int, word string) bool { return strings.EqualFold(s.Text(at, at+1), word) }

// says reports whether the sentence has a hit of a kind with a value.
func (s *sentence) says(kind, value string) bool {
	return slices.ContainsFunc(s.Hits, func(h phrase.Hit) bool { return h.Kind == kind && h.Value == value })
}
