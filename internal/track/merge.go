package track

import (
	"slices"
	"strings"
	"time"

	"jobsift/internal/job"
)

// Merge adds to an application what a row of an imported file tells, and reports whether any of it was new.
// The file may be out of date, so it changes nothing that is there and never moves the application back.
func Merge(a, row *job.Application, now time.Time) bool {
	entries := CountEntries(a)
	lines := len(a.History)
	for _, change := range row.History {
		if lines == 0 {
			addChange(a, change, false, now)
		} else {
			mergeChange(a, change, now)
		}
	}
	for _, note := range row.Notes {
		if !hasEveryLine(a, note) {
			AddNote(a, note.Text, note.On)
		}
	}
	for _, c := range row.Contacts {
		if !slices.ContainsFunc(a.Contacts, func(known job.Contact) bool { return strings.EqualFold(known.Name, c.Name) }) {
			c.Entry = nextEntry(a)
			a.Contacts = append(a.Contacts, c)
		}
	}
	for _, interview := range row.Interviews {
		if !slices.ContainsFunc(a.Interviews, func(known job.Interview) bool { return known.At == interview.At }) {
			interview.Entry = nextEntry(a)
			a.Interviews = append(a.Interviews, interview)
		}
	}
	sortInterviews(a)
	derive(a, now.Location())
	if len(a.History) > lines && a.Stage == row.Stage && !a.FollowUpChosen {
		mergeFollowUp(a, row, now)
	}
	return CountEntries(a) > entries
}

func mergeChange(a *job.Application, change job.StageChange, now time.Time) {
	known := slices.ContainsFunc(a.History, func(c job.StageChange) bool {
		return c.Stage == change.Stage && (c.On == change.On || change.On == "")
	})
	switch {
	case known:
	case Before(change.Stage, a.Stage) && (change.On <= a.Since || a.Since == "" || change.Stage == job.StageSaved):
		addChange(a, change, true, now)
	default:
		Reach(a, change.Stage, change.On, now)
	}
}

// mergeFollowUp takes a row's day as the person's choice, unless it is just the usual one.
func mergeFollowUp(a, row *job.Application, now time.Time) {
	if row.FollowUp == "" {
		return
	}
	SetFollowUp(a, UsualFollowUp, now)
	if row.FollowUp != a.FollowUp || row.FollowUpChosen {
		SetFollowUp(a, row.FollowUp, now)
	}
}

// hasEveryLine reports whether a note of several lines is there already, as a note a line.
func hasEveryLine(a *job.Application, note job.Note) bool {
	for line := range strings.Lines(note.Text) {
		line = strings.TrimSpace(line)
		if line != "" && !slices.ContainsFunc(a.Notes, func(n job.Note) bool { return n.Text == line && n.On == note.On }) {
			return false
		}
	}
	return true
}
