package job

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Dates is when something took place.
type Dates struct {
	// Text is as written, such as "Mar 2019 – present".
	Text string `json:"text,omitempty"`
	// Start and End are "2019-03" or "2019"; "" when unknown. A date that stands alone fills both.
	Start string `json:"start,omitempty"`
	End   string `json:"end,omitempty"`
	// Current marks what has not ended.
	Current bool `json:"current,omitempty"`
	// Seasonal marks work of one season a year, as in "Summers 2019 – 2023".
	Seasonal bool `json:"seasonal,omitempty"`
}

// String gives the dates as written, else as read.
func (d Dates) String() string {
	switch {
	case d.Text != "":
		return d.Text
	case d.Current:
		return strings.TrimSpace(d.Start + " –")
	case d.Start == "" || d.End == "" || d.Start == d.End:
		return cmp.Or(d.Start, d.End)
	}
	return d.Start + " – " + d.End
}

// MonthNumber counts the months from the year 0 up to t.
func MonthNumber(t time.Time) int { return t.Year()*12 + int(t.Month()) - 1 }

// Months gives the first and the last month, as MonthNumber counts them; 0 and 0 when unknown.
// A year without a month stands for its middle, and one that stands alone for a third of a year.
func (d Dates) Months(now time.Time) (first, last int) {
	first = monthOf(cmp.Or(d.Start, d.End))
	last = monthOf(cmp.Or(d.End, d.Start))
	switch {
	case first == 0:
		return 0, 0
	case d.Current:
		last = MonthNumber(now)
	case first == last && !strings.Contains(d.Start+d.End, "-"):
		last = first + 3
	}
	return first, max(first, min(last, MonthNumber(now)))
}

func monthOf(date string) int {
	yearText, monthText, _ := strings.Cut(date, "-")
	year, err := strconv.Atoi(yearText)
	if err != nil {
		return 0
	}
	month, err := strconv.Atoi(monthText)
	if err != nil {
		month = 7
	}
	return year*12 + month - 1
}

// IsWork reports whether a role was paid work, which adds years of experience.
func (r Role) IsWork() bool { return r.Kind != RoleBreak && r.Kind != RoleVolunteer }

// YearsOf adds up the paid work among roles, to a tenth of a year. Time that two roles share counts once,
// and a break that lies within a role not at all.
func YearsOf(roles []Role, now time.Time) float64 {
	var spans [][2]int
	for _, role := range roles {
		first, last := role.Dates.Months(now)
		switch {
		case !role.IsWork() || first == 0:
		case role.Dates.Seasonal:
			for start := first; start <= last; start += 12 {
				spans = append(spans, [2]int{start, start + 3})
			}
		default:
			spans = append(spans, withoutLeave(first, min(last, MonthNumber(now))+1, roles, now)...)
		}
	}
	slices.SortFunc(spans, func(a, b [2]int) int { return a[0] - b[0] })
	var months, reached int
	for _, span := range spans {
		months += max(0, span[1]-max(span[0], reached))
		reached = max(reached, span[1])
	}
	return float64((months*10+6)/12) / 10
}

// withoutLeave cuts out of the months from first up to end each break that begins after the role has.
func withoutLeave(first, end int, roles []Role, now time.Time) [][2]int {
	breaks := Breaks(roles)
	slices.SortFunc(breaks, func(a, b Role) int { return strings.Compare(a.Dates.Start, b.Dates.Start) })
	var spans [][2]int
	for _, leave := range breaks {
		from, to := leave.Dates.Months(now)
		if from > first && to < end {
			spans = append(spans, [2]int{first, from})
			first = to + 1
		}
	}
	return append(spans, [2]int{first, end})
}

// Breaks gives the breaks among roles.
func Breaks(roles []Role) []Role {
	return slices.DeleteFunc(slices.Clone(roles), func(r Role) bool { return r.Kind != RoleBreak })
}
