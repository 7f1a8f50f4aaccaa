package store

import (
	"context"
	"encoding/json"
	"fmt"

	"jobsift/internal/job"
)

// Requirements gives what a job asks of an applicant, in the posting's order.
func (r *Reader) Requirements(ctx context.Context, n int64) ([]job.Requirement, error) {
	all, err := r.RequirementsOf(ctx, []int64{n})
	return all[n], err
}

// RequirementsOf gives the requirements of several jobs, by row number. The caller must not change them.
func (r *Reader) RequirementsOf(ctx context.Context, ns []int64) (map[int64][]job.Requirement, error) {
	fetch := func(ns []int64) (map[int64][]job.Requirement, error) { return r.readRequirements(ctx, ns) }
	lists, err := r.remembering().requirements.get(ns, fetch, func(all []job.Requirement) int { return 1 + len(all) })
	byN := make(map[int64][]job.Requirement, len(lists))
	for i, requirements := range lists {
		byN[ns[i]] = requirements
	}
	return byN, err
}

func (r *Reader) readRequirements(ctx context.Context, ns []int64) (map[int64][]job.Requirement, error) {
	rows, err := r.q.RequirementsOfJobs(ctx, list(ns))
	if err != nil {
		return nil, err
	}
	all := make(map[int64][]job.Requirement, len(ns))
	for _, row := range rows {
		requirement := job.Requirement{Text: row.Text, Must: row.Must != 0, Weight: row.Weight, Language: row.Language}
		if err := json.Unmarshal([]byte(row.Asks), &requirement.Asks); err != nil {
			return nil, fmt.Errorf("requirements of the job in row %d: %w", row.N, err)
		}
		all[row.N] = append(all[row.N], requirement)
	}
	return all, nil
}
