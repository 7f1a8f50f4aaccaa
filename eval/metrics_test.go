package eval_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"jobsift/eval"
)

func TestMeasures(t *testing.T) {
	grades := eval.Grades{"yes": 2, "maybe": 1, "no": 0, "spam": -1}
	list := strings.Fields
	second := 1 / math.Log2(3)
	for name, c := range map[string]struct{ got, want float64 }{
		"the best order scores 1":                  {grades.NDCG(list("yes maybe no"), 10, eval.Exponential), 1},
		"a swap costs its discount":                {grades.NDCG(list("maybe yes"), 10, eval.Exponential), (1 + 3*second) / (3 + second)},
		"and less with a linear gain":              {grades.NDCG(list("maybe yes"), 10, eval.Linear), (1 + 2*second) / (2 + second)},
		"what lies past the cut-off gains nothing": {grades.NDCG(list("maybe yes"), 1, eval.Exponential), 1.0 / 3},
		"an ungraded or bad document counts as no": {grades.NDCG(list("unknown spam"), 10, eval.Linear), 0},
		"an empty ranking scores 0":                {grades.NDCG(nil, 10, eval.Linear), 0},
		"recall counts from the least grade":       {grades.Recall(list("maybe"), 2), 0},
		"precision divides by the cut-off":         {grades.Precision(list("yes maybe"), 10, 1), 0.2},
		"a lost document lowers average precision": {grades.AveragePrecision(list("no yes"), 1), 0.25},
		"reciprocal rank is of the first hit":      {grades.ReciprocalRank(list("no spam maybe yes"), 1), 1.0 / 3},
		"and 0 without one":                        {grades.ReciprocalRank(list("no"), 1), 0},
		"a no is judged, and an unknown is not":    {grades.Judged(list("no unknown yes"), 2), 0.5},

		"five gains of five are rare":     {eval.PairedTest([]float64{.1, .2, .3, .1, .2}), 2.0 / 32},
		"a gain and a loss prove nothing": {eval.PairedTest([]float64{.1, -.1}), 1},
		"twenty gains are sampled":        {eval.PairedTest(slices.Repeat([]float64{.1}, 20)), 0.0001},
	} {
		if math.Abs(c.got-c.want) > 1e-12 {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestAnIntervalNarrowsWithMoreProfiles(t *testing.T) {
	values := []float64{0.2, 0.4, 0.6, 0.8}
	few, many := eval.Bootstrap(values), eval.Bootstrap(slices.Repeat(values, 25))
	// The standard error of the hundred is 0.0224.
	if math.Abs(many.Low-0.456) > 0.005 || math.Abs(many.High-0.544) > 0.005 || few.Low >= many.Low {
		t.Errorf("got %v for four and %v for a hundred", few, many)
	}
	if got := eval.Bootstrap(values[:1]); got != nil {
		t.Errorf("one value has the interval %v", got)
	}
}
