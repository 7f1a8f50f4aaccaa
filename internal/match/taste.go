package match

import (
	"math"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// Mark is a job that the person has labelled.
type Mark struct {
	Job   *job.Job
	Grade job.Grade
}

const (
	// tasteMost is the most points that labels can add or take.
	tasteMost = 12.0
	// tasteDoubt is the weight of "no opinion" among a job's labelled neighbours, so that one faint likeness moves little.
	tasteDoubt = 0.25
	// maxMarks bounds the cost of judging one job; the latest marks are kept.
	maxMarks = 200
)

// taste moves a job towards the grades of the labelled jobs that it resembles: a kernel-weighted mean
// over their titles, occupations, skills, level, workplace and employer.
type taste struct {
	rarity Rarity
	marks  []Mark
	grades map[int64]job.Grade
	// byTrait lists, for each trait, the marks that have it, with its weight in their unit vector.
	byTrait map[trait][]markWeight
}

type trait struct {
	kind byte
	name string
}

type markWeight struct {
	mark   int
	weight float64
}

func newTaste(marks []Mark, rarity Rarity) taste {
	t := taste{rarity: rarity, marks: marks[max(0, len(marks)-maxMarks):], grades: map[int64]job.Grade{}, byTrait: map[trait][]markWeight{}}
	for _, mark := range marks {
		t.grades[mark.Job.N] = mark.Grade
	}
	for i, mark := range t.marks {
		length := t.traits(mark.Job, func(trait, float64) {})
		t.traits(mark.Job, func(key trait, weight float64) {
			t.byTrait[key] = append(t.byTrait[key], markWeight{i, weight / length})
		})
	}
	return t
}

// traits visits a job's traits, and gives the length of their vector. Each group has a fixed share, however many words or skills it holds.
func (t *taste) traits(j *job.Job, visit func(trait, float64)) float64 {
	squares := 0.0
	add := func(kind byte, name string, weight float64) {
		if name != "" {
			visit(trait{kind, name}, weight)
			squares += weight * weight
		}
	}
	title := words.Split(j.Title)
	for _, word := range title {
		add('t', word, 1/math.Sqrt(float64(len(title))))
	}
	for _, o := range j.Facts.Occupations {
		add('o', o.Name, 0.7*o.Weight)
	}
	total := 0.0
	for _, s := range j.Facts.Skills {
		weight := t.rarity.weight(s.Name)
		total += weight * weight
	}
	for _, s := range j.Facts.Skills {
		add('s', s.Name, t.rarity.weight(s.Name)/math.Sqrt(total))
	}
	add('l', string(j.Facts.Seniority), 0.5)
	add('w', string(j.Facts.Workplace), 0.25)
	add('c', j.Company, 0.5)
	return math.Max(math.Sqrt(squares), 1e-9)
}

// leaning is what a grade says: away, neither way, or towards.
func leaning(grade job.Grade) float64 { return [...]float64{-1, 0, 1}[grade] }

func (m *Matcher) tastePoints(j *job.Job, s *sheet) float64 {
	t := &m.taste
	if len(t.marks) == 0 {
		return 0
	}
	likeness := make([]float64, len(t.marks))
	length := t.traits(j, func(key trait, weight float64) {
		for _, shared := range t.byTrait[key] {
			likeness[shared.mark] += weight * shared.weight
		}
	})
	sum, weights := 0.0, tasteDoubt
	for i, mark := range t.marks {
		cosine := likeness[i] / length
		likeness[i] = cosine * cosine * cosine
		sum, weights = sum+likeness[i]*leaning(mark.Grade), weights+likeness[i]
	}
	points := tasteMost * sum / weights
	if s.explains() {
		t.describe(j, points, likeness, s)
	}
	// A gain closes at most half the distance to 100, so that liked jobs keep their order instead of tying there.
	return min(points, s.room/2*max(0, sum)/weights)
}

// describe names the mark that pulls hardest in the direction taken.
func (t *taste) describe(j *job.Job, points float64, likeness []float64, s *sheet) {
	nearest := -1
	for i, mark := range t.marks {
		if leaning(mark.Grade)*points > 0 && (nearest < 0 || likeness[i] > likeness[nearest]) {
			nearest = i
		}
	}
	if nearest < 0 {
		return
	}
	switch like := t.marks[nearest].Job; {
	case like.N == j.N:
		s.detail("you labelled it yourself")
	case points >= 2:
		s.reason("like %q, which you labelled yes", like.Title)
	case points <= -2:
		s.tradeoff("like %q, which you labelled no", like.Title)
	default:
		s.detail("a little like %q, which you labelled", like.Title)
	}
}
