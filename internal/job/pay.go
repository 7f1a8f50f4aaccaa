package job

import (
	"math"
	"strconv"
	"strings"
)

// Period is the time that an amount of pay is for.
type Period string

// The periods.
const (
	Year  Period = "year"
	Month Period = "month"
	Week  Period = "week"
	Day   Period = "day"
	Hour  Period = "hour"
)

// Periods lists every Period.
var Periods = []Period{Year, Month, Week, Day, Hour}

// PerYear is how many such periods a full-time year holds (40 hours, 52 weeks); 0 when unknown.
func (p Period) PerYear() float64 {
	switch p {
	case Year:
		return 1
	case Month:
		return 12
	case Week:
		return 52
	case Day:
		return 260
	case Hour:
		return 2080
	}
	return 0
}

// Pay is a range as stated. A single figure fills both ends; an open end is 0.
type Pay struct {
	Min      float64 `json:"min,omitempty"`
	Max      float64 `json:"max,omitempty"`
	Currency string  `json:"currency,omitempty"`
	Period   Period  `json:"period,omitempty"`
}

// PayBand is the pay for those who work in one place.
type PayBand struct {
	Place Place `json:"place"`
	Pay   Pay   `json:"salary"`
}

// Yearly converts the range to a full-time year. Both ends are 0 when the period is unknown.
func (p Pay) Yearly() (low, high float64) {
	return p.Min * p.Period.PerYear(), p.Max * p.Period.PerYear()
}

func (p Pay) String() string {
	var text string
	switch {
	case p.Min == 0:
		text = "up to " + Amount(p.Max)
	case p.Max == 0:
		text = "from " + Amount(p.Min)
	case p.Min == p.Max:
		text = Amount(p.Min)
	default:
		text = Amount(p.Min) + "–" + Amount(p.Max)
	}
	text = strings.TrimSpace(text + " " + p.Currency)
	if p.Period != "" {
		text += "/" + string(p.Period)
	}
	return text
}

// Amount writes a number with grouped thousands, and with cents only where it has some.
func Amount(value float64) string {
	whole, cents, _ := strings.Cut(strconv.FormatFloat(math.Abs(value), 'f', 2, 64), ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + "," + whole[i:]
	}
	if value < 0 {
		whole = "-" + whole
	}
	if cents == "00" {
		return whole
	}
	return whole + "." + cents
}
