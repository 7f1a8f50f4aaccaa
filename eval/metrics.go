package eval

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"jobsift/internal/job"
)

// grades holds a profile's grade of each posting, by id. A posting without one counts as 0.
type grades map[string]job.Grade

// ndcg is the discounted gain of the first k postings against that of the best order, with a gain of 2^grade - 1.
func (g grades) ndcg(ranked []string, k int) float64 {
	found := make([]job.Grade, len(ranked))
	for i, id := range ranked {
		found[i] = g[id]
	}
	ideal := slices.SortedFunc(maps.Values(g), func(a, b job.Grade) int { return cmp.Compare(b, a) })
	return ratio(dcg(found, k), dcg(ideal, k))
}

func dcg(found []job.Grade, k int) (sum float64) {
	for i, grade := range found[:min(k, len(found))] {
		sum += (math.Exp2(float64(grade)) - 1) / math.Log2(float64(i+2))
	}
	return sum
}

// hits counts the postings graded least or better.
func (g grades) hits(ids []string, least job.Grade) (count int) {
	for _, id := range ids {
		if g[id] >= least {
			count++
		}
	}
	return count
}

func ratio[N int | float64](part, whole N) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
