package eval

import (
	"math"
	"math/rand/v2"
	"slices"
)

// samples is how many times a resampling method draws. Its seed is fixed, so the same values always give the same answer.
const samples = 10_000

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// Mean is the mean of some values, and 0 of none.
func Mean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return sum / float64(max(len(values), 1))
}

// Interval is the range that holds a mean with 95% confidence.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Bootstrap gives the percentile bootstrap interval of the values' mean. It is nil for fewer than two.
func Bootstrap(values []float64) *Interval {
	if len(values) < 2 {
		return nil
	}
	random := seeded()
	means := make([]float64, samples)
	for i := range means {
		for range values {
			means[i] += values[random.IntN(len(values))] / float64(len(values))
		}
	}
	slices.Sort(means)
	return &Interval{Low: means[samples*25/1000], High: means[samples*975/1000]}
}

// PairedTest is the two-sided p-value of Fisher's randomisation test: how often a mean difference so large would
// arise if each difference were as likely to have the other sign. It is exact for up to 16 differences.
func PairedTest(differences []float64) float64 {
	const exactUpTo = 16
	trials := samples
	if len(differences) <= exactUpTo {
		trials = 1 << len(differences)
	}
	random := seeded()
	observed := math.Abs(Mean(differences))
	flipped := make([]float64, len(differences))
	asLarge := 0
	for trial := range trials {
		for i, difference := range differences {
			flips := trial>>i&1 == 1
			if len(differences) > exactUpTo && trial > 0 {
				flips = random.IntN(2) == 1
			}
			flipped[i] = difference
			if flips {
				flipped[i] = -difference
			}
		}
		if math.Abs(Mean(flipped)) >= observed-1e-12 {
			asLarge++
		}
	}
	return Ratio(asLarge, trials)
}
