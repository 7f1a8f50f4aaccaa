package store

import (
	"context"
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
	query := ftsQuery(terms)
	switch {
	case query == "":
		return nil, nil
	case scope == InText:
		return r.q.SearchJobTexts(ctx, gen.SearchJobTextsParams{Query: query, After: after})
	case scope == InDeclared:
		return r.q.SearchDeclared(ctx, gen.SearchDeclaredParams{Query: "{title declared_skills}: (" + query + ")", After: after})
	}
	return r.q.SearchJobs(ctx, gen.SearchJobsParams{Query: query, After: after})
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
