package recall

import (
	"context"
	"maps"
	"slices"

	"jobsift/eval"
	"jobsift/internal/job"
	"jobsift/internal/rank"
	"jobsift/internal/store"
)

// learn measures what labels teach: those of the first rows, and those of the rows that are offered for labelling.
func (t Trial) learn(ctx context.Context, st *store.Reader, rows []rank.Result, m *measurement) error {
	offered, err := rank.ToLabel(ctx, st, t.Request, t.Marks)
	if err != nil {
		return err
	}
	if m.LearningNext, err = t.learnFrom(ctx, st, rows, offered, m); err != nil {
		return err
	}
	m.Learning, err = t.learnFrom(ctx, st, rows, eval.First(rows, t.Marks), m)
	return err
}

// learnFrom marks some rows as a person would, and measures only on the rest: the marked rows and their copies leave both lists.
func (t Trial) learnFrom(ctx context.Context, st *store.Reader, rows, marked []rank.Result, m *measurement) (*Learning, error) {
	rest := maps.Clone(m.grades)
	taught := map[string]bool{}
	t.Request.Grades = map[int64]job.Grade{}
	for i, row := range marked {
		postings, err := postingsOfRows(ctx, st, marked[i:i+1])
		if err != nil {
			return nil, err
		}
		for _, id := range postings {
			t.Request.Grades[row.Job.N] = max(t.Request.Grades[row.Job.N], m.mark(id))
			taught[id] = true
			delete(rest, id)
		}
	}
	learned, err := rank.Deterministic(ctx, st, t.Request)
	if err != nil {
		return nil, err
	}
	var scores [2]float64
	for i, list := range [][]rank.Result{rows, learned.Results} {
		postings, err := postingsOfRows(ctx, st, list)
		if err != nil {
			return nil, err
		}
		postings = slices.DeleteFunc(postings, func(id string) bool { return taught[id] })
		scores[i] = rest.NDCG(postings, FirstPage, eval.Exponential)
	}
	return &Learning{Marks: len(marked), Before: scores[0], After: scores[1]}, nil
}

// mark is the label that a grade of any scale amounts to.
func (m *measurement) mark(posting string) job.Grade {
	switch grade := m.grades[posting]; {
	case grade >= max(m.RecallFrom, int(job.GradeYes)):
		return job.GradeYes
	case grade > 0:
		return job.GradeMaybe
	}
	return job.GradeNo
}
