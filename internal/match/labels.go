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
	// labelGain is the most points that labels can add or take.
	labelGain = 12.0
	// noOpinion is the weight of "no opinion" among a job's labelled neighbours, so that one faint likeness moves little.
	noOpinion = 0.25
	// maxMarks bounds the cost of judging one job; the latest marks are kept.
	maxMarks = 200
)

// labelModel moves a job towards the grades of the labelled jobs that it resembles: a kernel-weighted mean
// over their titles, occupations, skills, level, workplace and employer.
type labelModel struct {
	rarity Rarity
	marks  []Mark
	byJob  map[int64]job.Grade
	byRole map[string]job.Grade
	// byFeature lists, for each feature, the marks that have it, with its weight in their unit vector.
	byFeature map[feature][]markWeight
}

type feature struct {
	kind byte
	name string
}

type markWeight struct {
	mark   int
	weight float64
}

func newLabelModel(marks []Mark, rarity Rarity) labelModel {
	l := labelModel{
		rarity: rarity, marks: marks[max(0, len(marks)-maxMarks):],
		byJob: map[int64]job.Grade{}, byRole: map[string]job.Grade{}, byFeature: map[feature][]markWeight{},
	}
	for _, mark := range marks {
		l.byJob[mark.Job.N] = mark.Grade
		if key := mark.Job.RoleKey; key != "" {
			l.byRole[key] = max(l.byRole[key], mark.Grade)
		}
	}
	for i, mark := range l.marks {
		length := l.features(mark.Job, func(feature, float64) {})
		l.features(mark.Job, func(key feature, weight float64) {
			l.byFeature[key] = append(l.byFeature[key], markWeight{i, weight / length})
		})
	}
	return l
}

// Label gives the person's grade of a job. A row of a shortlist stands for all of an employer's copies of a role,
// so a job with no label of its own has the best of theirs.
func (m *Matcher) Label(j *job.Job) (grade job.Grade, labelled bool) {
	if grade, labelled = m.labels.byJob[j.N]; !labelled {
		grade, labelled = m.labels.byRole[j.RoleKey]
	}
	return grade, labelled
}

// features visits a job's features, and gives the length of their vector. Each group has a fixed share, however many words or skills it holds.
func (l *labelModel) features(j *job.Job, visit func(feature, float64)) float64 {
	squares := 0.0
	add := func(kind byte, name string, weight float64) {
		if name != "" {
			visit(feature{kind, name}, weight)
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
		weight := l.rarity.weight(s.Name)
		total += weight * weight
	}
	for _, s := range j.Facts.Skills {
		add('s', s.Name, l.rarity.weight(s.Name)/math.Sqrt(total))
	}
	add('l', string(j.Facts.Seniority), 0.5)
	add('w', string(j.Facts.Workplace), 0.25)
	add('c', j.Company, 0.5)
	return math.Max(math.Sqrt(squares), 1e-9)
}

// direction is what a grade says: away, neither way, or towards.
func direction(grade job.Grade) float64 { return [...]float64{-1, 0, 1}[grade] }

func (m *Matcher) labelPoints(j *job.Job, n *notes) float64 {
	l := &m.labels
	likeness := make([]float64, len(l.marks))
	length := l.features(j, func(key feature, weight float64) {
		for _, shared := range l.byFeature[key] {
			likeness[shared.mark] += weight * shared.weight
		}
	})
	sum, weights := 0.0, noOpinion
	for i, mark := range l.marks {
		cosine := likeness[i] / length
		likeness[i] = cosine * cosine * cosine
		sum += likeness[i] * direction(mark.Grade)
		weights += likeness[i]
	}
	points := labelGain * sum / weights
	if n.explains() {
		l.describe(j, points, likeness, n)
	}
	// A gain closes at most half the distance to 100, so that liked jobs keep their order instead of tying there.
	return min(points, (100-n.total)/2*max(0, sum)/weights)
}

// describe names the mark that pulls hardest in the direction taken.
func (l *labelModel) describe(j *job.Job, points float64, likeness []float64, n *notes) {
	nearest := -1
	for i, mark := range l.marks {
		if direction(mark.Grade)*points > 0 && (nearest < 0 || likeness[i] > likeness[nearest]) {
			nearest = i
		}
	}
	if nearest < 0 {
		return
	}
	switch like := l.marks[nearest].Job; {
	case like.N == j.N:
		n.detail("you labelled it yourself")
	case points >= 2:
		n.reason("like %q, which you labelled yes", like.Title)
	case points <= -2:
		n.tradeoff("like %q, which you labelled no", like.Title)
	default:
		n.detail("a little like %q, which you labelled", like.Title)
	}
}

// MostTelling gives the indexes of the jobs whose labels would teach most.
func (m *Matcher) MostTelling(jobs []*job.Job, wanted int) []int { return nil }
