package normalize

import (
	"math"
	"strconv"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

// amount is a sum or a range of money in a sentence: the tokens from up to to. Its currency may be a sign, such as dollar.
type amount struct {
	job.Pay
	from, to int
	// times is the multiplier written after the last figure, as in 90k.
	times float64
}

// amounts finds a sentence's numbers, with the money and the period that they name, and joins ranges.
func (s *sentence) amounts() []amount {
	var found []amount
	for at, floor := 0, 0; at < len(s.Tokens); at++ {
		if !s.Tokens[at].Figures {
			continue
		}
		a, ok := s.figure(at, floor)
		if !ok {
			continue
		}
		if high, ok := s.upperEnd(a); ok {
			a = joined(a, high)
		} else {
			s.open(&a, floor)
		}
		found, at, floor = append(found, a), a.to-1, a.to
	}
	return found
}

// figure reads one number. Nothing before floor belongs to it.
func (s *sentence) figure(at, floor int) (amount, bool) {
	a := amount{from: at, to: at + 1, times: 1}
	// Up to two signs may stand on either side, as in "CAD $90,000" and "90k € EUR".
	for range 2 {
		if currency, from, ok := s.currencyBefore(a.from, floor); ok {
			a.Currency, a.from = surer(a.Currency, currency), from
		}
	}
	if h, ok := s.First("times", a.to, a.to+1); ok && s.Gap(a.to) == "" {
		a.times, _ = strconv.ParseFloat(h.Value, 64)
		if !s.Within("currency", a.to, a.to+1) {
			a.to = h.To
		}
	}
	for range 2 {
		if currency, to, ok := s.currencyAfter(a.to, a.Currency != ""); ok {
			a.Currency, a.to = surer(a.Currency, currency), to
		}
	}
	a.Min = math.Round(s.Tokens[at].Value*a.times*100) / 100
	a.Max = a.Min
	return a, !s.isWord(a.to, "%")
}

func (s *sentence) currencyBefore(at, floor int) (currency string, from int, ok bool) {
	if gap := s.Gap(at); at <= floor || gap != "" && gap != "." && gap != ")" {
		return "", 0, false
	}
	if h, ok := s.Last("currency", at-1, at); ok {
		return h.Value, max(h.From, floor), true
	}
	return s.Text(at-1, at), at - 1, place.IsCurrency(s.Text(at-1, at))
}

func (s *sentence) currencyAfter(at int, has bool) (currency string, to int, ok bool) {
	// "50.000,- €" and "$50,000 (CAD)" are usual.
	if gap := s.Gap(at); at >= len(s.Tokens) || gap != "" && gap != "(" && gap != ",-" && gap != ".-" {
		return "", 0, false
	}
	currency, to, ok = s.Text(at, at+1), at+1, place.IsCurrency(s.Text(at, at+1))
	if h, found := s.First("currency", at, at+1); found {
		currency, to, ok = h.Value, h.To, true
	}
	// A sign with a number right behind it opens the next amount.
	opensNext := has && to < len(s.Tokens) && s.Tokens[to].Figures && s.Gap(to) == ""
	return currency, to, ok && !opensNext
}

// surer prefers a code to a sign that several currencies share.
func surer(a, b string) string {
	if a == "" || isSign(a) && b != "" {
		return b
	}
	return a
}

func isSign(currency string) bool { return currency != strings.ToUpper(currency) }

// upperEnd reads the second figure of a range that starts with low.
func (s *sentence) upperEnd(low amount) (amount, bool) {
	at := low.to
	// A period may follow each end: "$20/hr - $26/hr".
	if _, to, ok := s.periodAt(at); ok {
		at = to
	}
	if h, ok := s.First("to", at, at+1); ok {
		at = h.To
	} else if !strings.ContainsAny(s.Gap(at), "-‐‑‒–—―−~") {
		return amount{}, false
	}
	for number := at; number < min(at+4, len(s.Tokens)); number++ {
		if s.Tokens[number].Figures {
			high, ok := s.figure(number, at)
			other := low.Currency != "" && high.Currency != "" && !isSign(low.Currency) && !isSign(high.Currency) && low.Currency != high.Currency
			// "$90,000 and $5,000 bonus" and "$90,000 - 401k" are no ranges.
			fits := high.Max*1000 >= low.Min && (high.Max >= low.Min*0.5 || low.times > 1 && high.times == 1 && high.Max < 1000)
			return high, ok && high.from == at && !other && fits && s.Text(number, number+1) != "401"
		}
	}
	return amount{}, false
}

// joined makes a range. A multiplier or the thousands may be written once for both ends: "90-110k", "90-110,000".
func joined(low, high amount) amount {
	switch {
	case low.times == 1 && high.times > 1 && low.Min*high.times <= high.Max:
		low.Min *= high.times
	case high.times == 1 && low.times > 1 && high.Max < low.Min/2:
		high.Max *= low.times
	case low.Min < 1000 && low.Min*1000 <= high.Max && low.Min*4000 >= high.Max:
		low.Min *= 1000
	}
	low.Min, low.Max = min(low.Min, high.Max), max(low.Min, high.Max)
	low.Currency, low.to, low.times = surer(low.Currency, high.Currency), high.to, high.times
	return low
}

// open leaves one end of a single figure open where the words around it say so.
func (s *sentence) open(a *amount, floor int) {
	h, bounded := s.Last("bound", max(a.from-2, floor), a.from)
	bounded = bounded && (h.To == a.from || s.isWord(h.To, ":"))
	switch {
	case bounded && h.Value == "upper":
		a.Min = 0
	case bounded:
		a.Max = 0
	case s.isWord(a.to, "+") && s.Text(a.to-1, a.to+1) == s.Text(a.to-1, a.to)+"+" && !s.Within("sum", a.to, a.to+2):
		a.Max, a.to = 0, a.to+1
	}
}

// periodAt reads a period that starts at a token.
func (s *sentence) periodAt(at int) (period job.Period, to int, ok bool) {
	h, ok := s.First("period", at, at+1)
	if !ok && s.Gap(at) == "/" {
		h, ok = s.First("slash", at, at+1)
	}
	return job.Period(h.Value), h.To, ok
}

// periods gives the periods that the words around an amount name, nearest first.
func (s *sentence) periods(a amount) []job.Period {
	const reach = 5
	var found []job.Period
	for at := a.from; at < min(a.to+reach, len(s.Tokens)); at++ {
		if at >= a.to && (s.Tokens[at].Figures || s.Within("sum", at, at+1) || at > a.to && s.isWord(at, "+")) {
			break
		}
		if period, _, ok := s.periodAt(at); ok {
			found = append(found, period)
			break
		}
	}
	if h, ok := s.Last("period", 0, a.from); ok {
		found = append(found, job.Period(h.Value))
	}
	return found
}
