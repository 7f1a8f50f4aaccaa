package match

import (
	"slices"
	"strings"

	"jobsift/internal/job"
)

// The shares of its score that a job loses for its hours. A posting's word on them is often loose, so none drops it.
const (
	otherShift    = 0.25
	someOtherToo  = 0.08
	shiftUnstated = 0.03
)

// hoursOfDay are the shifts of which a job has one; weekends and being on call come on top.
var hoursOfDay = []job.Shift{job.DayShift, job.EveningShift, job.NightShift}

func (m *Matcher) shiftPoints(j *job.Job, n *notes) float64 {
	offered := shiftNames(j.Facts.Shifts)
	if len(m.profile.Shifts) == 0 {
		if len(offered) > 0 {
			n.tradeoff("shifts: %s", offered)
		}
		return 0
	}
	var wanted, otherHours, extra bool
	for _, name := range offered {
		shift := job.Shift(name)
		switch {
		case slices.Contains(m.profile.Shifts, shift):
			wanted = true
		case slices.Contains(hoursOfDay, shift):
			otherHours = true
		default:
			extra = true
		}
	}
	switch {
	case len(offered) == 0:
		n.detail("does not say which shifts")
		return -n.total * shiftUnstated
	case otherHours && !wanted:
		n.tradeoff("not the shifts that you want: %s", offered)
		return -n.total * otherShift
	case otherHours || extra:
		n.tradeoff("has shifts that you did not ask for: %s", offered)
		return -n.total * someOtherToo
	}
	n.reason("the shifts that you want: %s", offered)
	return 0
}

type shiftNames []string

func (names shiftNames) String() string { return names.In("en", asWritten) }

func (names shiftNames) In(_ string, text func(string) string) string {
	words := make(list, len(names))
	for i, name := range names {
		words[i] = text(strings.ReplaceAll(name, "_", " "))
	}
	return words.String()
}
