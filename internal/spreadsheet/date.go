package spreadsheet

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"jobsift/internal/words"
)

// DateOrder says how to read a date such as 01/02/2025.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// DateOrders lists every DateOrder.
var DateOrders = []DateOrder{DayFirst, MonthFirst}

// Date is a cell read as a date both ways. A reading that is no date is zero.
type Date struct{ dayFirst, monthFirst time.Time }

// Valid reports whether the cell is a date in some order.
func (d Date) Valid() bool { return !d.dayFirst.IsZero() || !d.monthFirst.IsZero() }

// Ambiguous reports whether the order decides which day it is.
func (d Date) Ambiguous() bool {
	return !d.dayFirst.IsZero() && !d.monthFirst.IsZero() && !d.dayFirst.Equal(d.monthFirst)
}

// Proves gives the order of the cell's column, if only one order makes the cell a date.
func (d Date) Proves() DateOrder {
	switch {
	case d.dayFirst.IsZero() == d.monthFirst.IsZero():
		return ""
	case d.monthFirst.IsZero():
		return DayFirst
	}
	return MonthFirst
}

// In gives the date in UTC; zero if it is ambiguous and the order is unknown.
func (d Date) In(order DateOrder) time.Time {
	switch {
	case d.Ambiguous() && order == "":
		return time.Time{}
	case d.dayFirst.IsZero(), d.Ambiguous() && order == MonthFirst:
		return d.monthFirst
	}
	return d.dayFirst
}

// ParseDate reads a date in figures or with a month's name, a Unix time, or a spreadsheet's count of days.
func ParseDate(cell string, epoch1904 bool) Date {
	if len(cell) > 64 {
		return Date{}
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339, "20060102", "20060102T150405Z"} {
		if t, err := time.Parse(layout, cell); err == nil && plausible(t.Year()) {
			return Date{t.UTC(), t.UTC()}
		}
	}
	if number, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64); err == nil {
		t := counted(number, epoch1904)
		return Date{t, t}
	}
	cell, clock := cutClock(words.Fold(cell))
	return spelled(cell, clock)
}

func plausible(year int) bool { return year >= 1970 && year < 2200 }

func counted(number float64, epoch1904 bool) time.Time {
	if number > 20_000 && number < 80_000 {
		epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
		if epoch1904 {
			epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
		}
		return epoch.Add(time.Duration(number * float64(24*time.Hour))).Round(time.Second)
	}
	for _, perSecond := range []float64{1, 1e3, 1e6, 1e9} {
		if seconds := number / perSecond; seconds > 5e8 && seconds < 5e9 {
			return time.Unix(int64(seconds), 0).UTC()
		}
	}
	return time.Time{}
}

var (
	clockPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.? ?m\b\.?)?\s*(?:gmt|utc)?(?:([+-])(\d\d):?(\d\d)?)?`)
	})
	datePart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+|\pL+`) })
)

// cutClock takes the time of day out of text, as the time since midnight in UTC.
func cutClock(text string) (string, time.Duration) {
	found := clockPattern().FindStringSubmatch(text)
	if found == nil {
		return text, 0
	}
	part := func(i int) time.Duration { n, _ := strconv.Atoi(found[i]); return time.Duration(n) }
	hour, offset := part(1), part(6)*time.Hour+part(7)*time.Minute
	if found[4] != "" {
		hour %= 12
	}
	if found[4] == "p" {
		hour += 12
	}
	if found[5] == "-" {
		offset = -offset
	}
	return strings.Replace(text, found[0], " ", 1), hour*time.Hour + part(2)*time.Minute + part(3)*time.Second - offset
}

func spelled(text string, clock time.Duration) Date {
	var n []int
	month := 0
	for _, part := range datePart().FindAllString(text, -1) {
		if number, err := strconv.Atoi(part); err == nil {
			n = append(n, number)
		} else if name, ok := strings.CutPrefix(meaningOf(part), "month "); ok {
			month, _ = strconv.Atoi(name) // the last one, since "mar" is also a Tuesday
		}
	}
	on := func(year, month, day int) time.Time {
		if year < 70 {
			year += 2000
		}
		t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
		if !plausible(year) || t.Day() != day || int(t.Month()) != month {
			return time.Time{}
		}
		return t.Add(clock)
	}
	var t time.Time
	switch {
	case month > 0 && len(n) == 2 && n[0] > 31:
		t = on(n[0], month, n[1])
	case month > 0 && len(n) == 2:
		t = on(n[1], month, n[0])
	case len(n) != 3:
	case n[0] > 31:
		t = on(n[0], n[1], n[2])
	case strings.Count(text, ".") >= 2 && n[1] <= 12: // where dates are written with dots, the day comes first
		t = on(n[2], n[1], n[0])
	default:
		return Date{on(n[2], n[1], n[0]), on(n[2], n[0], n[1])}
	}
	return Date{t, t}
}
