package track

import (
	"cmp"
	"slices"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

// Index finds the application that a job belongs to.
type Index struct {
	byID   map[string]*job.Application
	byJob  map[int64]*job.Application
	byRole map[string][]*job.Application
}

// NewIndex indexes applications, which come latest first.
func NewIndex(applications []*job.Application) *Index {
	x := &Index{byID: map[string]*job.Application{}, byJob: map[int64]*job.Application{}, byRole: map[string][]*job.Application{}}
	for _, a := range applications {
		x.Add(a)
	}
	return x
}

// Add indexes an application, or one that has gained a job.
func (x *Index) Add(a *job.Application) {
	if a.ID != "" {
		x.byID[a.ID] = a
	}
	if a.JobN != 0 {
		x.byJob[a.JobN] = cmp.Or(x.byJob[a.JobN], a)
	}
	if key := roleKey(a.Title, a.Company); !slices.Contains(x.byRole[key], a) {
		x.byRole[key] = append(x.byRole[key], a)
	}
}

// WithID gives the application with that id, or nil.
func (x *Index) WithID(id string) *job.Application { return x.byID[id] }

// OfJob gives the application to that very job, or nil.
func (x *Index) OfJob(n int64) *job.Application { return x.byJob[n] }

// OfRole gives the latest application to that title at that company, or nil. One that was sent comes before one that is
// only saved.
func (x *Index) OfRole(title, company string) *job.Application {
	same := x.byRole[roleKey(title, company)]
	if company == "" || len(same) == 0 {
		return nil
	}
	return same[max(0, slices.IndexFunc(same, func(a *job.Application) bool { return a.Stage != job.StageSaved }))]
}

// MayBeTo reports whether an application without a job has this job's title and company, and so may be to it.
func (x *Index) MayBeTo(j *job.Job) bool {
	return slices.ContainsFunc(x.byRole[roleKey(j.Title, j.Company)], func(a *job.Application) bool { return a.JobN == 0 })
}

// Same gives the stored application that wanted describes, or nil: that of its id, else of its job, else one of its
// title and company that no other job, link or id has claimed.
func (x *Index) Same(wanted *job.Application) *job.Application {
	if a := cmp.Or(x.byID[wanted.ID], x.byJob[wanted.JobN]); a != nil {
		return a
	}
	var unclaimed *job.Application
	for _, a := range x.byRole[roleKey(wanted.Title, wanted.Company)] {
		switch {
		case a.JobN != 0 && wanted.JobN != 0:
		case a.URL == wanted.URL:
			return a
		case a.URL == "" || wanted.URL == "" || wanted.JobID != "":
			unclaimed = cmp.Or(unclaimed, a)
		}
	}
	return unclaimed
}

// JobFor picks, among an employer's jobs, the one that an application without a job is to. It gives nil where that is in
// doubt, as when the role is open in two cities.
func (x *Index) JobFor(a *job.Application, jobs []*job.Job) *job.Job {
	var all, open []*job.Job
	title := titleKey(a.Title)
	for _, j := range jobs {
		postedAfterItEnded := a.Stage.Ended() && a.Since != "" && !j.PostedAt.IsZero() && Day(j.PostedAt) > addDays(a.Since, 1)
		if x.byJob[j.N] != nil || postedAfterItEnded || titleKey(j.Title) != title {
			continue
		}
		all = append(all, j)
		if j.ClosedAt.IsZero() {
			open = append(open, j)
		}
	}
	switch {
	case len(all) == 1:
		return all[0]
	case len(open) == 1:
		return open[0]
	}
	return nil
}

func roleKey(title, company string) string {
	return cmp.Or(duplicate.Employer(company), words.Key(company)) + "|" + titleKey(title)
}

func titleKey(title string) string { return cmp.Or(words.Key(title), title) }
