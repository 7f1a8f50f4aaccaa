package duplicate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"jobsift/internal/words"
)

// Employer is equal for spellings of one employer's name that differ in case, spacing or legal form. It is "" for none.
func Employer(company string) string { return joined(employerWords(company)) }

// employerWords gives an employer's name without its legal form; nothing if it names no one.
func employerWords(company string) []string {
	name := words.Split(withoutJoinedForm(company))
	if !slices.ContainsFunc(name, func(word string) bool { return !listed("unnamed", word) }) && len(company) > 1 {
		return nil
	}
	// A single letter is part of a legal form only beside another, as in "S.A."; in "Plan B" it is the name.
	end := len(name)
	for end > 1 && listed("legal", name[end-1]) {
		besideLetter := end > 2 && len(name[end-2]) == 1 || end < len(name) && len(name[end]) <= 2
		if len(name[end-1]) == 1 && !besideLetter {
			break
		}
		end--
	}
	name = name[:end]
	if len(name) > 1 && listed("opening", name[0]) {
		name = name[1:]
	}
	return slices.DeleteFunc(name, func(word string) bool { return len(name) > 1 && listed("idle", word) })
}

// withoutJoinedForm takes a legal form such as 株式会社 off either end of a name.
func withoutJoinedForm(company string) string {
	if utf8.RuneCountInString(company) == len(company) {
		return company
	}
	company = strings.TrimSpace(company)
	shortest := company
	for form := range vocabulary()["joined"] {
		if rest := strings.TrimSuffix(strings.TrimPrefix(company, form), form); rest != "" && len(rest) < len(shortest) {
			shortest = rest
		}
	}
	return shortest
}

// rating is a mark out of five on a line of its own, with a star, or with a decimal that no "Studio 2.0" has.
var rating = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:\n\s*[1-5][.,]\d|[1-5][.,]\d\s*[★☆⭐]|[★☆⭐]\s*[1-5][.,]\d|\s[1-4][.,][1-9]|\s5[.,]0|\([1-5][.,]\d\s*★?\))\s*$`)
})

// WithoutRating gives an employer's name without the rating that Glassdoor and Indeed put after it: "Northwind 4.1".
func WithoutRating(company string) string {
	if !strings.ContainsAny(company, "12345") || !rating().MatchString(company) {
		return company
	}
	return cmp.Or(strings.TrimRight(rating().ReplaceAllString(company, ""), " \n·|-"), company)
}
