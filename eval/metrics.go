// Package eval holds the measures of a ranking against graded labels, and the statistics that compare two rankings.
// Each measure is defined as trec_eval defines it.
package eval

import (
	"maps"
	"math"
	"slices"
)

// Grades holds one person's grade of each document, by id. A document without one counts as 0.
type Grades map[string]int

// Gain says what a grade is worth to nDCG.
type Gain func(grade int) float64

// Linear is trec_eval's gain: the grade itself.
func Linear(grade int) float64 { return float64(max(grade, 0)) }

// Exponential is the gain 2^grade - 1, which stresses the best documents.
func Exponential(grade int) float64 { return math.Exp2(float64(max(grade, 0))) - 1 }

// NDCG is the discounted gain of the first k documents against that of the best order. It is 0 where no document has a gain.
func (g Grades) NDCG(ranked []string, k int, gain Gain) float64 {
	var found []int
	for _, id := range First(ranked, k) {
		found = append(found, g[id])
	}
	ideal := slices.Sorted(maps.Values(g))
	slices.Reverse(ideal)
	best := dcg(First(ideal, k), gain)
	if best == 0 {
		return 0
	}
	return dcg(found, gain) / best
}

func dcg(grades []int, gain Gain) (sum float64) {
	for i, grade := range grades {
		sum += gain(grade) / math.Log2(float64(i+2))
	}
	return sum
}

// Relevant counts the documents that are graded least or better.
func (g Grades) Relevant(least int) int { return g.hits(slices.Collect(maps.Keys(g)), least) }

// Recall is the share of the relevant documents that the list holds.
func (g Grades) Recall(ranked []string, least int) float64 {
	return Ratio(g.hits(ranked, least), g.Relevant(least))
}

// Precision is the share of the first k places that hold a relevant document.
func (g Grades) Precision(ranked []string, k, least int) float64 {
	return Ratio(g.hits(First(ranked, k), least), k)
}

// AveragePrecision is the mean of the precision at each relevant document; one that is not listed adds 0.
func (g Grades) AveragePrecision(ranked []string, least int) float64 {
	hits, sum := 0, 0.0
	for i, id := range ranked {
		if g[id] >= least {
			hits++
			sum += Ratio(hits, i+1)
		}
	}
	return sum / float64(max(g.Relevant(least), 1))
}

// ReciprocalRank is 1 over the place of the first relevant document, or 0.
func (g Grades) ReciprocalRank(ranked []string, least int) float64 {
	first := slices.IndexFunc(ranked, func(id string) bool { return g[id] >= least })
	return Ratio(1, first+1)
}

// Judged is the share of the first k documents that have a grade at all. The other measures count the rest as no.
func (g Grades) Judged(ranked []string, k int) float64 {
	top := First(ranked, k)
	judged := 0
	for _, id := range top {
		if _, ok := g[id]; ok {
			judged++
		}
	}
	return Ratio(judged, len(top))
}

func (g Grades) hits(ids []string, least int) (count int) {
	for _, id := range ids {
		if g[id] >= least {
			count++
		}
	}
	return count
}

// First gives at most the first k items.
func First[T any](items []T, k int) []T { return items[:max(0, min(k, len(items)))] }

// Ratio is part over whole, and 0 where whole is.
func Ratio(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
