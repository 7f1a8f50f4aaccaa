package occupation

import (
	"iter"
	"slices"
	"strings"

	"jobsift/internal/words"
)

// term is one meaning: the English word that its synonyms, inflections and translations all become.
type term struct {
	text string
	// weight is how much the term tells about a line of work, from commonWeight to 1.
	weight float64
	// broader is the term that this one may stand in for, as director does for manager.
	broader *term
	// generic marks a role, such as specialist, that takes its line of work from the words around it.
	generic bool
	// known is false for a word that the vocabulary lacks.
	known bool
	// uses are the occupations that the term hints at, and patterns those in which it is the rarest term.
	uses     []use
	patterns []*pattern
}

type wordKind uint8

const (
	content wordKind = iota
	// ignored words tell the level, the contract or nothing.
	ignored
	// link words end the head of a title and keep what follows with it, as in "Director of Sales".
	link
	// aside words open a qualifier, as in "Recruiter for Sales".
	aside
)

// sense is what a word or phrase means.
type sense struct {
	terms []*term
	kind  wordKind
	// role marks a word for a person, such as designer, as against design.
	role bool
	// foreign marks a word that shows a title not to be English.
	foreign bool
	// abroad is the sense that an English word has in a foreign title, as chef in "Chef de projet".
	abroad *sense
}

// lexicon maps words and phrases, folded and singular, to their senses.
type lexicon struct {
	senses map[string]*sense
	// longest gives, for each word that opens a phrase, the most words in such a phrase.
	longest   map[string]int
	inPhrases map[string]bool
	guesses   guesses
}

// split gives the words of text in the form that the lexicon is keyed by.
func split(text string) []string {
	all := words.Split(text)
	for i, word := range all {
		all[i] = singular(word)
	}
	return all
}

func singular(word string) string {
	n := len(word)
	switch {
	case n < 4 || word[n-1] != 's' || word[n-2] == 's' || word[n-2] == 'u' || word[n-2] == 'i' || word == "news":
		return word
	case n > 5 && strings.HasSuffix(word, "ies"):
		return word[:n-3] + "y"
	}
	return word[:n-1]
}

// lookup gives the sense of the longest phrase that opens text, and its length in words.
func (l *lexicon) lookup(text []string) (*sense, int) {
	for n := min(l.longest[text[0]], len(text)); n > 1; n-- {
		if s := l.senses[strings.Join(text[:n], " ")]; s != nil {
			return s, n
		}
	}
	return l.senses[text[0]], 1
}

func (l *lexicon) put(phrase []string, s *sense) {
	if len(phrase) > 1 {
		l.longest[phrase[0]] = max(l.longest[phrase[0]], len(phrase))
		for _, word := range phrase {
			l.inPhrases[word] = true
		}
	}
	l.senses[strings.Join(phrase, " ")] = s
}

// learn gives the terms of an English phrase from the vocabulary, making new terms of new words, and the sense of its head.
func (l *lexicon) learn(text []string) (terms []*term, head *sense) {
	linked := false
	for len(text) > 0 {
		s, n := l.lookup(text)
		if s == nil {
			s = &sense{terms: []*term{{text: text[0], known: true, weight: 1}}}
			l.senses[text[0]] = s
		}
		if linked = linked || s.kind >= link; !linked && s.kind == content {
			head = s
		}
		for _, t := range s.terms {
			if !slices.Contains(terms, t) {
				terms = append(terms, t)
			}
		}
		text = text[n:]
	}
	return terms, head
}

// readEnglish reads the lines of english.txt, which that file explains.
func (l *lexicon) readEnglish(file string) {
	for key, value := range entries(file) {
		if kind, ok := wordKinds[key]; ok {
			for phrase := range phrases(value) {
				l.put(phrase, &sense{kind: kind})
			}
			continue
		}
		if key == "(plain)" {
			l.learn(split(value))
			continue
		}
		if key == "(generic)" {
			for phrase := range phrases(value) {
				terms, head := l.learn(phrase)
				terms[0].generic, head.role = true, true
			}
			continue
		}
		key, broader, _ := strings.Cut(key, "<")
		terms, _ := l.learn(split(key))
		if wider, _ := l.learn(split(broader)); len(wider) > 0 {
			terms[0].broader = wider[0]
		}
		for phrase := range phrases(value) {
			l.put(phrase, &sense{terms: terms, role: terms[len(terms)-1].generic && !isActivity(phrase[len(phrase)-1])})
		}
	}
}

var wordKinds = map[string]wordKind{"(ignored)": ignored, "(link)": link, "(aside)": aside}

// isActivity tells a word for the work (engineering, analysis) from one for the worker.
func isActivity(word string) bool {
	return slices.ContainsFunc([]string{"ing", "ion", "sis", "ive", "ship", "ure", "cy", "ce", "ory"}, func(end string) bool { return strings.HasSuffix(word, end) })
}

// translate adds the foreign phrases of a list as meaning an English one. A word keeps its first foreign sense.
func (l *lexicon) translate(english, list string) {
	s := &sense{foreign: true}
	if kind, ok := wordKinds[english]; ok {
		s.kind = kind
	} else if terms, head := l.learn(split(english)); head != nil {
		s.terms, s.role = terms, head.role
	}
	for phrase := range phrases(list) {
		switch old := l.senses[strings.Join(phrase, " ")]; {
		case old == nil:
			l.put(phrase, s)
		case !old.foreign && old.abroad == nil:
			old.abroad = s
		}
	}
}

// entries yields the "key: value" lines of a data file. A line with no colon is all key.
func entries(file string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(file) {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				continue
			}
			if key, value, _ := strings.Cut(line, ":"); !yield(key, value) {
				return
			}
		}
	}
}

// items yields the entries of a list with commas.
func items(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for item := range strings.SplitSeq(list, ",") {
			if item = strings.TrimSpace(item); item != "" && !yield(item) {
				return
			}
		}
	}
}

// phrases yields the words of each entry of a list, once for each choice that its slashes offer.
func phrases(list string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for item := range items(list) {
			if !choose(item, yield) {
				return
			}
		}
	}
}

// choose expands "a/b c" to "a c" and "b c".
func choose(item string, yield func([]string) bool) bool {
	slash := strings.IndexByte(item, '/')
	if slash < 0 {
		return yield(split(item))
	}
	start, end := strings.LastIndexByte(item[:slash], ' ')+1, len(item)
	if space := strings.IndexByte(item[slash:], ' '); space >= 0 {
		end = slash + space
	}
	for choice := range strings.SplitSeq(item[start:end], "/") {
		if !choose(item[:start]+choice+item[end:], yield) {
			return false
		}
	}
	return true
}
