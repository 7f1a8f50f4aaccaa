package match

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"jobsift/internal/job"
)

// Mark is a job that the person has labelled.
type Mark struct {
	Job   *job.Job
	Grade job.Grade
}

const (
	// labelGain is the most points that labels can add or take, and what a surprise of one grade is worth.
	labelGain = 15.0
	// maxMarks bounds the cost of learning; the latest marks are kept.
	maxMarks = 200
	// labelNoise is how much of a grade no feature explains, and labelBias how much is the person's own strictness.
	labelNoise, labelBias = 0.5, 0.3
)

// labelModel learns what the score misses. It is a ridge regression of each label's surprise, which is its grade
// less the grade that the job's score foretold, on the job's features.
type labelModel struct {
	rarity  Rarity
	marks   []Mark
	byJob   map[int64]job.Grade
	byRole  map[string]job.Grade
	weights map[feature]float64
}

func newLabelModel(marks []Mark, rarity Rarity) labelModel {
	l := labelModel{rarity: rarity, marks: marks[max(0, len(marks)-maxMarks):], byJob: map[int64]job.Grade{}, byRole: map[string]job.Grade{}}
	for _, mark := range marks {
		l.byJob[mark.Job.N] = mark.Grade
		if key := mark.Job.RoleKey; key != "" {
			l.byRole[key] = max(l.byRole[key], mark.Grade)
		}
	}
	return l
}

// Label gives the person's grade of a job. A row of a shortlist stands for all of an employer's copies of a role,
// so a job with no label of its own has the best of theirs.
func (m *Matcher) Label(j *job.Job) (grade job.Grade, labelled bool) {
	grade, labelled = m.labels.byJob[j.N]
	if !labelled {
		grade, labelled = m.labels.byRole[j.RoleKey]
	}
	return grade, labelled
}

// expectedGrade is what a score foretells. It stays short of yes and of no, so that each of those always teaches.
func expectedGrade(score float64) float64 {
	const maybeAt, perPoint, least, most = 75, 0.03, 0.4, 1.5
	return min(most, max(least, 1+perPoint*(score-maybeAt)))
}

// learn fits the weights. It runs once the other signals are ready.
func (m *Matcher) learn() {
	l := &m.labels
	vectors := make([]vector, len(l.marks))
	surprises := make([]float64, len(l.marks))
	for i, mark := range l.marks {
		score, _ := m.Miss(mark.Job)
		vectors[i] = l.vectorOf(mark.Job)
		surprises[i] = float64(mark.Grade) - expectedGrade(score)
	}
	likeness := likenesses(vectors)
	for i := range likeness {
		for k := range likeness {
			likeness[i][k] += labelBias
		}
		likeness[i][i] += labelNoise
	}
	l.weights = map[feature]float64{}
	for i, share := range solve(likeness, surprises) {
		for _, part := range vectors[i] {
			l.weights[part.feature] += labelGain * share * part.value
		}
	}
}

func (m *Matcher) labelPoints(j *job.Job, n *notes) float64 {
	l := &m.labels
	parts := l.vectorOf(j)
	points := 0.0
	for i := range parts {
		parts[i].value *= l.weights[parts[i].feature]
		points += parts[i].value
	}
	points = max(-labelGain, min(labelGain, points))
	if n.explains() {
		l.describe(j, points, parts, n)
	}
	// A gain shrinks as it nears 100, so that liked jobs keep their order instead of tying there.
	if room := 100 - n.total; points > 0 && room > 0 {
		return room * (1 - math.Exp(-points/room))
	}
	return points
}

// describe names the features that pull hardest in the direction taken. parts hold each one's points.
func (l *labelModel) describe(j *job.Job, points float64, parts vector, n *notes) {
	const noticeable, mostNamed = 1, 3
	slices.SortStableFunc(parts, func(a, b component) int { return cmp.Compare(b.value*points, a.value*points) })
	var names list
	for _, part := range parts {
		isNamed := func(name string) bool { return strings.EqualFold(name, part.String()) }
		if part.value*points > 0 && len(names) < mostNamed && !slices.ContainsFunc(names, isNamed) {
			names = append(names, part.String())
		}
	}
	_, labelled := l.byJob[j.N]
	switch {
	case labelled:
		n.detail("you labelled it yourself")
	case len(names) == 0:
	case points >= noticeable:
		n.reason("your labels favour %s", names)
	case points <= -noticeable:
		n.tradeoff("your labels speak against %s", names)
	default:
		n.detail("your labels say little of %s", names)
	}
}

// MostTelling gives the indexes of the jobs, which come best first, whose labels would say most about the others.
// Each pick is like many high rows, and unlike the jobs that are labelled or picked already.
func (m *Matcher) MostTelling(jobs []*job.Job, wanted int) []int {
	var vectors []vector
	for _, j := range jobs {
		vectors = append(vectors, m.labels.vectorOf(j))
	}
	for _, mark := range m.labels.marks {
		vectors = append(vectors, m.labels.vectorOf(mark.Job))
	}
	unknown := likenesses(vectors)
	for i := len(jobs); i < len(vectors); i++ {
		observe(unknown, i)
	}
	var picked []int
	for len(picked) < min(wanted, len(jobs)) {
		best := -1
		most := -1.0
		for i := range jobs {
			told := 0.0
			for k := range jobs {
				told += unknown[i][k] * unknown[i][k] / math.Log2(float64(k+4))
			}
			told /= unknown[i][i] + labelNoise
			if told > most && !slices.Contains(picked, i) {
				best = i
				most = told
			}
		}
		picked = append(picked, best)
		observe(unknown, best)
	}
	return picked
}
