package requirement

import (
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/language"
)

var (
	vocabulary = language.NewTopic("common", "requirements-prose", "requirements-small", "requirements", "evidence_ideas")
	// prose is the small part of it that the rest of a posting is searched with.
	prose = language.NewTopic("requirements-prose")
	// smallWords are read in every language at once, so they are a book by themselves.
	smallWords = language.NewTopic("requirements-small")
	// names is a book of its own, as its topics have other kinds that are not meant here.
	names = language.NewTopic("licences", "languages")
)

// termLetters is where a stem is cut, so that a compound such as "Vertriebserfahrung" meets "Vertrieb".
const termLetters = 8

// Term is what a word of a requirement and a word of a resume must share to count as the same.
func Term(code language.Code, word string) string {
	stem := language.Stem(code, word)
	letters := 0
	for at := range stem {
		if letters == termLetters {
			return stem[:at]
		}
		letters++
	}
	return stem
}

// ideaMark sets the name of an idea apart from a stem.
const ideaMark = "@"

// IdeaTerm is the term of an idea that evidence_ideas.txt names.
func IdeaTerm(name string) string { return ideaMark + name }

// IsIdea reports whether a term is an idea, and so the same in every language.
func IsIdea(term string) bool { return strings.HasPrefix(term, ideaMark) }

// Terms gives the terms of a text's telling words, in order: no small words, numbers, or words that every requirement has.
func Terms(code language.Code, text string) []string {
	var terms []string
	for _, s := range vocabulary.In(code).Scan(text, nil) {
		silent := make([]bool, len(s.Tokens))
		for _, h := range s.Hits {
			if isSilent(h.Kind) {
				fill(silent, h.From, h.To, true)
			}
		}
		for i, token := range s.Tokens {
			if word := s.Text(i, i+1); !silent[i] && !token.Number && len(word) > 1 {
				terms = append(terms, Term(code, word))
			}
		}
	}
	return terms
}

func isSilent(kind string) bool {
	return kind == "small" || kind == "link" || kind == "filler" || kind == "and" || kind == "or"
}

func fill[T any](values []T, from, to int, value T) {
	for i := from; i < to; i++ {
		values[i] = value
	}
}

func languageOf(outline document.Outline) language.Code {
	if outline.Language != language.Any {
		return outline.Language
	}
	lines := make([]string, len(outline.Lines))
	for i, line := range outline.Lines {
		lines[i] = line.Text
	}
	return LikeliestLanguage(lines...)
}

// LikeliestLanguage gives the language whose small words some lines use most, for a text too short to detect. In doubt it is English.
func LikeliestLanguage(lines ...string) language.Code {
	const enoughLines = 30
	book := smallWords.In(language.Any)
	counts := map[language.Code]int{}
	for _, line := range lines[:min(len(lines), enoughLines)] {
		s := book.Read(line)
		for _, h := range s.Hits {
			// Single letters are words in too many languages.
			if len(s.Text(h.From, h.To)) > 1 {
				counts[h.Language]++
			}
		}
	}
	best := language.English
	for _, code := range language.Codes() {
		if counts[code] > counts[best] {
			best = code
		}
	}
	return best
}
