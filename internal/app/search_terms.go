package app

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

const longestQuery = 1000

// searchTerms splits a query into words and quoted phrases, each with the skill that it names: k8s finds Kubernetes.
func searchTerms(query string) ([]store.Term, error) {
	if len(query) > longestQuery {
		return nil, job.Errorf(job.TooLarge, "the query is longer than %d bytes", longestQuery).
			WithHint("Search for a few words; to match a whole resume, rank with it as the profile.")
	}
	var terms []store.Term
	for i, part := range strings.Split(query, `"`) {
		typed := []string{part}
		if i%2 == 0 {
			typed = strings.Fields(part)
		}
		for _, text := range typed {
			terms = append(terms, searchTerm(text))
		}
	}
	return terms, nil
}

func searchTerm(text string) store.Term {
	spellings := []string{text, words.Key(text)}
	if len(text) > len("sales") {
		spellings = append(spellings, strings.TrimSuffix(text, "s"))
	}
	term := store.Term{Spellings: slices.CompactFunc(spellings, strings.EqualFold)}
	if names := skill.Resolve(text); len(names) == 1 && !strings.Contains(text, " ") {
		term.Skill = names[0]
	}
	return term
}
