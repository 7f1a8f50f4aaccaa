package match

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// feature is something that a job has and a person may like: a word of its title, a skill, its employer.
type feature struct {
	kind featureKind
	name string
}

type featureKind uint8

const (
	titleWord featureKind = iota
	ownOccupation
	namedSkill
	employer
	condition
)

func (f feature) String() string {
	if f.kind == titleWord {
		return strconv.Quote(f.name)
	}
	return strings.ReplaceAll(f.name, "_", "-")
}

type component struct {
	feature
	value float64
}

// vector is a job's features. Its length is at most 1.
type vector []component

// vectorOf gives each kind of feature a fixed share, however many words or skills a job has of it.
func (l *labelModel) vectorOf(j *job.Job) vector {
	f := &j.Facts
	v := make(vector, 0, 16+len(f.Skills))
	start := 0
	add := func(kind featureKind, name string, value float64) {
		if name != "" {
			v = append(v, component{feature{kind, name}, value})
		}
	}
	closeGroup := func(share float64) {
		squares := 0.0
		for _, part := range v[start:] {
			squares += part.value * part.value
		}
		for ; start < len(v); start++ {
			v[start].value *= math.Sqrt(share / squares)
		}
	}
	for _, word := range words.Split(j.Title) {
		add(titleWord, word, 1)
	}
	closeGroup(0.25)
	for _, o := range f.Occupations {
		add(ownOccupation, o.Name, o.Weight)
	}
	closeGroup(0.15)
	for _, s := range f.Skills {
		add(namedSkill, s.Name, needWeight(s)*l.rarity.weight(s.Name))
	}
	for _, needed := range slices.Concat(f.Licences, f.Languages) {
		add(namedSkill, needed, 2)
	}
	closeGroup(0.3)
	add(employer, j.Company, 1)
	closeGroup(0.12)
	for _, name := range append([]string{string(f.Seniority), string(f.Workplace), string(f.EmploymentType)}, f.Shifts...) {
		add(condition, name, 1)
	}
	closeGroup(0.18)
	return v
}

// likenesses gives the dot product of each pair.
func likenesses(vectors []vector) [][]float64 {
	type holder struct {
		index int
		value float64
	}
	holders := map[feature][]holder{}
	products := make([][]float64, len(vectors))
	for i, v := range vectors {
		products[i] = make([]float64, len(vectors))
		for _, part := range v {
			holders[part.feature] = append(holders[part.feature], holder{i, part.value})
		}
	}
	for i, v := range vectors {
		for _, part := range v {
			for _, other := range holders[part.feature] {
				products[i][other.index] += part.value * other.value
			}
		}
	}
	return products
}

// observe takes out of a covariance matrix what a label on one job tells of each pair.
func observe(unknown [][]float64, at int) {
	told := slices.Clone(unknown[at])
	for i := range unknown {
		for k := range unknown {
			unknown[i][k] -= told[i] * told[k] / (told[at] + labelNoise)
		}
	}
}

// solve gives x for a·x = b by elimination, and overwrites both. a is positive definite, so no pivot is zero.
func solve(a [][]float64, b []float64) []float64 {
	for pivot := range a {
		for row := range a {
			if row == pivot {
				continue
			}
			ratio := a[row][pivot] / a[pivot][pivot]
			for column := pivot; column < len(a); column++ {
				a[row][column] -= ratio * a[pivot][column]
			}
			b[row] -= ratio * b[pivot]
		}
	}
	for i := range b {
		b[i] /= a[i][i]
	}
	return b
}
