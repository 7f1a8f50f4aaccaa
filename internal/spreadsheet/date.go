package spreadsheet

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"jobsift/internal/language"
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
type Date struct {
	dayFirst, monthFirst time.Time
	// dotted marks 12.01.2026, in which the day comes first unless something says otherwise.
	dotted bool
}

func certain(t time.Time) Date { return Date{dayFirst: t, monthFirst: t} }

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

// In gives the date in UTC, in which a plain day is midnight. It is zero if the order matters and is unknown.
func (d Date) In(order DateOrder) time.Time { return d.reading(order).UTC() }

// Day gives the calendar day as the writer means it: as written, or in zone for a time in UTC. It is "" where In is zero.
func (d Date) Day(order DateOrder, zone *time.Location) string {
	t := d.reading(order)
	switch {
	case t.IsZero():
		return ""
	case t.Location() == time.UTC && !t.Equal(t.Truncate(24*time.Hour)):
		t = t.In(zone)
	}
	return t.Format(time.DateOnly)
}

func (d Date) reading(order DateOrder) time.Time {
	switch {
	case d.Ambiguous() && order == "" && !d.dotted:
		return time.Time{}
	case d.dayFirst.IsZero(), d.Ambiguous() && order == MonthFirst:
		return d.monthFirst
	}
	return d.dayFirst
}

// ParseDate reads a date in figures or with a month's name, a Unix time, or a spreadsheet's count of days.
// A time of day with no zone is this machine's.
func ParseDate(cell string, epoch1904 bool) Date {
	if len(cell) > 64 {
		return Date{}
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339, "20060102", "20060102T150405Z"} {
		if t, err := time.ParseInLocation(layout, cell, time.UTC); err == nil && plausible(t.Year()) {
			return certain(t)
		}
	}
	if number, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64); err == nil {
		return certain(counted(number, epoch1904))
	}
	return spelled(cutClock(words.Fold(cell)))
}

func plausible(year int) bool { return year >= 1970 && year < 2200 }

func counted(number float64, epoch1904 bool) time.Time {
	if number > 20_000 && number < 80_000 {
		days := int(number)
		at := clock{seconds: int((number-float64(days))*24*60*60 + 0.5)}
		if epoch1904 {
			return at.on(1904, time.January, 1+days)
		}
		return at.on(1899, time.December, 30+days)
	}
	for _, perSecond := range []float64{1, 1e3, 1e6, 1e9} {
		if seconds := number / perSecond; seconds > 5e8 && seconds < 5e9 {
			return time.Unix(int64(seconds), 0).UTC()
		}
	}
	return time.Time{}
}

// clock is a time of day, with its zone if the cell names one.
type clock struct {
	seconds int
	zone    *time.Location
}

func (c clock) on(year int, month time.Month, day int) time.Time {
	switch {
	case c.zone != nil:
	case c.seconds == 0:
		c.zone = time.UTC
	default:
		c.zone = time.Local
	}
	return time.Date(year, month, day, 0, 0, c.seconds, 0, c.zone)
}

var (
	clockPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.? ?m\b\.?)?\s*(gmt|utc|z\b)?(?:([+-])(\d\d):?(\d\d)?)?`)
	})
	datePart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+|\pL+`) })
)

// cutClock takes the time of day out of text.
func cutClock(text string) (string, clock) {
	found := clockPattern().FindStringSubmatch(text)
	if found == nil {
		return text, clock{}
	}
	part := func(i int) int {
		n, _ := strconv.Atoi(found[i])
		return n
	}
	hour := part(1)
	if found[4] != "" {
		hour %= 12
	}
	if found[4] == "p" {
		hour += 12
	}
	at := clock{seconds: (hour*60+part(2))*60 + part(3)}
	switch offset := (part(7)*60 + part(8)) * 60; {
	case offset != 0 && found[6] == "-":
		at.zone = time.FixedZone("", -offset)
	case offset != 0:
		at.zone = time.FixedZone("", offset)
	case found[5]+found[6] != "":
		at.zone = time.UTC
	}
	return strings.Replace(text, found[0], " ", 1), at
}

func spelled(text string, at clock) Date {
	var n []int
	month := 0
	for _, part := range datePart().FindAllString(text, -1) {
		if number, err := strconv.Atoi(part); err == nil {
			n = append(n, number)
		} else if named := language.Month(language.Any, part); named != 0 {
			month = int(named) // the last one, since "mar" is also a Tuesday
		}
	}
	on := func(year, month, day int) time.Time {
		if year < 70 {
			year += 2000
		}
		midnight := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
		if !plausible(year) || midnight.Day() != day || int(midnight.Month()) != month {
			return time.Time{}
		}
		return at.on(year, time.Month(month), day)
	}
	switch {
	case month > 0 && len(n) == 2 && n[0] > 31:
		return certain(on(n[0], month, n[1]))
	case month > 0 && len(n) == 2:
		return certain(on(n[1], month, n[0]))
	case len(n) != 3:
		return Date{}
	case n[0] > 31:
		return certain(on(n[0], n[1], n[2]))
	}
	return Date{dayFirst: on(n[2], n[1], n[0]), monthFirst: on(n[2], n[0], n[1]), dotted: strings.Count(text, ".") >= 2}
}
