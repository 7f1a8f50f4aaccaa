package job

import "time"

// DayIn is the day, as YYYY-MM-DD, on which a moment falls for a person in that zone: 2026-01-06T03:00:00Z is 5 January in
// Los Angeles. Midnight UTC is how the store holds a date that came without a time, so it is that date in every zone.
// The zero time gives "".
func DayIn(t time.Time, zone *time.Location) string {
	if t.IsZero() {
		return ""
	}
	if t.Equal(t.Truncate(24 * time.Hour)) {
		zone = time.UTC
	}
	return t.In(zone).Format(time.DateOnly)
}

// LocalDay is DayIn for a stored timestamp, in this machine's zone. Other text, such as a day, is returned as it is.
func LocalDay(stamp string) string {
	t := Unstamp(stamp)
	if t.IsZero() {
		return stamp
	}
	return DayIn(t, time.Local)
}
