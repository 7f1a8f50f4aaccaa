package screen

import (
	"strings"
	"unicode/utf8"

	"jobsift/internal/language"
)

// vocabulary holds the words of Refine, and the names that are also everyday words.
var vocabulary = language.NewTopic("screening")

// isEverydayWord reports whether a part of a name is also a common word, as Will and May are.
func isEverydayWord(word string) bool { return vocabulary.In(language.Any).Is("everyday", word) }

// clauses cuts a recruiter's plain words at punctuation, and at words such as "but", "and" and "with".
func clauses(text string) []string {
	var found []string
	for part := range strings.SplitSeq(strings.NewReplacer(", ", ";", ". ", ";", ": ", ";", "\n", ";").Replace(text), ";") {
		sentence := vocabulary.In(language.Any).Read(part)
		from := 0
		for _, hit := range sentence.Longest() {
			start, end := sentence.Span(hit.From, hit.To)
			// Phrases match without their accents, but in Portuguese "e" is "and" and "é" is "is".
			accentedLetter := utf8.RuneCountInString(part[start:end]) == 1 && end-start > 1
			if hit.Kind == "clause" && start >= from && !accentedLetter {
				found = append(found, part[from:start])
				from = end
			}
		}
		found = append(found, part[from:])
	}
	var kept []string
	for _, clause := range found {
		clause = strings.TrimSpace(clause)
		if clause != "" {
			kept = append(kept, clause)
		}
	}
	return kept
}
