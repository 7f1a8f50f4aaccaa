package ingest

import (
	"cmp"
	"context"
	"slices"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// A posting is matched only when it arrives, and then joins one job and never two. So nothing that is
// imported later undoes what Merge and Unmerge decide.

// Merge makes one job of those that refs name, and gives its row number. The oldest keeps its id, and answers to the others'.
func Merge(ctx context.Context, st *store.Store, now time.Time, refs []string) (jobN int64, err error) {
	err = st.Write(ctx, func(tx *store.Tx) error {
		jobs := make([]*job.Job, len(refs))
		for i, ref := range refs {
			if jobs[i], err = tx.Job(ctx, ref); err != nil {
				return err
			}
		}
		slices.SortFunc(jobs, func(a, b *job.Job) int { return cmp.Compare(a.N, b.N) })
		jobs = slices.CompactFunc(jobs, func(a, b *job.Job) bool { return a.N == b.N })
		r := newRevision(tx, now)
		jobN = jobs[0].N
		r.touch(jobN).stored = jobs[0]
		for _, other := range jobs[1:] {
			if err := r.absorb(ctx, jobs[0], other); err != nil {
				return err
			}
		}
		for _, other := range jobs[1:] {
			if err := r.repoint(ctx, other.ID, jobs[0].ID); err != nil {
				return err
			}
		}
		return r.finish(ctx)
	})
	return jobN, err
}

func (r *revision) absorb(ctx context.Context, into, other *job.Job) error {
	postings, err := r.tx.PostingsOfJob(ctx, other.N)
	if err != nil {
		return err
	}
	into.Revision = max(into.Revision, other.Revision)
	into.Reposts = max(into.Reposts, other.Reposts)
	if err := r.move(ctx, postings, into.N); err != nil {
		return err
	}
	if _, err := r.event(ctx, other.N, job.Event{Kind: job.EventMerged, Before: other.ID, After: into.ID}); err != nil {
		return err
	}
	return r.tx.DeleteJob(ctx, other.N)
}

// repoint makes the reposts of one job those of another.
func (r *revision) repoint(ctx context.Context, fromID, toID string) error {
	ns, err := r.tx.RepostsOf(ctx, fromID)
	if err != nil {
		return err
	}
	reposts, err := r.tx.Jobs(ctx, ns)
	for _, j := range reposts {
		j.RepostOf = toID
		r.touch(j.N).stored = j
	}
	return err
}

func (r *revision) move(ctx context.Context, postings []store.Posting, jobN int64) error {
	for _, p := range postings {
		p.JobN = jobN
		if err := r.tx.PutPosting(ctx, &p); err != nil {
			return err
		}
	}
	return nil
}

// Unmerge splits a job, and gives the row numbers of the jobs that result. The postings that leaving names (by id, source,
// the source's id or link) become one job together; with none named, each becomes its own. The job's id stays with the
// posting that founded it. A job of one posting ceases to be a repost.
func Unmerge(ctx context.Context, st *store.Store, now time.Time, ref string, leaving []string) (jobNs []int64, err error) {
	err = st.Write(ctx, func(tx *store.Tx) error {
		j, err := tx.Job(ctx, ref)
		if err != nil {
			return err
		}
		postings, err := tx.PostingsOfJob(ctx, j.N)
		if err != nil {
			return err
		}
		r := newRevision(tx, now)
		jobNs = []int64{j.N}
		r.touch(j.N).stored = j
		if len(postings) == 1 {
			return r.detach(ctx, j)
		}
		groups, err := partition(postings, leaving)
		if err != nil {
			return err
		}
		for _, group := range groups {
			if group[0].N != j.N {
				jobNs = append(jobNs, group[0].N)
				if err := r.splitOff(ctx, group, j); err != nil {
					return err
				}
			}
		}
		return r.finish(ctx)
	})
	return jobNs, err
}

func (r *revision) detach(ctx context.Context, j *job.Job) error {
	if j.RepostOf == "" {
		return job.Errorf(job.InvalidArgument, "job %s has one posting and is no repost, so there is nothing to split", j.ID).
			WithHint("See the job's postings with %s.", message.Do("get_job_details").With("job_ids", j.ID))
	}
	if _, err := r.event(ctx, j.N, job.Event{Kind: job.EventUnmerged, Before: j.RepostOf, After: j.ID}); err != nil {
		return err
	}
	j.RepostOf = ""
	j.Reposts = 0
	return r.finish(ctx)
}

// splitOff makes a job of postings that leave another. It counts as an arrival, since no list has shown it.
func (r *revision) splitOff(ctx context.Context, group []store.Posting, from *job.Job) (err error) {
	first := group[0]
	j := &job.Job{N: first.N, ID: first.ID, FirstSeenAt: first.FirstSeenAt, ClosedAt: from.ClosedAt}
	if j.Revision, err = r.event(ctx, first.N, job.Event{Kind: job.EventUnmerged, Before: from.ID, After: j.ID}); err != nil {
		return err
	}
	r.touched[j.N] = &change{stored: j, isNew: true}
	return r.move(ctx, group, j.N)
}

// partition groups a job's postings, each group oldest first.
func partition(postings []store.Posting, leaving []string) ([][]store.Posting, error) {
	slices.SortFunc(postings, func(a, b store.Posting) int { return cmp.Compare(a.N, b.N) })
	if len(leaving) == 0 {
		return slices.Collect(slices.Chunk(postings, 1)), nil
	}
	var leave []store.Posting
	for _, ref := range leaving {
		named := func(p store.Posting) bool {
			return ref != "" && slices.Contains([]string{p.ID, p.Source, p.ExternalID, p.URL, p.ApplyURL}, ref)
		}
		if !slices.ContainsFunc(postings, named) {
			return nil, job.Errorf(job.NotFound, "the job has no posting %q", words.Clip(ref, 80)).WithHint("Give a source or a link; see them with %s.", message.Do("get_job_details"))
		}
		leave = append(leave, slices.DeleteFunc(slices.Clone(postings), func(p store.Posting) bool { return !named(p) })...)
	}
	groups := make([][]store.Posting, 2)
	for _, p := range postings {
		if slices.Contains(leave, p) {
			groups[1] = append(groups[1], p)
		} else {
			groups[0] = append(groups[0], p)
		}
	}
	if len(groups[0]) == 0 {
		return nil, job.Errorf(job.InvalidArgument, "that names all of the job's postings").WithHint("Name only those that are another vacancy, or none to split them all.")
	}
	return groups, nil
}
