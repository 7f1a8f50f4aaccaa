package store

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/store/gen"
	"jobsift/internal/words"
)

// Scope says which fields a search sees.
type Scope int

// The scopes of a search.
const (
	// InMetadata is title, company, skills and location.
	InMetadata Scope = iota
	// InText is title, company and description.
	InText
	// InDeclared is title and declared skills: nothing that a description can change.
	InDeclared
)

// Search gives the jobs that hold every term, best first. A term is a list of spellings, any of
// which will do. Only jobs revised after the given revision count.
func (r *Reader) Search(ctx context.Context, terms [][]string, scope Scope, after int64) ([]int64, error) {
	query := ftsQuery(terms)
	switch {
	case query == "":
		return nil, nil
	case scope == InText:
		return r.q.SearchJobTexts(ctx, gen.SearchJobTextsParams{Query: query, After: after})
	case scope == InDeclared:
		return r.q.SearchDeclared(ctx, gen.SearchDeclaredParams{Query: "{title declared_skills}: (" + query + ")", After: after})
	}
	rows, err := r.q.SearchJobs(ctx, gen.SearchJobsParams{Query: query, After: after})
	return closestFirst(rows, terms), err
}

// closestFirst orders jobs by how many terms their title holds, and then their company. Equal ones keep their order.
func closestFirst(rows []gen.SearchJobsRow, terms [][]string) (ns []int64) {
	phrases := make([][][]string, len(terms))
	for i, spellings := range terms {
		for _, spelling := range spellings {
			phrases[i] = append(phrases[i], words.Split(spelling))
		}
	}
	counted := map[string]int{}
	termsIn := func(text string) int {
		count, known := counted[text]
		if !known {
			all := words.Split(text)
			for _, term := range phrases {
				count += int(flag(slices.ContainsFunc(term, func(phrase []string) bool { return words.HasPhrase(all, phrase) })))
			}
			counted[text] = count
		}
		return count
	}
	byCloseness := map[int][]int64{}
	for _, row := range rows {
		closeness := termsIn(row.Title)*(len(terms)+1) + termsIn(row.Company)
		byCloseness[closeness] = append(byCloseness[closeness], row.N)
	}
	for _, closeness := range slices.Backward(slices.Sorted(maps.Keys(byCloseness))) {
		ns = append(ns, byCloseness[closeness]...)
	}
	return ns
}

// ftsQuery quotes every spelling, so that no typed text is read as FTS5 syntax.
func ftsQuery(terms [][]string) string {
	var all []string
	for _, spellings := range terms {
		var quoted []string
		for _, spelling := range spellings {
			if strings.ContainsFunc(spelling, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
				quoted = append(quoted, `"`+strings.NewReplacer(`"`, " ", "\x00", " ").Replace(spelling)+`"`)
			}
		}
		if len(quoted) > 0 {
			all = append(all, "("+strings.Join(quoted, " OR ")+")")
		}
	}
	return strings.Join(all, " AND ")
}
