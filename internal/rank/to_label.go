package rank

import (
	"context"
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/store"
)

// labelPool is how far down a ranking a label can still change its first pages.
const labelPool, mostLabelPool = 30, 300

// ToLabel picks, among the best rows without a label, those whose labels would say most about the others.
func ToLabel(ctx context.Context, st *store.Reader, request Request, wanted int) ([]Result, error) {
	request.Top = len(request.Grades) + max(labelPool, min(3*wanted, mostLabelPool))
	ranking, err := Deterministic(ctx, st, request)
	if err != nil {
		return nil, err
	}
	m, err := NewMatcher(ctx, st, request)
	if err != nil {
		return nil, err
	}
	rows := slices.DeleteFunc(ranking.Results, func(row Result) bool { return row.Label != nil })
	rows = rows[:min(len(rows), request.Top-len(request.Grades))]
	jobs := make([]*job.Job, len(rows))
	for i, row := range rows {
		jobs[i] = row.Job
	}
	var picked []Result
	for _, i := range m.MostTelling(jobs, wanted) {
		picked = append(picked, rows[i])
	}
	return picked, nil
}
