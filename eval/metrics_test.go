package eval_test

import (
	"math"
	"strings"
	"testing"

	"jobsift/eval"
)

func TestMetrics(t *testing.T) {
	grades := eval.Grades{"yes": 2, "maybe": 1, "no": 0}
	for _, c := range []struct {
		name, ranked string
		k, hits      int
		ndcg         float64
	}{
		{"the best order scores 1", "yes maybe no", 10, 2, 1},
		{"a swap costs its discount", "maybe yes", 10, 2, (1 + 3/math.Log2(3)) / (3 + 1/math.Log2(3))},
		{"what lies past the cut-off gains nothing", "maybe yes", 1, 2, 1.0 / 3},
		{"an ungraded document counts as no", "unknown no", 10, 0, 0},
		{"an empty ranking scores 0", "", 10, 0, 0},
		{"so does a cut-off before the first", "yes", -1, 1, 0},
	} {
		ranked := strings.Fields(c.ranked)
		if ndcg, hits := grades.NDCG(ranked, c.k), grades.Hits(ranked, 1); math.Abs(ndcg-c.ndcg) > 1e-12 || hits != c.hits {
			t.Errorf("%s: nDCG %v and %d hits, want %v and %d", c.name, ndcg, hits, c.ndcg, c.hits)
		}
	}
}
