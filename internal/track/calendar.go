package track

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	"jobsift/internal/job"
)

// WriteCalendar writes the interviews, and each follow-up as an all-day event, as iCalendar, and counts the events.
// An event's UID never changes, so a calendar that imports the file again updates it. Notes and contacts stay out,
// since calendars are often shared.
func WriteCalendar(w io.Writer, applications []*job.Application, now time.Time) (int, error) {
	calendar := ics.NewCalendarFor("jobsift")
	calendar.SetMethod(ics.MethodPublish)
	calendar.SetXWRCalName("Job applications")
	add := func(a *job.Application, uid, what string) *ics.VEvent {
		event := calendar.AddEvent(a.ID + "-" + uid + "@jobsift")
		event.SetDtStampTime(now)
		event.SetSummary(what + ": " + strings.TrimSuffix(a.Title+", "+a.Company, ", "))
		if a.URL != "" {
			event.SetURL(a.URL)
		}
		return event
	}
	for _, a := range applications {
		for _, interview := range a.Interviews {
			event := add(a, fmt.Sprint("interview-", interview.Entry), "Interview")
			event.SetStartAt(job.Unstamp(interview.At))
			event.SetEndAt(endOf(interview))
			if interview.Where != "" {
				event.SetLocation(interview.Where)
			}
			if interview.With != "" {
				event.SetDescription("With " + interview.With)
			}
		}
		if day, err := time.Parse(time.DateOnly, a.FollowUp); err == nil {
			event := add(a, "follow-up", "Follow up")
			event.SetAllDayStartAt(day)
			event.SetAllDayEndAt(day.AddDate(0, 0, 1))
			event.SetTimeTransparency(ics.TransparencyTransparent)
		}
	}
	return len(calendar.Events()), calendar.SerializeTo(w, ics.WithNewLineWindows)
}

// Appointment is an interview, with the application that it is for.
type Appointment struct {
	ApplicationID string `json:"application_id"`
	Title         string `json:"title"`
	Company       string `json:"company"`
	job.Interview
}

// Upcoming gives the interviews that are not over yet, the next one first. Those of an ended application are off.
func Upcoming(applications []*job.Application, now time.Time) (upcoming []Appointment) {
	for _, a := range applications {
		for _, interview := range a.Interviews {
			if !a.Stage.Ended() && endOf(interview).After(now) {
				upcoming = append(upcoming, Appointment{a.ID, a.Title, a.Company, interview})
			}
		}
	}
	slices.SortStableFunc(upcoming, func(a, b Appointment) int { return cmp.Compare(a.At, b.At) })
	return upcoming
}

func endOf(interview job.Interview) time.Time {
	return job.Unstamp(interview.At).Add(time.Duration(interview.Minutes) * time.Minute)
}
