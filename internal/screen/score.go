package screen

import (
	"fmt"
	"slices"

	"jobsift/internal/match"
	"jobsift/internal/message"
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
		return 3
	case r.Kind == KindLicence:
		return 2
	case r.Kind == KindStatement || r.Kind == KindDegree:
		return 0.5
	}
	return 1
}

// weights gives titles and requirements their full points only as far as the vocabularies can read them. The rest
// falls to the similarity of the texts, which is nearly all that is left in an unknown language.
func (r *Ranking) weights() weights {
	const fewPoints = 2
	known, all, asked := map[Need]float64{}, map[Need]float64{}, 0.0
	for _, requirement := range r.Brief.Requirements {
		if all[requirement.Need] += requirement.weight(); requirement.Kind != KindStatement || requirement.Added {
			known[requirement.Need] += requirement.weight()
		}
		if requirement.Added && requirement.Need == Must {
			asked = 15
		}
	}
	w := weights{similarity: 35, must: 22*min(1, known[Must]/3) + asked, nice: 5 * min(1, known[Nice]/3)}
	w.must, w.nice = max(w.must, min(fewPoints, all[Must])), max(w.nice, min(fewPoints/2, all[Nice]))
	placed := 0.0
	for _, c := range r.Candidates {
		if c.sketch.placed() && r.titled {
			placed++
		}
		if c.nearest != nil {
			w.work = 2 * fewPoints
		}
	}
	w.work = max(w.work, 38*min(1, 1.5*placed/float64(max(len(r.Candidates), 1))))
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
			factors, sum = append(factors, match.Factor{Name: name, Points: tenth(points), Max: tenth(most), Detail: message.Text(detail)}), sum+tenth(points)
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
			// A degree, years and office skills say little of someone from another field.
			detail, relevance := fmt.Sprintf("%d of %d met", met, of), min(1, 0.4+max(c.work, c.similarity))
			if relevance < 1 && earned > 0 {
				detail += ", in a distant field"
			}
			add(name, most, most*relevance*earned/all, detail)
		}
	}
	requirements("must_haves", Must, w.must)
	requirements("nice_to_haves", Nice, w.nice)
	nearest := "no title near the job's"
	if c.nearest != nil {
		nearest = c.nearest.Title
	} else if c.work > 0 {
		nearest = "no known title: judged by the text"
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
