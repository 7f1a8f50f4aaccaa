package store

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	inTitle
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

// searchWindow is how many matches are read and ordered at a time, so that a search costs the same in a store of any size.
const searchWindow = 1000

// Hits are the jobs that hold every term, best first, read as far as they are asked for. Where there are more than
// searchWindow, those with every term in the title come first, and the latest window of each kind before the earlier ones.
type Hits struct {
	reader *Reader
	terms  []Term
	after  int64
	// scopes are those that are still to be read; the first has been read down to the row number below.
	scopes []Scope
	below  int64
	found  []int64
	seen   map[int64]bool
}

// Search finds jobs by their words. Only jobs revised after the given revision count.
func (r *Reader) Search(terms []Term, scope Scope, after int64) *Hits {
	return &Hits{reader: r, terms: terms, after: after, scopes: []Scope{scope}, below: math.MaxInt64}
}

// First gives the row numbers of at most so many hits.
func (h *Hits) First(ctx context.Context, count int) ([]int64, error) {
	for len(h.found) < count && len(h.scopes) > 0 {
		if err := h.readWindow(ctx); err != nil {
			return nil, err
		}
	}
	return h.found[:min(count, len(h.found))], nil
}

func (h *Hits) readWindow(ctx context.Context) error {
	scope := h.scopes[0]
	rows, err := h.reader.window(ctx, h.terms, scope, h.below)
	if err != nil {
		return err
	}
	isFirst := h.seen == nil
	isLast := len(rows) < searchWindow
	if isFirst {
		h.seen = map[int64]bool{}
	}
	declaredOnly := h.scopes[len(h.scopes)-1] == InDeclared
	if isFirst && !isLast {
		h.scopes = []Scope{inTitle, scope}
		return nil
	}
	below := h.below
	if isLast {
		h.scopes = h.scopes[1:]
		h.below = math.MaxInt64
	} else {
		h.below = rows[len(rows)-1].N
	}
	rows = slices.DeleteFunc(rows, func(row gen.SearchJobsRow) bool {
		return h.seen[row.N] || row.Revision <= h.after || declaredOnly && row.ClosedAt.Valid
	})
	rows, named, err := h.withSkills(ctx, rows, scope, below, declaredOnly)
	if err != nil {
		return err
	}
	slices.SortFunc(rows, func(a, b gen.SearchJobsRow) int {
		return cmp.Or(utf8.RuneCountInString(a.Title)-utf8.RuneCountInString(b.Title), cmp.Compare(a.N, b.N))
	})
	ns := numbersOf(rows)
	for _, n := range ns {
		h.seen[n] = true
	}
	switch {
	case scope == InText && isFirst && len(ns) > 0:
		ns, err = h.reader.q.JobTextsByRelevance(ctx, ftsQuery(h.terms))
		ns = slices.DeleteFunc(ns, func(n int64) bool { return !h.seen[n] })
	case !declaredOnly:
		ns = closestFirst(rows, h.terms, named)
	}
	h.found = append(h.found, ns...)
	return err
}

// withSkills leaves out the rows that hold only the usual name of a skill that was typed otherwise, and not the skill.
// named counts, for each job, the terms that its source names as a skill.
func (h *Hits) withSkills(ctx context.Context, rows []gen.SearchJobsRow, scope Scope, below int64, declaredOnly bool) (
	kept []gen.SearchJobsRow, named map[int64]int, err error,
) {
	named = map[int64]int{}
	for i, term := range h.terms {
		if !term.renamed() {
			continue
		}
		asTyped := slices.Clone(h.terms)
		asTyped[i].Skill = ""
		typed, err := h.reader.window(ctx, asTyped, scope, below)
		if err != nil {
			return nil, nil, err
		}
		holds := map[int64]bool{}
		for _, row := range typed {
			holds[row.N] = true
		}
		err = h.reader.Cards(ctx, numbersOf(rows), func(j *job.Job) {
			for _, skill := range j.Facts.Skills {
				if skill.Name == term.Skill && (skill.Declared || !declaredOnly) {
					named[j.N] += int(flag(skill.Declared && !words.HasPhrase(words.Split(j.Title), words.Split(term.Spellings[0]))))
					holds[j.N] = true
				}
			}
		})
		if err != nil {
			return nil, nil, err
		}
		rows = slices.DeleteFunc(rows, func(row gen.SearchJobsRow) bool { return !holds[row.N] })
	}
	return rows, named, nil
}

// window asks the index for the latest matches below a row number.
func (r *Reader) window(ctx context.Context, terms []Term, scope Scope, below int64) ([]gen.SearchJobsRow, error) {
	query := ftsQuery(terms)
	switch {
	case query == "":
		return nil, nil
	case scope == InText:
		texts, err := r.q.SearchJobTexts(ctx, gen.SearchJobTextsParams{Query: query, Below: below, RowLimit: searchWindow})
		rows := make([]gen.SearchJobsRow, len(texts))
		for i, row := range texts {
			rows[i] = gen.SearchJobsRow(row)
		}
		return rows, err
	case scope == InDeclared:
		query = "{title declared_skills}: (" + query + ")"
	case scope == inTitle:
		query = "title: (" + query + ")"
	}
	return r.q.SearchJobs(ctx, gen.SearchJobsParams{Query: query, Below: below, RowLimit: searchWindow})
}

func numbersOf(hits []gen.SearchJobsRow) []int64 {
	ns := make([]int64, len(hits))
	for i, hit := range hits {
		ns[i] = hit.N
	}
	return ns
}

// closestFirst orders jobs by how many terms their title holds, and then their company. Equal ones keep their order.
func closestFirst(rows []gen.SearchJobsRow, terms []Term, named map[int64]int) (ns []int64) {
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
		closeness := (termsIn(row.Title)+named[row.N])*(len(terms)+1) + termsIn(row.Company)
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
