package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/store/gen"
	"jobsift/internal/words"
)

// Jobs gives the jobs with these row numbers, in the same order; numbers that name none are left out.
func (r *Reader) Jobs(ctx context.Context, ns []int64) ([]*job.Job, error) {
	rows, err := r.q.JobsByN(ctx, list(ns))
	if err != nil {
		return nil, err
	}
	byN := make(map[int64]*job.Job, len(rows))
	for i := range rows {
		if byN[rows[i].Job.N], err = decodeJob(&rows[i]); err != nil {
			return nil, err
		}
	}
	jobs := make([]*job.Job, 0, len(rows))
	for _, n := range ns {
		if j := byN[n]; j != nil {
			jobs = append(jobs, j)
		}
	}
	return jobs, nil
}

func decodeJob(from *gen.JobsByNRow) (*job.Job, error) {
	row := &from.Job
	j := &job.Job{
		N: row.N, ID: row.ID, Title: row.Title, Company: row.Company, Location: row.Location, URL: row.Url.String, Via: row.Via.String,
		RoleKey: row.RoleKey, PostedAt: job.Unstamp(row.PostedAt.String), FirstSeenAt: job.Unstamp(row.FirstSeenAt),
		LastSeenAt: job.Unstamp(from.LastSeenAt), ClosedAt: job.Unstamp(row.ClosedAt.String),
		RepostOf: row.RepostOf.String, Reposts: int(row.Reposts), Revision: row.Revision,
	}
	if err := json.Unmarshal([]byte(row.Facts), &j.Facts); err != nil {
		return nil, fmt.Errorf("facts of job %s: %w", row.ID, err)
	}
	if err := json.Unmarshal([]byte(row.Findings), &j.Findings); err != nil {
		return nil, fmt.Errorf("findings of job %s: %w", row.ID, err)
	}
	return j, nil
}

// JobByN gives the job with that row number.
func (r *Reader) JobByN(ctx context.Context, n int64) (*job.Job, error) {
	jobs, err := r.Jobs(ctx, []int64{n})
	if err != nil {
		return nil, err
	}
	if len(jobs) == 0 {
		return nil, job.Errorf(job.NotFound, "the job is no longer in the store").WithHint("Search for it again.")
	}
	return jobs[0], nil
}

// shortestPrefix is the fewest characters of an id that may stand for it.
const shortestPrefix = 4

// Job finds a job by its id, an id that it had before a merge, the start of one, a source's own id, or its link.
func (r *Reader) Job(ctx context.Context, ref string) (*job.Job, error) {
	ref = strings.TrimSpace(ref)
	if ref == "" {
		return nil, job.Errorf(job.InvalidArgument, "no job id was given").WithHint("Take an id from a search or a ranking.")
	}
	var ns []int64
	var err error
	if id := strings.ToLower(ref); len(id) >= shortestPrefix {
		ns, err = r.q.JobsByIDPrefix(ctx, gen.JobsByIDPrefixParams{Low: id, High: id + "~"})
	}
	if err == nil && len(ns) == 0 {
		ns, err = r.q.JobsByReference(ctx, ref)
	}
	switch {
	case err != nil:
		return nil, err
	case len(ns) == 0:
		return nil, job.Errorf(job.NotFound, "no job has the id %q", words.Clip(ref, 80)).WithHint("Take an id from a search or a ranking.")
	case len(ns) > 1:
		return nil, job.Errorf(job.InvalidArgument, "%q names more than one job", words.Clip(ref, 80)).WithHint("Give the whole id, as a search or a ranking shows it.")
	}
	return r.JobByN(ctx, ns[0])
}

// JobsOfRole gives one employer's copies of a role, oldest first.
func (r *Reader) JobsOfRole(ctx context.Context, roleKey string) ([]*job.Job, error) {
	ns, err := r.q.JobsOfRole(ctx, roleKey)
	if err != nil || len(ns) == 0 {
		return nil, err
	}
	return r.Jobs(ctx, ns)
}

// Text gives a job's cleaned description and the evidence for its facts.
func (r *Reader) Text(ctx context.Context, n int64) (string, []job.Evidence, error) {
	row, err := r.q.JobText(ctx, n)
	if err != nil {
		return "", nil, err
	}
	var evidence []job.Evidence
	err = json.Unmarshal([]byte(row.Evidence), &evidence)
	return row.Description, evidence, err
}

// Gated gives the row numbers, ascending, of the jobs whose gate tokens satisfy an FTS5 query.
func (r *Reader) Gated(ctx context.Context, query string) ([]int64, error) {
	const numbersPerCard = 30
	found, err := r.remembering().gated.get([]string{query}, func([]string) (map[string][]int64, error) {
		ns, err := r.q.GatedJobs(ctx, query)
		return map[string][]int64{query: ns}, err
	}, func(ns []int64) int { return 1 + (len(ns)+len(query))/numbersPerCard })
	if err != nil {
		return nil, err
	}
	return slices.Clone(found[0]), nil
}

// LatestGated is Gated from the other end: at most limit row numbers below the given one, descending.
func (r *Reader) LatestGated(ctx context.Context, query string, below int64, limit int) ([]int64, error) {
	return r.q.LatestGatedJobs(ctx, gen.LatestGatedJobsParams{Query: query, Below: below, RowLimit: int64(limit)})
}

// Description gives a job's cleaned description alone.
func (r *Reader) Description(ctx context.Context, n int64) (string, error) {
	return r.q.Description(ctx, n)
}

// RoleCopies gives the row numbers of the jobs that JobsOfRole would give.
func (r *Reader) RoleCopies(ctx context.Context, roleKey string) ([]int64, error) {
	return r.q.JobsOfRole(ctx, roleKey)
}

// RevisedAfter gives the jobs that arrived or changed materially after a revision.
func (r *Reader) RevisedAfter(ctx context.Context, revision int64) ([]int64, error) {
	return r.q.JobsRevisedAfter(ctx, revision)
}

// LastRevision is the revision of the latest arrival or material change; 0 in an empty store.
func (r *Reader) LastRevision(ctx context.Context) (int64, error) { return r.q.LastRevision(ctx) }

// PostingIDs gives the ids of these jobs' postings, oldest first.
func (r *Reader) PostingIDs(ctx context.Context, ns []int64) (map[int64][]string, error) {
	rows, err := r.q.PostingIDsOfJobs(ctx, list(ns))
	ids := make(map[int64][]string, len(ns))
	for _, row := range rows {
		ids[row.JobN] = append(ids[row.JobN], row.ID)
	}
	return ids, err
}
