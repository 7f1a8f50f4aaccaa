package track

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/words"
)

// Day is the date of t in t's own zone.
func Day(t time.Time) string { return t.Format(time.DateOnly) }

// addDays gives "" for an unknown day.
func addDays(day string, days int) string {
	t, err := time.Parse(time.DateOnly, day)
	if err != nil {
		return ""
	}
	return Day(t.AddDate(0, 0, days))
}

func isDay(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

// ParseDay reads a day that a person typed: a date, today, yesterday, tomorrow, or a distance such as 10d, 2w or -3d.
// what names the day in an error.
func ParseDay(what, text string, now time.Time) (string, error) {
	if value, named := anyLanguage().Value("day", text); named {
		text = value + "d"
	}
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		number, found := strings.CutSuffix(strings.ToLower(strings.TrimSpace(text)), unit)
		if n, err := strconv.ParseInt(number, 10, 12); found && err == nil {
			return Day(now.AddDate(0, 0, int(n)*days)), nil
		}
	}
	date := spreadsheet.ParseDate(strings.TrimSpace(text), false)
	if day := dayOf(date, ""); day != "" {
		return day, nil
	}
	problem := job.Errorf(job.InvalidArgument, "%s: %q is not a date", what, words.Clip(text, 40))
	if date.Valid() {
		problem = job.Errorf(job.InvalidArgument, "%s: %q can be read with the day or the month first", what, words.Clip(text, 40))
	}
	return "", problem.WithHint("Write it as %s, or as today, yesterday, 10d or 2w.", Day(now))
}

// ParseFollowUp is ParseDay that also takes NoFollowUp and UsualFollowUp.
func ParseFollowUp(text string, now time.Time) (string, error) {
	choice := strings.ToLower(strings.TrimSpace(text))
	if choice == NoFollowUp || choice == UsualFollowUp {
		return choice, nil
	}
	return ParseDay("follow-up", text, now)
}

// dayAndClock splits "tomorrow 2:30 pm" into the day, the hour, the minutes and the half of the day.
var dayAndClock = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(.+?)[ T,]+(\d\d?)(?:[:.h]([0-5]\d)(?::\d\d)?)?\s*(?:([ap])\.?m\.?)?$`)
})

// ParseTime reads a day and a time, such as "2026-03-05 14:30" or "tomorrow 2pm", as a UTC timestamp.
// Without an offset, it is in the zone of now.
func ParseTime(text string, now time.Time) (string, error) {
	text = strings.TrimSpace(text)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02 15:04Z07:00"} {
		if t, err := time.Parse(layout, text); err == nil {
			return job.Stamp(t), nil
		}
	}
	unreadable := job.Errorf(job.InvalidArgument, "%q is not a day with a time", words.Clip(text, 40)).
		WithHint("Write it as %s 14:30, or as tomorrow 2pm.", Day(now))
	parts := dayAndClock().FindStringSubmatch(text)
	if parts == nil || parts[3] == "" && parts[4] == "" {
		return "", unreadable
	}
	day, err := ParseDay("interview", parts[1], now)
	if err != nil {
		return "", err
	}
	clock := parts[2] + ":" + ("00" + parts[3])[len(parts[3]):]
	layout := time.DateOnly + " 15:04"
	if parts[4] != "" {
		clock += strings.ToLower(parts[4]) + "m"
		layout = time.DateOnly + " 3:04pm"
	}
	t, err := time.ParseInLocation(layout, day+" "+clock, now.Location())
	if err != nil {
		return "", unreadable
	}
	return job.Stamp(t), nil
}

func dayOf(date spreadsheet.Date, order spreadsheet.DateOrder) string {
	return job.DayIn(date.In(order), time.UTC)
}
