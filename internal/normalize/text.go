package normalize

import (
	"embed"
	"iter"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/width"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
)

//go:embed data
var data embed.FS

// facts is everything that a posting is scanned for. The other topics are parts of it, for a profile's short entries.
var (
	facts         = language.NewTopic("common", "facts", "languages", "licences")
	levelWords    = language.NewTopic("facts/level")
	languageNames = language.NewTopic("languages")
	licenceNames  = language.NewTopic("licences")
)

// table reads one of the tab-separated data files.
func table(name string) [][]string {
	content, err := data.ReadFile("data/" + name)
	if err != nil {
		panic(err)
	}
	var rows [][]string
	for line := range strings.Lines(string(content)) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			rows = append(rows, strings.Split(line, "\t"))
		}
	}
	return rows
}

// A line of at most so many words can be a label such as "Berlin, hybrid, full-time".
const shortLine = 9

func isFigures(t language.Token) bool { return t.Figures }

// sentence is a sentence with the section that it stands in.
type sentence struct {
	*language.Sentence
	section document.Section
	// item marks the first sentence of a list item.
	item bool
	// label marks a short line, or a sentence of a word or two, that is no prose.
	label bool
}

// text is a description or a field, scanned.
type text []sentence

var memories = sync.Pool{New: func() any { return new(language.Memory) }}

// scan reads one of a record's short fields. Boards write those in their own language, whatever the description's,
// so every language counts.
func scan(field string) text { return scanFor(facts, language.Any, field) }

func scanFor(topic *language.Topic, code language.Code, field string) text {
	if field == "" {
		return nil
	}
	return scanLines(topic.In(code), []document.Line{{Text: strings.ReplaceAll(field, "\n", "; ")}}, nil)
}

func scanOutline(outline document.Outline, memory *language.Memory) text {
	if len(outline.Lines) == 0 {
		return nil
	}
	return scanLines(facts.In(outline.Language), outline.Lines, memory)
}

func scanLines(book *language.Book, lines []document.Line, memory *language.Memory) text {
	texts := make([]string, len(lines))
	for i := range lines {
		texts[i] = lines[i].Text
	}
	plain := strings.Join(texts, "\n")
	// East Asian text has wide forms of the signs that pay is written with; their UTF-8 starts so.
	if strings.Contains(plain, "\xef\xbc") || strings.Contains(plain, "\xef\xbd") || strings.Contains(plain, "\xef\xbf") {
		plain = width.Fold.String(plain)
	}
	found := book.Scan(plain, memory)
	t := make(text, len(found))
	line := -1
	for i := range found {
		s := &t[i]
		s.Sentence = &found[i]
		if s.OpensLine {
			line = min(line+1, len(lines)-1)
		}
		s.section = lines[line].Section
		s.item = s.OpensLine && lines[line].Bullet
		wholeLine := s.OpensLine && (i+1 == len(found) || found[i+1].OpensLine)
		s.label = len(s.Tokens) <= 3 || wholeLine && len(s.Tokens) <= shortLine && !strings.Contains(s.Gap(len(s.Tokens)), ".")
	}
	return t
}

// isQuestion reports whether the sentence ends in a question mark.
func (s *sentence) isQuestion() bool { return strings.Contains(s.Gap(len(s.Tokens)), "?") }

// answer reads the yes or no that a form gives to sentence i: at its end, or as the next sentence.
func (t text) answer(i int) (yes, ok bool) {
	s := &t[i]
	end := len(s.Tokens)
	if h, found := s.Last("answer", end-1, end); found && h.From > 0 && (s.Gap(h.From) != "" || s.isWord(h.From-1, ":")) {
		return h.Value == "yes", true
	}
	if i+1 == len(t) || !s.isQuestion() && !s.label {
		return false, false
	}
	next := &t[i+1]
	h, found := next.First("answer", 0, 1)
	// "No, sorry" is an answer, and "No experience needed" is not.
	return h.Value == "yes", found && (h.To == len(next.Tokens) || strings.ContainsAny(next.Gap(h.To), ",("))
}

// answered is the claim of a form's question, quoted with its answer.
func (t text) answered(i int, value string, rank int) claim {
	c := t[i].claims(language.Hit{To: 1}, value, rank)
	if end := len(t[i].Tokens); !t[i].Within("answer", end-1, end) {
		c.quote += t[i].Gap(end) + " " + t[i+1].Text(0, 1)
	}
	return c
}

// hits gives every hit of a kind, with its sentence.
func (t text) hits(kind string) iter.Seq2[*sentence, language.Hit] {
	return func(yield func(*sentence, language.Hit) bool) {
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
func (s *sentence) claims(h language.Hit, value string, rank int) claim {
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
	return s.section == document.Preferred && !s.Has("must")
}

func (s *sentence) isWord(at int, word string) bool { return strings.EqualFold(s.Text(at, at+1), word) }

// says reports whether the sentence has a hit of a kind with a value.
func (s *sentence) says(kind, value string) bool {
	return slices.ContainsFunc(s.Hits, func(h language.Hit) bool { return h.Kind == kind && h.Value == value })
}
