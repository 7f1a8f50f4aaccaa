package store

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/job"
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

// Term is one word or phrase of a search.
type Term struct {
	// Spellings are the forms of what was typed, any of which will do.
	Spellings []string
	// Skill is the usual name of the skill that it stands for, if any. That name counts only in a job that has the
	// skill: "golang" finds Go, and not "Go To Market".
	Skill string
}

// renamed reports whether the term finds a skill under a name that was not typed.
func (t Term) renamed() bool {
	return t.Skill != "" && !slices.ContainsFunc(t.Spellings, func(typed string) bool { return strings.EqualFold(typed, t.Skill) })
}

// Search gives the jobs that hold every term, best first. Only jobs revised after the given revision count.
func (r *Reader) Search(ctx context.Context, terms []Term, scope Scope, after int64) ([]int64, error) {
	hits, err := r.search(ctx, terms, scope, after)
	if err != nil {
		return nil, err
	}
	// inTitle counts, for each job, the terms that its title or its source names as a skill.
	inTitle := map[int64]int{}
	for i, term := range terms {
		if !term.renamed() {
			continue
		}
		asTyped := slices.Clone(terms)
		asTyped[i].Skill = ""
		typed, err := r.search(ctx, asTyped, scope, after)
		if err != nil {
			return nil, err
		}
		holds := map[int64]bool{}
		for _, hit := range typed {
			holds[hit.N] = true
		}
		err = r.Cards(ctx, numbersOf(hits), func(j *job.Job) {
			for _, skill := range j.Facts.Skills {
				if skill.Name == term.Skill && (skill.Declared || scope != InDeclared) {
					inTitle[j.N] += int(flag(skill.Declared && !words.HasPhrase(words.Split(j.Title), words.Split(term.Spellings[0]))))
					holds[j.N] = true
				}
			}
		})
		if err != nil {
			return nil, err
		}
		hits = slices.DeleteFunc(hits, func(hit gen.SearchJobsRow) bool { return !holds[hit.N] })
	}
	if scope == InMetadata {
		return closestFirst(hits, terms, inTitle), nil
	}
	return numbersOf(hits), nil
}

// search asks the index. Only a search of metadata gives titles and companies.
func (r *Reader) search(ctx context.Context, terms []Term, scope Scope, after int64) (hits []gen.SearchJobsRow, err error) {
	var ns []int64
	switch query := ftsQuery(terms); {
	case query == "":
	case scope == InText:
		ns, err = r.q.SearchJobTexts(ctx, gen.SearchJobTextsParams{Query: query, After: after})
	case scope == InDeclared:
		ns, err = r.q.SearchDeclared(ctx, gen.SearchDeclaredParams{Query: "{title declared_skills}: (" + query + ")", After: after})
	default:
		return r.q.SearchJobs(ctx, gen.SearchJobsParams{Query: query, After: after})
	}
	for _, n := range ns {
		hits = append(hits, gen.SearchJobsRow{N: n})
	}
	return hits, err
}

func numbersOf(hits []gen.SearchJobsRow) []int64 {
	ns := make([]int64, len(hits))
	for i, hit := range hits {
		ns[i] = hit.N
	}
	return ns
}

// closestFirst orders jobs by how many terms their title holds, and then their company. Equal ones keep their order.
func closestFirst(rows []gen.SearchJobsRow, terms []Term, inTitle map[int64]int) (ns []int64) {
	phrases := make([][][]string, len(terms))
	for i, term := range terms {
		for _, spelling := range term.Spellings {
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
		closeness := (termsIn(row.Title)+inTitle[row.N])*(len(terms)+1) + termsIn(row.Company)
		byCloseness[closeness] = append(byCloseness[closeness], row.N)
	}
	for _, closeness := range slices.Backward(slices.Sorted(maps.Keys(byCloseness))) {
		ns = append(ns, byCloseness[closeness]...)
	}
	return ns
}

// ftsQuery quotes every spelling, so that no typed text is read as FTS5 syntax.
func ftsQuery(terms []Term) string {
	var all []string
	for _, term := range terms {
		var quoted []string
		for _, spelling := range append([]string{term.Skill}, term.Spellings...) {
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

// CurrencyCount is how many jobs state pay in a currency.
type CurrencyCount struct {
	Currency string
	Jobs     int
}

// PayCurrencies counts the currencies of the latest jobs' pay, commonest first.
func (r *Reader) PayCurrencies(ctx context.Context) ([]CurrencyCount, error) {
	rows, err := r.q.PayCurrencies(ctx)
	counts := make([]CurrencyCount, len(rows))
	for i, row := range rows {
		counts[i] = CurrencyCount{Currency: row.Currency, Jobs: int(row.Jobs)}
	}
	return counts, err
}
