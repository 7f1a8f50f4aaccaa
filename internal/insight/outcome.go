package insight

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/track"
)

// Unknown names the group of applications whose source, verdict or week is not known.
const Unknown = "unknown"

// listedWeeks is how many of the latest weeks a report names.
const listedWeeks = 12

// Outcome counts what came of some applications that were sent.
type Outcome struct {
	// Name is the source, the verdict, or the day of the week's Monday.
	Name       string `json:"name,omitempty"`
	Sent       int    `json:"sent"`
	Replies    int    `json:"replies" jsonschema:"Any answer, a rejection too"`
	Interviews int    `json:"interviews"`
	Offers     int    `json:"offers"`
}

// Outcomes says what came of a person's applications.
type Outcomes struct {
	Outcome
	BySource  []Outcome `json:"by_source"`
	ByVerdict []Outcome `json:"by_verdict"`
	ByWeek    []Outcome `json:"by_week" jsonschema:"By the week of sending: the latest 12 that have any, each named by its Monday"`
}

// Tracked is an application, with where its job came from and how the job suits the person. Either may be empty.
type Tracked struct {
	*job.Application
	Source  string
	Verdict job.Verdict
}

// OutcomesOf gives nil if no application was sent.
func OutcomesOf(applications []Tracked) *Outcomes {
	var all Outcomes
	bySource := outcomeGroups{}
	byVerdict := outcomeGroups{}
	byWeek := outcomeGroups{}
	for _, a := range applications {
		day, sent := track.SentOn(a.Application)
		if !sent {
			continue
		}
		all.count(a.Application)
		bySource.of(a.Source).count(a.Application)
		byVerdict.of(string(a.Verdict)).count(a.Application)
		if monday := mondayOf(day); monday != "" {
			byWeek.of(monday).count(a.Application)
		}
	}
	if all.Sent == 0 {
		return nil
	}
	all.BySource = leading(bySource, func(a, b *Outcome) int { return cmp.Or(b.Sent-a.Sent, cmp.Compare(a.Name, b.Name)) })
	for _, name := range []job.Verdict{job.VerdictStrong, job.VerdictStretch, job.VerdictNo, Unknown} {
		if group := byVerdict[string(name)]; group != nil {
			all.ByVerdict = append(all.ByVerdict, *group)
		}
	}
	weeks := slices.Sorted(maps.Keys(byWeek))
	for _, monday := range weeks[max(0, len(weeks)-listedWeeks):] {
		all.ByWeek = append(all.ByWeek, *byWeek[monday])
	}
	return &all
}

type outcomeGroups map[string]*Outcome

func (g outcomeGroups) of(name string) *Outcome {
	name = cmp.Or(name, Unknown)
	g[name] = cmp.Or(g[name], &Outcome{Name: name})
	return g[name]
}

// count goes by the whole history, so an interview counts even after a rejection. An offer implies an interview.
func (o *Outcome) count(a *job.Application) {
	reached := func(stages ...job.ApplicationStage) bool {
		return slices.ContainsFunc(a.History, func(c job.StageChange) bool { return slices.Contains(stages, c.Stage) })
	}
	offered := reached(job.StageOffer, job.StageAccepted)
	interviewed := offered || reached(job.StageInterviewing)
	o.Sent++
	if interviewed || len(a.Interviews) > 0 || reached(job.StageScreening, job.StageRejected) {
		o.Replies++
	}
	if interviewed {
		o.Interviews++
	}
	if offered {
		o.Offers++
	}
}

func mondayOf(day string) string {
	t, err := time.Parse(time.DateOnly, day)
	if err != nil {
		return ""
	}
	const week = 7
	return track.Day(t.AddDate(0, 0, -(int(t.Weekday())+week-1)%week))
}
