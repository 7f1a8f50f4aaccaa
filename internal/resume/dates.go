package resume

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"jobsift/internal/words"
)

// Month counts months from the year 0.
type Month int

// Now ends a span that has not ended, so that a stored reading stays true as time passes.
const Now Month = 1 << 20

// MonthOf is the month that holds t.
func MonthOf(t time.Time) Month { return Month(t.Year()*12 + int(t.Month()) - 1) }

func (m Month) String() string {
	if m == Now {
		return "now"
	}
	return fmt.Sprintf("%04d-%02d", m/12, m%12+1)
}

// Span is a stretch of time; the zero Span is an unknown one.
type Span struct {
	From Month `json:"from,omitempty"`
	To   Month `json:"to,omitempty"`
}

// datePattern matches a year with its month, if any: a word or a number before it, or a number after it.
var datePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:(\pL{3,10})[.,/]*(?: de| del)? ?|\b(?:\d\d?[./])?(\d\d?) ?[./] ?|\b(\d\d)-|\b)((?:19[5-9]|20[0-4])\d)(?:[-/.](0[1-9]|1[0-2])(?:-\d\d)?(?:$|[^\d/.]))?`)
})

// shortDates are the ways to write a span with part of a year left out, and how each is spelt out.
var shortDates = sync.OnceValue(func() map[*regexp.Regexp]string {
	const dash, month = ` ?[-–—] ?`, `(\pL{3,9}\.? )`
	return map[*regexp.Regexp]string{
		regexp.MustCompile(month + `['’]([0-3]\d)\b`):                                            "${1}20$2",
		regexp.MustCompile(`(^|[ (])([01]\d/)([0-3]\d)` + dash + `([01]\d/)([0-3]\d)($|[^\d/])`): "$1${2}20$3 - ${4}20$5$6",
		regexp.MustCompile(`(20\d\d` + dash + month + `)([0-3]\d)($|[ ,)] ?\D)`):                 "${1}20$3$4",
		regexp.MustCompile(`\b(20(?:1[2-9]|2\d))` + dash + `(1[3-9]|[23]\d)($|[^\d/.-])`):        "$1 - 20$2$3",
	}
})

func spellOut(text string) string {
	if len(text) < 200 && strings.ContainsAny(text, "0123") && strings.ContainsAny(text, "-–—'’") {
		for pattern, spelt := range shortDates() {
			text = pattern.ReplaceAllString(text, spelt)
		}
	}
	return text
}

func hasYear(text string) bool {
	return (strings.Contains(text, "20") || strings.Contains(text, "19")) && datePattern().MatchString(text)
}

// date is a match of datePattern; month is 0 when only the year is given.
type date struct{ year, month, start, end int }

func datesIn(text string) []date {
	var found []date
	for _, m := range datePattern().FindAllStringSubmatchIndex(text, 3) {
		group := func(n int) string { return text[max(m[2*n], 0):max(m[2*n+1], 0)] }
		d := date{start: m[0], end: max(m[9], m[11])}
		if m[9] < len(text) && text[m[9]] >= '0' && text[m[9]] <= '9' {
			continue
		}
		d.year, _ = strconv.Atoi(group(4))
		if d.month, _ = strconv.Atoi(cmp.Or(group(2), group(3), group(5), dateWords().Kind(words.Key(group(1))))); d.month == 0 || d.month > 12 {
			d.month, d.start = 0, m[8]
		}
		found = append(found, d)
	}
	return found
}

// spanOf reads the dates on a line, and gives the rest of the line with a bar in their place.
func spanOf(text string) (span Span, rest string, ok bool) {
	if text = spellOut(text); !hasYear(text) {
		return span, text, false
	}
	dates := datesIn(text)
	if len(dates) == 0 {
		return span, text, false
	}
	first := dates[0]
	// A year alone stands for its middle.
	month := func(d date) Month { return Month(d.year*12 + cmp.Or(d.month, 7) - 1) }
	span = Span{month(first), month(first) + 3}
	before, after := text[:first.start], text[first.end:]
	if len(dates) > 1 {
		between := words.Split(text[first.end:max(dates[1].start, first.end)])
		if len(between) == 0 || len(between) == 1 && (dateWords().Is("until", between[0]) || len(between[0]) <= 4) {
			span.To = max(month(dates[1]), span.From+1)
			return span, before + " | " + text[dates[1].end:], true
		}
	}
	lead := words.Split(before)
	if n := len(lead); n > 0 && first.month > 0 && strings.TrimRight(before, " -–") != strings.TrimRight(before, " ") {
		if from, err := strconv.Atoi(dateWords().Kind(lead[n-1])); err == nil && from < first.month { // Jun - Nov 2020
			return Span{month(date{year: first.year, month: from}), span.From}, strings.TrimRightFunc(strings.TrimRight(before, " -–."), unicode.IsLetter) + " | " + after, true
		}
	}
	if len(lead) > 0 && dateWords().Is("since", lead[len(lead)-1]) {
		fields := strings.Fields(before)
		span.To, before = Now, strings.Join(fields[:len(fields)-1], " ")
	}
	fields := strings.Fields(strings.NewReplacer("-", " - ", "–", " – ", "—", " – ").Replace(after))
	for i, field := range fields[:min(len(fields), 4)] {
		if dateWords().Is("now", words.Key(field)) {
			span.To, after = Now, strings.Join(fields[i+1:], " ")
			break
		}
	}
	return span, before + " | " + after, true
}

// Years adds up spans to the nearest tenth of a year, counting once the time that they share.
func Years(spans []Span, now time.Time) float64 {
	spans = slices.SortedFunc(slices.Values(spans), func(a, b Span) int { return cmp.Compare(a.From, b.From) })
	var months, reached Month
	for _, span := range spans {
		// The last month is worked too.
		if to := min(span.To+1, MonthOf(now)+1); span.From > 0 && to > max(span.From, reached) {
			months, reached = months+to-max(span.From, reached), to
		}
	}
	return float64((int(months)*10+6)/12) / 10
}
