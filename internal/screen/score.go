package screen

import (
	"fmt"
	"slices"

	"jobsift/internal/match"
)

// weights are the points that each factor can give for one job. They add up to 100.
type weights struct{ similarity, work, must, nice, meaning float64 }

const (
	// modelShare is how far a model's opinion pulls a score towards its own.
	modelShare = 0.5
	// avoidPoints is what each thing to avoid costs.
	avoidPoints = 10
)

// weight is a requirement's share among those of its need. The role has a factor of its own.
func (r Requirement) weight() float64 {
	switch {
	case r.Kind == KindRole:
		return 0
	case r.Added:
		return 2
	case r.Kind == KindLicence || r.Kind == KindLanguage:
		return 1.5
	case r.Kind == KindStatement || r.Kind == KindDegree:
		return 0.5
	}
	return 1
}

// weights gives requirements their full points only when there are enough of them to judge by. What they and the
// titles cannot tell falls to the similarity of the texts, which is all that is left in an unknown language.
func (r *Ranking) weights() weights {
	total := map[Need]float64{}
	for _, requirement := range r.Brief.Requirements {
		if requirement.Met > 0 || requirement.Kind != KindStatement || requirement.Added {
			total[requirement.Need] += requirement.weight()
		}
	}
	w := weights{similarity: 40, must: 32 * min(1, total[Must]/3), nice: 8 * min(1, total[Nice]/3)}
	if slices.ContainsFunc(r.Candidates, func(c *Candidate) bool { return c.work > 0 }) {
		w.work = 20
	}
	if slices.ContainsFunc(r.Candidates, func(c *Candidate) bool { return c.meaning != nil }) {
		w.meaning = 25
	}
	scale := 100 / (w.similarity + w.work + w.must + w.nice + w.meaning)
	return weights{w.similarity * scale, w.work * scale, w.must * scale, w.nice * scale, w.meaning * scale}
}

func (w weights) factors(b *Brief, c *Candidate) []match.Factor {
	factors, sum := make([]match.Factor, 0, 5), 0.0
	add := func(name string, most, points float64, detail string) {
		if most > 0 || tenth(points) != 0 {
			factors, sum = append(factors, match.Factor{Name: name, Points: tenth(points), Max: tenth(most), Detail: detail}), sum+tenth(points)
		}
	}
	requirements := func(name string, need Need, most float64) {
		earned, all := 0.0, 0.0
		for i, r := range b.Requirements {
			if r.Need == need {
				earned, all = earned+r.weight()*c.Checks[i].credit, all+r.weight()
			}
		}
		if met, of := c.tally(need); all > 0 {
			add(name, most, most*earned/all, fmt.Sprintf("%d of %d met", met, of))
		}
	}
	requirements("must_haves", Must, w.must)
	requirements("nice_to_haves", Nice, w.nice)
	nearest := "no title near the job's"
	if c.nearest != nil {
		nearest = c.nearest.Title
	}
	add("line_of_work", w.work, w.work*c.work, nearest)
	add("text_similarity", w.similarity, w.similarity*c.similarity, "the telling words that resume and job share")
	if c.meaning != nil {
		add("meaning", w.meaning, w.meaning**c.meaning, "by the embedding model")
	}
	if met, _ := c.tally(Avoid); met > 0 {
		add("avoided", 0, -min(sum, float64(met*avoidPoints)), fmt.Sprintf("shows %d of what is to be avoided", met))
	}
	if c.Opinion != nil {
		add("model", 0, modelShare*(c.Opinion.Score-sum), fmt.Sprintf("the model gives %.0f", c.Opinion.Score))
	}
	return factors
}
