// Package eval holds the metrics by which `jobsift eval recall` measures a ranking against labels.
package eval

import (
	"maps"
	"math"
	"slices"
)

// Grades holds one person's grade of each document, by id. A document without one counts as 0.
type Grades map[string]int

// NDCG is the discounted gain of the first k documents against that of the best order, with a gain of 2^grade - 1.
// It is 0 where no document has a gain.
func (g Grades) NDCG(ranked []string, k int) float64 {
	found := make([]int, len(ranked))
	for i, id := range ranked {
		found[i] = g[id]
	}
	ideal := slices.Sorted(maps.Values(g))
	slices.Reverse(ideal)
	if best := dcg(ideal, k); best > 0 {
		return dcg(found, k) / best
	}
	return 0
}

func dcg(found []int, k int) (sum float64) {
	for i, grade := range found[:max(0, min(k, len(found)))] {
		sum += (math.Exp2(float64(grade)) - 1) / math.Log2(float64(i+2))
	}
	return sum
}

// Hits counts the documents graded least or better, which is what precision and recall divide.
func (g Grades) Hits(ids []string, least int) (count int) {
	for _, id := range ids {
		if g[id] >= least {
			count++
		}
	}
	return count
}
