// Package track holds the rules of applications: which one a job belongs to, how stages move, and when to follow up.
// It reads and writes them as tables and calendars, and knows no database.
package track

import (
	"slices"
	"time"

	"jobsift/internal/job"
)

const (
	// followUpDays is how long to wait for news before asking.
	followUpDays = 7
	// staleDays is the age from which a newly recorded stage raises no follow-up, so that importing years of them raises none.
	staleDays = 45
)

// progress orders the stages from the least to the furthest. Any reply is further than none.
var progress = []job.ApplicationStage{
	job.StageSaved, job.StageApplied, job.StageNoReply, job.StageScreening, job.StageInterviewing, job.StageOffer,
	job.StageAccepted, job.StageRejected, job.StageWithdrawn,
}

// Before reports whether an application at the first stage has not come as far as one at the second.
func Before(first, second job.ApplicationStage) bool {
	return slices.Index(progress, first) < slices.Index(progress, second)
}

// Repeatable reports whether a stage can be reached twice in a row, as with a second round of interviews.
func Repeatable(stage job.ApplicationStage) bool {
	return stage == job.StageScreening || stage == job.StageInterviewing
}

// FillsInThePast reports whether a stage on that day only adds to the history: it is no further than the current stage,
// and happened before it. What happens today is always news, even if the current stage has a day in the future.
func FillsInThePast(a *job.Application, stage job.ApplicationStage, on string, now time.Time) bool {
	return !Before(a.Stage, stage) && on < a.Since && on < Day(now)
}

// Reach records that an application reached a stage on a day, which may be unknown.
func Reach(a *job.Application, stage job.ApplicationStage, on string, now time.Time) {
	past := FillsInThePast(a, stage, on, now)
	if hasChange(a, stage, on) && (past || stage == a.Stage) {
		return
	}
	addChange(a, job.StageChange{Stage: stage, On: on}, past, now)
}

func hasChange(a *job.Application, stage job.ApplicationStage, on string) bool {
	return slices.ContainsFunc(a.History, func(c job.StageChange) bool { return c.Stage == stage && c.On == on })
}

// addChange adds to the history: at its end, or for the past before the first line that is later or further.
func addChange(a *job.Application, change job.StageChange, past bool, now time.Time) {
	change.Entry = nextEntry(a)
	change.NoFollowUp = change.On < addDays(Day(now), -staleDays)
	at := slices.IndexFunc(a.History, func(c job.StageChange) bool {
		return past && (c.On > change.On || Before(change.Stage, c.Stage))
	})
	if at < 0 {
		at = len(a.History)
	}
	a.History = slices.Insert(a.History, at, change)
	derive(a, now.Location())
}

// derive sets what follows from the entries: the stage, its day, and a follow-up that the person did not choose.
func derive(a *job.Application, zone *time.Location) {
	if len(a.History) == 0 {
		a.History = []job.StageChange{{Entry: nextEntry(a), Stage: job.StageSaved}}
	}
	current := a.History[len(a.History)-1]
	a.Stage = current.Stage
	a.Since = current.On
	if a.FollowUpChosen {
		return
	}
	a.FollowUp = ""
	if current.NoFollowUp || current.Stage == job.StageSaved || current.Stage.Ended() {
		return
	}
	latest := current.On
	for _, interview := range a.Interviews {
		latest = max(latest, Day(job.Unstamp(interview.At).In(zone)))
	}
	a.FollowUp = addDays(latest, followUpDays)
}

// The follow-ups that are no day.
const (
	// NoFollowUp clears the follow-up until the next stage.
	NoFollowUp = "none"
	// UsualFollowUp is a week after the stage, or after the last interview.
	UsualFollowUp = "auto"
)

// SetFollowUp takes a day, which stays through any change of stage, or NoFollowUp or UsualFollowUp.
func SetFollowUp(a *job.Application, choice string, now time.Time) {
	a.FollowUpChosen = choice != NoFollowUp && choice != UsualFollowUp
	a.FollowUp = choice
	if !a.FollowUpChosen && len(a.History) > 0 {
		a.History[len(a.History)-1].NoFollowUp = choice == NoFollowUp
	}
	derive(a, now.Location())
}

// SentOn gives the day on which an application was sent, or else first went further; "" if that is unknown.
// sent is false for one that was only saved, or given up before it was sent.
func SentOn(a *job.Application) (day string, sent bool) {
	for _, change := range a.History {
		if change.Stage != job.StageSaved && change.Stage != job.StageWithdrawn {
			return change.On, true
		}
	}
	return "", false
}
