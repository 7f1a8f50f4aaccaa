package directory

import (
	"slices"
	"strings"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

// Find gives the employers whose name has a word that starts with each word of the query, or is the query without its
// spaces. Those of exactly that name come first, and then the shorter names.
func Find(all []job.Employer, query string) []job.Employer {
	wanted := words.Split(query)
	if len(wanted) == 0 {
		return nil
	}
	var found []job.Employer
	for _, e := range all {
		name := words.Split(e.Name)
		if startsWords(name, wanted) || strings.Join(name, "") == strings.Join(wanted, "") {
			found = append(found, e)
		}
	}
	distance := func(e job.Employer) int {
		if duplicate.Employer(e.Name) == duplicate.Employer(query) {
			return 0
		}
		return len(e.Name)
	}
	slices.SortStableFunc(found, func(a, b job.Employer) int { return distance(a) - distance(b) })
	return found
}

func startsWords(name, wanted []string) bool {
	for _, start := range wanted {
		if !slices.ContainsFunc(name, func(word string) bool { return strings.HasPrefix(word, start) }) {
			return false
		}
	}
	return true
}

// Named gives the boards of the employer with that name, whatever its case, punctuation and legal form.
func Named(all []job.Employer, name string) []job.Employer {
	key := duplicate.Employer(name)
	return slices.DeleteFunc(slices.Clone(all), func(e job.Employer) bool { return key == "" || duplicate.Employer(e.Name) != key })
}
