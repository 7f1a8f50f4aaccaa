package app

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"time"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
	"jobsift/internal/store"
	"jobsift/internal/track"
)

// linkApplications links the applications that were typed or imported before their jobs arrived. Whatever stores
// postings calls it afterwards.
func (a *App) linkApplications(ctx context.Context) error {
	all, err := a.Store.Applications(ctx)
	if err != nil {
		return err
	}
	// Most calls find nothing, and need no write lock.
	if found, err := linkToJobs(ctx, &a.Store.Reader, all); err != nil || len(found) == 0 {
		return err
	}
	return a.Store.Write(ctx, func(tx *store.Tx) error {
		_, err := linkedApplications(ctx, tx, a.Now())
		return err
	})
}

// linkedApplications gives every application, having linked those that it can.
func linkedApplications(ctx context.Context, tx *store.Tx, now time.Time) ([]*job.Application, error) {
	all, err := tx.Applications(ctx)
	if err != nil {
		return nil, err
	}
	found, err := linkToJobs(ctx, &tx.Reader, all)
	for _, application := range found {
		err = cmp.Or(err, keepPosting(ctx, &tx.Reader, application, now), tx.PutApplication(ctx, application))
	}
	return all, err
}

// linkToJobs gives each application without a job the one that has its link, or else its title and company.
// It returns those that it changed, and stores nothing.
func linkToJobs(ctx context.Context, st *store.Reader, all []*job.Application) (changed []*job.Application, err error) {
	unlinked := slices.DeleteFunc(slices.Clone(all), func(a *job.Application) bool { return a.JobN != 0 })
	byLink, err := jobsByLink(ctx, st, unlinked)
	if err != nil {
		return nil, err
	}
	index := track.NewIndex(all)
	byEmployer := map[string][]*job.Job{"": nil}
	for _, application := range unlinked {
		employer := duplicate.Employer(application.Company)
		if _, read := byEmployer[employer]; !read {
			if byEmployer[employer], err = st.JobsOfEmployer(ctx, employer); err != nil {
				return nil, err
			}
		}
		j := cmp.Or(byLink[application.URL], index.JobFor(application, byEmployer[employer]))
		if j == nil || index.OfJob(j.N) != nil {
			continue
		}
		link(application, j)
		index.Add(application)
		changed = append(changed, application)
	}
	return changed, nil
}

// jobsByLink gives, for the applications' links, the job that alone has each.
func jobsByLink(ctx context.Context, st *store.Reader, applications []*job.Application) (map[string]*job.Job, error) {
	var urls []string
	for _, application := range applications {
		if application.URL != "" {
			urls = append(urls, application.URL)
		}
	}
	if urls == nil {
		return nil, nil
	}
	found, err := st.JobsByLink(ctx, urls)
	jobs := map[string]*job.Job{}
	for url, ns := range found {
		if err == nil && slices.Min(ns) == slices.Max(ns) {
			jobs[url], err = st.JobByN(ctx, ns[0])
		}
	}
	return jobs, err
}

// link ties an application to the posting that founded a job, which has the job's row number.
func link(a *job.Application, j *job.Job) {
	a.JobID = j.ID
	a.JobN = j.N
	a.PostingN = j.N
	a.JobClosed = !j.ClosedAt.IsZero()
	a.URL = cmp.Or(a.URL, j.URL)
}

// keepPosting keeps the text of an application's job as it is today, unless that very text is kept already.
func keepPosting(ctx context.Context, st *store.Reader, a *job.Application, now time.Time) error {
	if a.JobN == 0 {
		return nil
	}
	j, err := st.JobByN(ctx, a.JobN)
	if err != nil {
		return err
	}
	description, err := st.Description(ctx, a.JobN)
	if err != nil || description == "" {
		return err
	}
	text := track.PostingText(j, description)
	for _, kept := range a.Documents {
		if !kept.Posting || kept.Content != nil {
			continue
		}
		content, err := st.AttachmentContent(ctx, a.ID, kept.Entry)
		if err != nil || bytes.Equal(content, text) {
			return err
		}
	}
	return track.AddDocument(a, job.Attachment{Name: track.PostingName, On: track.Day(now), Posting: true, Content: text})
}

// applicationsOf gives, by Job.N, the stage of an application to the job, to one that it reposts, or to the same title
// and company.
func (a *App) applicationsOf(ctx context.Context, jobs []*job.Job) (map[int64]string, error) {
	all, err := a.Store.Applications(ctx)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	index := track.NewIndex(all)
	stages := map[int64]string{}
	for _, j := range jobs {
		found, err := a.applicationToJobOrOriginal(ctx, index, j)
		if err != nil {
			return nil, err
		}
		if found := cmp.Or(found, index.OfRole(j.Title, j.Company)); found != nil {
			stages[j.N] = string(found.Stage)
		}
	}
	return stages, nil
}

func (a *App) applicationToJobOrOriginal(ctx context.Context, index *track.Index, j *job.Job) (*job.Application, error) {
	// A merge can close a chain of reposts into a ring, so the walk is bounded.
	for range j.Reposts + 1 {
		if index.OfJob(j.N) != nil || j.RepostOf == "" {
			break
		}
		earlier, err := a.Store.Job(ctx, j.RepostOf)
		if job.HasCode(err, job.NotFound) {
			break
		}
		if err != nil {
			return nil, err
		}
		j = earlier
	}
	return index.OfJob(j.N), nil
}
