package store

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/store/gen"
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
	quoted := ftsTerms(terms)
	query := strings.Join(quoted, " AND ")
	switch {
	case query == "":
		return nil, nil
	case scope == InText:
		return r.q.SearchJobTexts(ctx, gen.SearchJobTextsParams{Query: query, After: after})
	case scope == InDeclared:
		return r.q.SearchDeclared(ctx, gen.SearchDeclaredParams{Query: "{title declared_skills}: (" + query + ")", After: after})
	}
	ns, err := r.q.SearchJobs(ctx, gen.SearchJobsParams{Query: query, After: after})
	if err != nil {
		return nil, err
	}
	// Jobs with every term in the title come first, then in title and company, then those with some term in either.
	anyTerm := strings.Join(quoted, " OR ")
	closer := []string{"{title}: (" + query + ")"}
	if len(quoted) > 1 {
		closer = append(closer, "{title company}: ("+query+")", query+" AND {title}: ("+anyTerm+")")
	}
	return r.matchesFirst(ctx, ns, append(closer, query+" AND {company}: ("+anyTerm+")"))
}

// matchesFirst orders jobs by the first of the queries that finds each, and otherwise leaves them as they are.
func (r *Reader) matchesFirst(ctx context.Context, ns []int64, queries []string) ([]int64, error) {
	ordered := make([]int64, 0, len(ns))
	for i := 0; i < len(queries) && len(ns) > 1; i++ {
		found, err := r.q.MatchingJobs(ctx, queries[i])
		if err != nil {
			return nil, err
		}
		slices.Sort(found)
		rest := ns[:0]
		for _, n := range ns {
			if _, matches := slices.BinarySearch(found, n); matches {
				ordered = append(ordered, n)
			} else {
				rest = append(rest, n)
			}
		}
		ns = rest
	}
	return append(ordered, ns...), nil
}

// ftsTerms quotes every spelling, so that no typed text is read as FTS5 syntax.
func ftsTerms(terms [][]string) (all []string) {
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
	return all
}
