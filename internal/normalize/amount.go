package normalize

import (
	"math"
	"slices"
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

func (a amount) isRange() bool { return a.Min != a.Max && a.Min*a.Max > 0 }

// amounts finds a sentence's numbers, with the money that they name, and joins ranges.
func (s *sentence) amounts() []amount {
	var found []amount
	floor := 0
	for at := 0; at < len(s.Tokens); at++ {
		if !s.Tokens[at].Figures || s.isStep(at) {
			continue
		}
		a, ok := s.figure(at, floor)
		if !ok {
			continue
		}
		a = s.withEnds(a, floor)
		switch last := len(found) - 1; {
		case last >= 0 && found[last].Currency != "" && a.Currency == "" && a.Max < highestStep && a.Min < highestStep:
			// After a sum of money, a small bare number is a grade or a count.
		case last >= 0 && s.continues(found[last], a):
			found[last] = s.widened(found[last], a)
		default:
			found = append(found, a)
		}
		floor = a.to
		at = a.to - 1
	}
	return found
}

const highestStep = 100

// isStep reports whether a number names a point of a pay scale, as in "step 10".
func (s *sentence) isStep(at int) bool {
	_, named := s.Last("step", at, at+1)
	return named && s.Tokens[at].Value < highestStep && !s.Within("times", at+1, at+2)
}

// figure reads one number. Nothing before floor belongs to it.
func (s *sentence) figure(at, floor int) (amount, bool) {
	a := amount{from: at, to: at + 1, times: 1}
	// Up to two signs may stand on either side, as in "CAD $90,000" and "90k € EUR".
	for range 2 {
		if currency, from, ok := s.currencyBefore(a.from, floor); ok {
			a.Currency = surer(a.Currency, currency)
			a.from = from
		}
	}
	value := s.Tokens[at].Value
	if h, ok := s.First("times", a.to, a.to+1); ok && s.Gap(a.to) == "" {
		a.times, _ = strconv.ParseFloat(h.Value, 64)
		value *= a.times
		if !s.Within("currency", a.to, a.to+1) {
			a.to = h.To
		}
		// Japanese writes 255,000 as 25万5000.
		rest := a.times == 10_000 && s.isGlued(a.to) && s.Tokens[a.to].Figures && !s.Within("times", a.to+1, a.to+2)
		if rest && s.Tokens[a.to].Value < a.times {
			value += s.Tokens[a.to].Value
			a.to++
		}
	}
	for range 2 {
		if currency, to, ok := s.currencyAfter(a.to, a.Currency != ""); ok {
			a.Currency = surer(a.Currency, currency)
			a.to = to
		}
	}
	a.Min = math.Round(value*100) / 100
	a.Max = a.Min
	return a, !s.isWord(a.to, "%")
}

// isGlued reports whether nothing, not even a space, stands before a token.
func (s *sentence) isGlued(at int) bool {
	return at > 0 && at < len(s.Tokens) && len(s.Text(at-1, at+1)) == len(s.Text(at-1, at))+len(s.Text(at, at+1))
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
	if at >= len(s.Tokens) || !slices.Contains([]string{"", "(", ",-", ".-", ",--", ",–", ":-"}, s.Gap(at)) {
		return "", 0, false
	}
	currency = s.Text(at, at+1)
	to = at + 1
	if h, found := s.First("currency", at, at+1); found {
		currency = h.Value
		to = h.To
	} else if !place.IsCurrency(currency) {
		return "", 0, false
	}
	// A sign with a number right behind it opens the next amount.
	opensNext := to < len(s.Tokens) && s.Tokens[to].Figures && s.Gap(to) == "" && (has || s.isGlued(to) && !s.isGlued(at))
	return currency, to, !opensNext
}

// surer prefers a code to a sign that several currencies share.
func surer(a, b string) string {
	if a == "" || isSign(a) && b != "" && !isSign(b) {
		return b
	}
	return a
}

func isSign(currency string) bool { return currency != strings.ToUpper(currency) }

// sameMoney reports whether two amounts can be in one currency.
func sameMoney(a, b string) bool { return a == b || a == "" || b == "" || isSign(a) || isSign(b) }
