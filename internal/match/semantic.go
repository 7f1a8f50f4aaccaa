package match

import (
	"math"

	"jobsift/internal/job"
)

const (
	// semanticGain is what a job gains or loses at two standard deviations from the mean, and beyond.
	semanticGain = 10
	// leastSpread keeps a few jobs that are all alike from being pulled apart.
	leastSpread = 0.02
)

// Similarity says how alike the embeddings of some jobs and of a profile are.
type Similarity struct {
	byJob        map[int64]float64
	mean, spread float64
}

// NewSimilarity takes cosines by job row number. Each model has a scale of its own, which those of the best jobs set.
func NewSimilarity(byJob map[int64]float64, best []float64) *Similarity {
	s := &Similarity{byJob: byJob}
	for _, cosine := range best {
		s.mean += cosine / float64(len(best))
	}
	variance := 0.0
	for _, cosine := range best {
		variance += (cosine - s.mean) * (cosine - s.mean) / float64(len(best))
	}
	s.spread = max(math.Sqrt(variance), leastSpread)
	return s
}

func (m *Matcher) semanticPoints(j *job.Job, n *notes) float64 {
	s := m.setting.Similarity
	cosine, embedded := s.byJob[j.N]
	if !embedded {
		return 0
	}
	n.detail("similarity %.2f to the profile; the best jobs average %.2f", cosine, s.mean)
	return max(-semanticGain, semanticGain*(cosine-s.mean)/s.spread/2)
}
