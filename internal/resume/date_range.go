package resume

import (
	"regexp"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

const dashes = "-–—‐‑‒−~～〜→>"

var (
	// shortEnd is the end of "2016–19", and shortStart the start of "Jun - Nov 2020" and "03 - 11/2020".
	shortEnd   = regexp.MustCompile(`^ ?[-–—/] ?(\d\d)(?:$|[^\d/.%])`)
	shortStart = regexp.MustCompile(`(?:^|[ (])(\pL{3,12}|\d\d)\.? ?(?:[-–—]| \pL{1,3} ) ?$`)
	// In an unknown language, unknownNow is the end of "2019 - halen", and unknownMonth a month between two years.
	unknownNow   = regexp.MustCompile(`^ ?[-–—] ?\pL+(?: \pL+)?$`)
	unknownMonth = regexp.MustCompile(`^ ?[-–—] ?\pL+\.? $`)
	brackets     = regexp.MustCompile(`^[ ·]*(?:\([^()]*\)|[^|()·]*)`)
)

// lineDates is the first range of dates on a line, or else its first date.
type lineDates struct {
	dates        job.Dates
	rest         string
	ranged, open bool
}

// dateRange is such a range while it is being read, with its offsets in the line.
type dateRange struct {
	first, last   date
	start, end    int
	ranged        bool
	current, open bool
}

func (r *reader) datesIn(text string) lineDates {
	var best *dateRange
	if hasDigit(text) {
		dates := r.allDates(text)
		for i := range dates {
			found := r.rangeFrom(text, dates[i:])
			if found.ranged {
				best = &found
				break
			}
			if best == nil && !dates[i].weak {
				best = &found
			}
		}
	}
	if best == nil {
		return lineDates{rest: text}
	}
	found := lineDates{ranged: best.ranged, open: best.open}
	found.dates = job.Dates{Start: best.first.String(), End: best.last.String(), Current: best.current}
	if best.current {
		found.dates.End = ""
	}
	if start, ok := r.phraseBefore("seasonal", text, best.start); ok {
		found.dates.Seasonal = true
		best.start = start
	}
	found.dates.Text = text[best.start:best.end]
	before := text[:best.start]
	if label, value := cutLabel(before[strings.LastIndex(before, "|")+1:]); !hasWord(value) && r.isDateLabel(label) {
		before = before[:strings.LastIndex(before, label)]
	}
	found.rest = before + " | " + r.withoutDuration(text[best.end:])
	return found
}

func (r *reader) isDateLabel(label string) bool {
	name := r.field(label)
	return name == "dates" || name == "start" || name == "end"
}

// rangeFrom reads the range that starts with the first of the dates.
func (r *reader) rangeFrom(text string, dates []date) dateRange {
	first := dates[0]
	found := dateRange{first: first, last: first, start: first.start, end: first.end, ranged: true}
	after := text[first.end:]
	since, isSince := r.phraseBefore("since", text, first.start)
	nowEnd := r.endOfNow(after)
	short := shortEnd.FindStringSubmatchIndex(after)
	switch {
	case len(dates) > 1 && r.joinsDates(text[first.end:dates[1].start]) && dates[1].year >= first.year:
		found.last = dates[1]
		found.end = dates[1].end
	case nowEnd > 0:
		found.current = true
		found.end += nowEnd
	case first.weak:
		found.ranged = false
	case short != nil && first.month == 0 && r.fullYear(number(after[short[2]:short[3]])) > first.year:
		found.last = date{year: r.fullYear(number(after[short[2]:short[3]]))}
		found.end += short[3]
	case isSince:
		found.current = true
	case r.foreign && unknownNow.MatchString(after):
		found.current = true
		found.end = len(text)
	case first.start == 0 && (strings.HasPrefix(after, "– ") || strings.HasPrefix(after, "- ")) && len(dates) == 1 && !endsOpen(after):
		found.current = true
		found.end += strings.IndexByte(after, ' ')
	case endsOpen(after):
		found.current = true
		found.open = true
		found.end += len(after) - len(strings.TrimLeft(strings.TrimLeft(after, " "), dashes))
	default:
		found.ranged = r.readShortStart(text, &found)
	}
	if r.foreign && found.ranged && wordCount(text[:found.start]) == 1 && !hasWord(text[found.end:]) {
		found.start = 0
	} else if isSince {
		found.start = since
	} else if from, ok := r.phraseBefore("from", text, found.start); ok && found.ranged {
		found.start = from
	}
	return found
}

// endsOpen reports whether a dash follows a date and nothing follows the dash, as in "2021 –".
func endsOpen(after string) bool {
	cell, _, _ := strings.Cut(after, "|")
	return strings.TrimSpace(cell) != "" && strings.Trim(cell, " )."+dashes) == "" && strings.ContainsAny(cell, dashes)
}

func (r *reader) readShortStart(text string, found *dateRange) bool {
	match := shortStart.FindStringSubmatchIndex(text[:found.start])
	if match == nil {
		return false
	}
	written := text[match[2]:match[3]]
	month := max(number(written), r.month(written))
	if month == 0 || month >= found.last.month {
		return false
	}
	found.first.month = month
	found.start = match[2]
	return true
}

// joinsDates reports whether the text between two dates makes a range of them.
func (r *reader) joinsDates(between string) bool {
	word := strings.Trim(between, " .,|"+dashes)
	label, _ := cutLabel(word)
	if r.foreign && unknownMonth.MatchString(between) {
		return true
	}
	onlySigns := word == "" && strings.Trim(between, " ") != "," || word == "/"
	return onlySigns || r.book.Is("until", word) || r.book.Is("and", word) || r.field(label) == "end"
}

// endOfNow gives the end of " - present" at the start of a text; 0 if it does not start so.
func (r *reader) endOfNow(after string) int {
	const reach = 40
	s := r.book.Read(after[:min(len(after), reach)])
	hit, ok := s.First("now", 0, 4)
	if !ok {
		return 0
	}
	start, end := s.Span(hit.From, hit.To)
	if !r.joinsDates(strings.TrimRight(after[:start], "(")) || strings.Contains(after[:start], "|") {
		return 0
	}
	return end
}

// phraseBefore gives the start of a phrase of a kind that ends right before an offset.
func (r *reader) phraseBefore(kind, text string, at int) (start int, ok bool) {
	s := r.book.Read(text[:at])
	hit, ok := s.Last(kind, len(s.Tokens)-1, len(s.Tokens))
	if !ok {
		return 0, false
	}
	start, end := s.Span(hit.From, hit.To)
	return start, strings.Trim(text[end:at], " '’") == ""
}

// withoutDuration takes "(3 years 2 months)" from the front of what follows the dates.
func (r *reader) withoutDuration(after string) string {
	if lead := brackets.FindString(after); r.isDuration(lead) {
		return after[len(lead):]
	}
	return after
}

func (r *reader) isDuration(text string) bool {
	return len(words.Split(text)) <= 5 && r.book.Has("duration", text) && len(r.without("duration", text)) <= len("( and )")
}
