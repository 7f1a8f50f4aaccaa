// Package track holds the rules of applications: which one a job belongs to, how stages move, and when to follow up.
// It reads and writes them as tables, and knows no database.
package track

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/words"
)

const (
	// followUpDays is how long to wait for news before asking.
	followUpDays = 7
	// staleDays is the age from which an application gets no follow-up of its own accord, so that importing years of them raises none.
	staleDays = 45
)

// Reach records that an application reached a stage on a day, which may be unknown. It becomes the
// current stage unless it only fills in the past: an earlier stage, on an earlier day.
func Reach(a *job.Application, stage job.ApplicationStage, on string, now time.Time) {
	change := job.StageChange{Stage: stage, On: on}
	filling := step(stage) <= step(a.Stage) && on < a.Since
	if !slices.Contains(a.History, change) || !filling && stage != a.Stage {
		remember(a, change, filling)
	}
	if filling || stage == a.Stage && on == a.Since {
		return
	}
	a.Stage, a.Since, a.FollowUp = stage, on, ""
	waiting := stage == job.StageApplied || stage == job.StageInterviewing || stage == job.StageOffer
	if day, err := time.Parse(time.DateOnly, on); err == nil && waiting && day.AddDate(0, 0, staleDays).After(now) {
		a.FollowUp = Day(day.AddDate(0, 0, followUpDays))
	}
}

// Absorb adds to an application what a row of an imported file tells, and reports whether any of it was news.
func Absorb(a, row *job.Application, now time.Time) bool {
	stages, notes := len(a.History), len(a.Notes)
	for _, change := range row.History {
		if stages == 0 {
			Reach(a, change.Stage, change.On, now)
		} else {
			learn(a, change.Stage, change.On, now)
		}
	}
	for _, note := range row.Notes {
		AddNote(a, note.Text, note.On)
	}
	if len(a.History) > stages && a.Stage == row.Stage {
		a.FollowUp = cmp.Or(row.FollowUp, a.FollowUp)
	}
	return len(a.History) > stages || len(a.Notes) > notes
}

// learn is Reach for a file that may be out of date: it never moves an application back.
func learn(a *job.Application, stage job.ApplicationStage, on string, now time.Time) {
	switch {
	case slices.ContainsFunc(a.History, func(c job.StageChange) bool { return c.Stage == stage && (c.On == on || on == "") }):
	case step(stage) < step(a.Stage) && (on <= a.Since || a.Since == "" || stage == job.StageSaved):
		remember(a, job.StageChange{Stage: stage, On: on}, true)
	default:
		Reach(a, stage, on, now)
	}
}

// remember adds to the history: at its end, or for the past before the first line that is later.
func remember(a *job.Application, change job.StageChange, past bool) {
	at := slices.IndexFunc(a.History, func(c job.StageChange) bool {
		return past && (c.On > change.On || step(c.Stage) > step(change.Stage))
	})
	if at < 0 {
		at = len(a.History)
	}
	a.History = slices.Insert(a.History, at, change)
}

func step(stage job.ApplicationStage) int { return slices.Index(job.ApplicationStages, stage) }

// AddNote appends a note, unless it is empty or already there.
func AddNote(a *job.Application, text, on string) {
	if note := (job.Note{On: on, Text: text}); text != "" && !slices.Contains(a.Notes, note) {
		a.Notes = append(a.Notes, note)
	}
}

// Day is the date of t where t is.
func Day(t time.Time) string { return t.Format(time.DateOnly) }

// ParseDay reads a day that a person typed: a date, today, yesterday, tomorrow, or a distance such as 10d, 2w or -3d.
func ParseDay(field, text string, now time.Time) (string, error) {
	typed := strings.ToLower(strings.TrimSpace(text))
	if days, named := map[string]int{"yesterday": -1, "today": 0, "tomorrow": 1}[typed]; named {
		return Day(now.AddDate(0, 0, days)), nil
	}
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		number, found := strings.CutSuffix(typed, unit)
		if n, err := strconv.ParseInt(number, 10, 12); found && err == nil {
			return Day(now.AddDate(0, 0, int(n)*days)), nil
		}
	}
	date, problem := spreadsheet.ParseDate(text, false), "is no date"
	if day := date.In(""); !day.IsZero() {
		return Day(day), nil
	} else if date.Valid() {
		problem = "can be read with the day or the month first"
	}
	return "", job.Errorf(job.InvalidArgument, "%s: %q %s", field, words.Clip(text, 40), problem).
		WithHint("Write it as %s, or as today, yesterday, 10d or 2w.", Day(now))
}

// Index finds the application that a job belongs to.
type Index struct {
	byJob  map[int64]*job.Application
	byRole map[string][]*job.Application
}

// NewIndex indexes applications, which come latest first.
func NewIndex(applications []*job.Application) *Index {
	x := &Index{byJob: map[int64]*job.Application{}, byRole: map[string][]*job.Application{}}
	for _, a := range applications {
		x.Add(a)
	}
	return x
}

// Add indexes an application, or one that has gained a job.
func (x *Index) Add(a *job.Application) {
	if a.JobN != 0 {
		x.byJob[a.JobN] = cmp.Or(x.byJob[a.JobN], a)
	}
	if key := roleKey(a.Title, a.Company); !slices.Contains(x.byRole[key], a) {
		x.byRole[key] = append(x.byRole[key], a)
	}
}

// OfJob gives the application to that very job, or nil.
func (x *Index) OfJob(n int64) *job.Application { return x.byJob[n] }

// OfRole gives the latest application to that title at that company, or nil. One that was sent comes before one that is only saved.
func (x *Index) OfRole(title, company string) *job.Application {
	same := x.byRole[roleKey(title, company)]
	if company == "" || len(same) == 0 {
		return nil
	}
	return same[max(0, slices.IndexFunc(same, func(a *job.Application) bool { return a.Stage != job.StageSaved }))]
}

// Same gives the stored application that wanted describes, or nil: that of its job, else one of its title
// and company that no other job or link has claimed.
func (x *Index) Same(wanted *job.Application) *job.Application {
	if a := x.byJob[wanted.JobN]; a != nil {
		return a
	}
	same := x.byRole[roleKey(wanted.Title, wanted.Company)]
	var unclaimed *job.Application
	for _, a := range same {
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

func roleKey(title, company string) string {
	return duplicate.Employer(company) + "|" + words.Key(title)
}
