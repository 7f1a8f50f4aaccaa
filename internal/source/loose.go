package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"jobsift/internal/job"
)

var errNoList = errors.New("the reply holds no jobs in the expected shape")

// decodeLoosely leaves a value of the wrong type unset, so that one odd job does not cost its board.
func decodeLoosely[T any](body []byte, into *T) error {
	err := json.Unmarshal(trimLead(body), into)
	if mistyped := new(json.UnmarshalTypeError); errors.As(err, &mistyped) {
		return nil
	}
	return err
}

// decodeRows reads a reply into envelope, of which rows is a field, or a bare array into rows alone.
func decodeRows[E, R any](body []byte, envelope *E, rows *[]R) (err error) {
	if bytes.HasPrefix(trimLead(body), []byte("[")) {
		err = decodeLoosely(body, rows)
	} else {
		err = decodeLoosely(body, envelope)
	}
	if err == nil && *rows == nil {
		return errNoList
	}
	return err
}

func trimLead(body []byte) []byte { return bytes.TrimLeft(body, "\ufeff \t\r\n") }

func recordsOf[R any](rows []R, record func(*R) job.Record) []job.Record {
	records := make([]job.Record, len(rows))
	for i := range rows {
		records[i] = record(&rows[i])
	}
	return records
}

// looseText is a string or a number, as text.
type looseText string

func (t *looseText) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(t))
	}
	if data[0] == '-' || data[0] >= '0' && data[0] <= '9' {
		*t = looseText(data)
	}
	return nil
}

// looseList is a list of texts, or one text.
type looseList []string

func (l *looseList) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	var texts []looseText
	err := json.Unmarshal(data, &texts)
	for _, text := range texts {
		if text != "" {
			*l = append(*l, string(text))
		}
	}
	return err
}

// looseNumber is a number, also in quotes. Anything else is 0.
type looseNumber float64

func (n *looseNumber) UnmarshalJSON(data []byte) error {
	*n = looseNumber(plainNumber(strings.Trim(string(data), `"`)))
	return nil
}

// plainNumber reads a finite number above 0 that is written as programs write it.
func plainNumber(text string) float64 {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(value) || value < 0 || value > 1e15 {
		return 0
	}
	return value
}

// looseTime is a time in any spelling that a board uses. Anything else is zero.
type looseTime struct{ at time.Time }

func (t *looseTime) UnmarshalJSON(data []byte) error {
	t.at = boardTime(strings.Trim(string(data), `"`))
	return nil
}

// boardTime reads epoch seconds or milliseconds, ISO 8601 and its cousins, and the dates of feeds. No zone means UTC.
func boardTime(text string) time.Time {
	text = strings.TrimSpace(text)
	plausible := func(t time.Time) time.Time {
		t = t.UTC()
		if t.Year() < 1990 || t.Year() > 2200 {
			return time.Time{}
		}
		return t
	}
	if epoch := plainNumber(text); epoch > 1e11 {
		return plausible(time.UnixMilli(int64(epoch)))
	} else if epoch > 0 {
		return plausible(time.Unix(int64(epoch), 0))
	}
	if _, rest, ok := strings.Cut(text, ", "); ok && len(text)-len(rest) <= len("Wednesday, ") && !strings.ContainsAny(text[:len(text)-len(rest)], "0123456789") {
		text = rest
	}
	for _, layout := range []string{
		time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-1-2T15:04:05", "2006-1-2 15:04:05 MST", "2006-1-2 15:04:05Z07:00", "2006-1-2 15:04:05",
		"2006-1-2", "2006/1/2", "2.1.2006", "2 Jan 2006 15:04:05 -0700", "2 Jan 2006 15:04:05 Z07:00", "2 Jan 2006 15:04:05 MST", "2 Jan 2006 15:04:05", "2 Jan 2006 15:04 -0700",
		"2 Jan 2006 15:04 MST", "2 Jan 06 15:04:05 -0700", "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006",
	} {
		if t, err := time.ParseInLocation(layout, text, time.UTC); err == nil {
			return plausible(t)
		}
	}
	return time.Time{}
}

// declaredPay gives nil when the board states no amount. period is in the board's words.
func declaredPay[N ~float64](low, high N, currency, period string) *job.Pay {
	if low+high <= 0 {
		return nil
	}
	pay := &job.Pay{Min: float64(low), Max: float64(high), Currency: strings.ToUpper(strings.TrimSpace(currency))}
	period = strings.NewReplacer("annual", "year", "annum", "year", "daily", "day").Replace(strings.ToLower(period))
	if strings.Contains(period, "bi-") || strings.Contains(period, "biw") || strings.Contains(period, "semi") || strings.Contains(period, "time") {
		return nil // twice a month, or once: no Period says it, and a guess would be wrong
	}
	for _, known := range job.Periods {
		if strings.Contains(period, string(known)) {
			pay.Period = known
		}
	}
	return pay
}

// joinFilled joins the parts that are not blank, and does not repeat a neighbour.
func joinFilled(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		part = strings.TrimSpace(part)
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(slices.Compact(kept), separator)
}

func addressOf(parts ...string) string { return joinFilled(", ", parts...) }

// addPlace appends a place as it is shown, with its structured address if there is one. Blanks and repeats are left out.
func addPlace(record *job.Record, shown, address string) {
	shown = strings.Trim(shown, " ,\t\r\n")
	if shown == "" {
		shown = address
	}
	if shown == "" || slices.Contains(record.Locations, shown) {
		return
	}
	if address != "" || record.Addresses != nil {
		record.Addresses = append(append(record.Addresses, make([]string, len(record.Locations)-len(record.Addresses))...), address)
	}
	record.Locations = append(record.Locations, shown)
}

// titledHTML gives a part of a description under its heading, or nothing if the part is blank.
func titledHTML(heading, body string) string {
	body = strings.TrimSpace(body)
	if body == "" {
		return ""
	}
	heading = strings.TrimSpace(heading)
	if heading != "" {
		heading = "<h3>" + heading + "</h3>"
	}
	return heading + "<div>" + body + "</div>"
}
