package resume

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"jobsift/internal/language"
	"jobsift/internal/words"
)

// date is one date in a line. Its month is 0 when only the year is given.
type date struct {
	year, month, start, end int
	// weak marks a spelling such as "03/19" that is a date only as one end of a range.
	weak bool
}

func (d date) String() string {
	if d.month == 0 {
		return strconv.Itoa(d.year)
	}
	return fmt.Sprintf("%d-%02d", d.year, d.month)
}

// dateSpellings are tried in order at the start of each word. A group is named y for the year, m for the month as a
// number, w for the month as a word, and d for a number that may be the day or the month.
var dateSpellings = func() []*regexp.Regexp {
	const (
		year = `(?P<y>(?:19[5-9]|20[0-4])\d)`
		word = `(?P<w>\pL{2,12}|Q[1-4])`
		day  = `\d\d?(?:st|nd|rd|th|er|º|\.)?`
	)
	var all []*regexp.Regexp
	for _, spelling := range []string{
		year + ` ?[年년] ?(?:(?P<m>\d\d?) ?[月월])?`,
		`(?P<d>\d\d?)[./-](?P<m>\d\d?)[./-]` + year,
		year + `[./-](?P<m>\d\d?)(?:[./-]\d\d?\b)?`,
		`(?P<m>\d\d?) ?[./] ?` + year,
		`(?P<m>\d\d)-` + year,
		`(?:` + day + `[ -](?:of |de )?)?` + word + `\.?,? ?(?:` + day + `,? |de |del |of |[/-] ?)?` + year,
		word + `\.? ?['’‘` + "`" + `-]? ?(?P<y>\d\d)`,
		`(?P<m>\d\d?)/(?P<y>\d\d)`,
		year,
	} {
		all = append(all, regexp.MustCompile(`^`+spelling))
	}
	return all
}()

// dateAt reads the date that starts at an offset.
func (r *reader) dateAt(text string, at int) (date, bool) {
	for _, spelling := range dateSpellings {
		match := spelling.FindStringSubmatch(text[at:])
		if match == nil {
			continue
		}
		group := func(name string) string {
			if at := spelling.SubexpIndex(name); at > 0 {
				return match[at]
			}
			return ""
		}
		d := date{year: number(group("y")), month: number(group("m")), start: at, end: at + len(match[0])}
		if first := number(group("d")); first > 0 && first <= 12 && (d.month > 12 || r.monthComesFirst(text, d.month)) {
			d.month = first
		}
		if group("w") != "" {
			d.month = r.month(group("w"))
		}
		if d.year < 100 {
			d.weak = !strings.ContainsAny(match[0], "'’‘`")
			d.year = r.fullYear(d.year)
		}
		next, _ := utf8.DecodeRuneInString(text[d.end:])
		runsOn := next >= '0' && next <= '9' || next == '%' || next == '+' || next == '/' && d.month > 0
		if !runsOn && d.month <= 12 && (d.month > 0 || group("w")+group("m") == "") {
			return d, true
		}
	}
	return date{}, false
}

var (
	surelyDayFirst   = regexp.MustCompile(`\b(?:1[3-9]|2\d|3[01])[/-]\d\d?[/-]|\d\.\d\d?\.\d`)
	surelyMonthFirst = regexp.MustCompile(`\b\d\d?[/-](?:1[3-9]|2\d|3[01])[/-]`)
)

// monthComesFirst settles a date such as 03/01/2019 by the line's other date. Failing that, a resume in English
// means March, since work tends to start on a month's first day.
func (r *reader) monthComesFirst(text string, second int) bool {
	return surelyMonthFirst.MatchString(text) || r.code == language.English && second == 1 && !surelyDayFirst.MatchString(text)
}

func number(digits string) int {
	value, _ := strconv.Atoi(digits) // A group that is absent counts as 0.
	return value
}

func (r *reader) fullYear(twoDigits int) int {
	const planned = 8
	if 2000+twoDigits > r.now.Year()+planned {
		return 1900 + twoDigits
	}
	return 2000 + twoDigits
}

// month gives the number of a month's or a season's name; 0 if it is none. People mix languages in dates.
func (r *reader) month(word string) int {
	if season, ok := r.book.Value("season", word); ok {
		return number(season)
	}
	return int(language.Month(language.Any, word))
}

func (r *reader) allDates(text string) []date {
	const most = 6
	var found []date
	for token := words.Next(text, 0); token.Start < token.End && len(found) < most; {
		next := token.End
		// A date has a digit within its first two words.
		if hasDigit(text[token.Start:words.Next(text, token.End).End]) || hasDigit(text[token.Start:min(len(text), token.End+6)]) {
			if d, ok := r.dateAt(text, token.Start); ok {
				found = append(found, d)
				next = d.end
			}
		}
		token = words.Next(text, next)
	}
	return found
}
