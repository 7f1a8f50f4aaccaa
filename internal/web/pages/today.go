package pages

import (
	"cmp"
	"slices"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/rank"
	"jobsift/internal/track"
)

const (
	// todayPool is how far down the shortlist the first page looks, and todayJobs how many new jobs it shows.
	todayPool = 100
	todayJobs = 5
	// deadlineDays is how near a closing date must be to be today's concern.
	deadlineDays = 14
)

type todayPage struct {
	Person person
	Day    string
	// New are the best of the new strong jobs, and MoreNew counts the other new jobs.
	New       []shortlistRow
	MoreNew   int
	Upcoming  []track.Appointment
	Due       []job.Application
	Deadlines []deadline
	// Saved counts the applications that are still to be sent, and Waiting those that are under way.
	Saved, Waiting int
	Sources        int
	// FetchedAt is when a source was last read.
	FetchedAt string
}

// deadline is a job that closes soon, which the person saved or which suits them.
type deadline struct {
	job.Summary
	Saved bool
}

var todayView = newView[todayPage]("today.html")

func showToday(v *visit, p person) error {
	page := todayPage{Person: p, Day: v.voice().Time(v.App.Now(), "Monday 2 January")}
	ranking, err := call(v, app.RankJobs, app.RankInput{ProfileRef: p.ref(), Page: app.Page{Limit: todayPool}, MarkNew: p.cursor()})
	if err != nil {
		return err
	}
	if err := cmp.Or(page.addApplications(v), page.addSources(v)); err != nil {
		return err
	}
	for _, row := range ranking.Results {
		page.addJob(v, row)
	}
	slices.SortStableFunc(page.Deadlines, func(a, b deadline) int { return cmp.Compare(a.ClosesAt, b.ClosesAt) })
	return todayView.render(v, "Today", page)
}

func (page *todayPage) addApplications(v *visit) error {
	out, err := call(v, app.ListApplications, app.ApplicationsInput{})
	if err != nil {
		return err
	}
	page.Upcoming = out.Upcoming
	var saved []string
	for _, a := range out.Applications {
		if a.Due {
			page.Due = append(page.Due, a)
		}
		switch {
		case a.Stage == job.StageSaved:
			page.Saved++
			if a.JobID != "" && !slices.Contains(saved, a.JobID) {
				saved = append(saved, a.JobID)
			}
		case !a.Stage.Ended():
			page.Waiting++
		}
	}
	if len(saved) == 0 {
		return nil
	}
	details, err := call(v, app.GetJobDetails, app.DetailsInput{JobIDs: saved})
	for _, j := range details.Jobs {
		page.addDeadline(v, deadline{j.Summary, true})
	}
	return err
}

func (page *todayPage) addSources(v *visit) error {
	list, err := call(v, app.ListSources, app.Page{})
	page.Sources = len(list.Sources)
	for _, source := range list.Sources {
		page.FetchedAt = max(page.FetchedAt, source.SyncedAt)
	}
	return err
}

func (page *todayPage) addJob(v *visit, row rank.Result) {
	liked := row.Label != nil && *row.Label == job.GradeYes
	if row.Application == "" && (liked || row.Verdict == job.VerdictStrong) {
		page.addDeadline(v, deadline{Summary: row.Summary})
	}
	switch {
	case !row.New || row.Label != nil || row.Application != "":
		// A job that the person has marked or tracked is dealt with.
	case row.Verdict == job.VerdictStrong && len(page.New) < todayJobs:
		page.New = append(page.New, newShortlistRow(v, page.Person, row))
	default:
		page.MoreNew++
	}
}

func (page *todayPage) addDeadline(v *visit, d deadline) {
	now := v.App.Now()
	day := job.DayIn(job.Unstamp(d.ClosesAt), now.Location())
	if d.Status != job.Closed && day >= track.Day(now) && day <= track.Day(now.AddDate(0, 0, deadlineDays)) {
		page.Deadlines = append(page.Deadlines, d)
	}
}
