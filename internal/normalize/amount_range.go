package normalize

import (
	"slices"
	"strings"

	"jobsift/internal/job"
)

const dashes = "-‐‑‒–—―−~〜"

// withEnds makes a range of a figure and the one that a dash or a "to" joins it to, or leaves an end of it open.
func (s *sentence) withEnds(a amount, floor int) amount {
	high, ok := s.upperEnd(a)
	if !ok {
		return s.opened(a, floor)
	}
	if s.differInPeriod(a, high) {
		return s.widened(a, high)
	}
	return joined(a, high)
}

// upperEnd reads the second figure of a range that starts with low.
func (s *sentence) upperEnd(low amount) (amount, bool) {
	at := low.to
	// A period or a label may follow the first end: "$20/hr - $26/hr", "70000 min - 90000".
	if _, to, ok := s.periodAt(at); ok {
		at = to
	} else if h, ok := s.First("trailing", at, at+1); ok && !s.Within("to", at, at+1) {
		at = h.To
	}
	if h, ok := s.First("to", at, at+1); ok {
		at = h.To
	} else if !strings.ContainsAny(s.Gap(at), dashes) {
		return amount{}, false
	}
	for number := at; number < min(at+4, len(s.Tokens)); number++ {
		if s.Tokens[number].Figures {
			high, ok := s.figure(number, at)
			// "$90,000 and $5,000 bonus" and "$90,000 - 401k" are no ranges.
			fits := high.Max*1000 >= low.Min && (high.Max >= low.Min*0.5 || low.times > 1 && high.times == 1 && high.Max < 1000)
			return high, ok && high.from == at && sameMoney(low.Currency, high.Currency) && fits && s.Text(number, number+1) != "401"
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
	return amount{
		Pay:  job.Pay{Min: min(low.Min, high.Max), Max: max(low.Min, high.Max), Currency: surer(low.Currency, high.Currency)},
		from: low.from, to: high.to, times: high.times,
	}
}

// continues reports whether next is a later point of the scale that starts with low, across the words between them:
// "from step 1 ($101,401) to step 10 ($131,826)", "Min $48,000 - Mid $60,000 - Max $72,000".
func (s *sentence) continues(low, next amount) bool {
	const mostWords, widest = 14, 4
	top := max(low.Min, low.Max)
	if low.Min == 0 || next.isRange() || next.from-low.to > mostWords || !sameMoney(low.Currency, next.Currency) {
		return false
	}
	if (low.Currency == "") != (next.Currency == "") || s.Within("sum", low.to, min(next.to+2, s.clauseEnd(next.to-1))) {
		return false
	}
	value := max(next.Min, next.Max)
	if value <= top || value > top*widest && !s.differInPeriod(low, next) {
		return false
	}
	gap := s.Gap(low.to)
	near := next.from-low.to <= 3 && !s.Within("besides", low.to, next.from) && !s.Within("wage", low.to, next.from+3)
	dashed := near && (strings.ContainsAny(gap, dashes) && (low.to == next.from || !low.isRange()) || gap == "/" && s.Has("end"))
	between := s.Within("between", low.from-2, low.from) && s.Within("to", low.to, next.from) && !low.isRange()
	labelled := s.Within("end", low.to, next.from) || s.Within("step", low.to, next.from) && !low.isRange()
	rises := s.Within("rising", low.to, next.from) && !low.isRange() && !s.Within("wage", low.to+3, next.from)
	return dashed || between || labelled || rises
}

// widened runs a range on to a higher figure. "$56.25 an hour to $173,000 a year" keeps only its yearly end, as stated.
func (s *sentence) widened(low, next amount) amount {
	if s.differInPeriod(low, next) {
		low.Min = 0
		low.Period, _, _ = s.periodAt(next.to)
	}
	low.Max = max(next.Min, next.Max)
	low.Currency = surer(low.Currency, next.Currency)
	low.to = next.to
	return low
}

func (s *sentence) differInPeriod(a, b amount) bool {
	first, _, hasFirst := s.periodAt(a.to)
	second, _, hasSecond := s.periodAt(b.to)
	return hasFirst && hasSecond && first != second
}

// opened leaves one end of a single figure open where the words around it say so.
func (s *sentence) opened(a amount, floor int) amount {
	switch s.openEnd(a, floor) {
	case "upper":
		a.Min = 0
	case "lower", "any":
		a.Max = 0
	default:
		if s.isWord(a.to, "+") && s.isGlued(a.to) && !s.Within("sum", a.to, a.to+2) {
			a.Max = 0
			a.to++
		}
	}
	return a
}

// openEnd says whether a single figure is the "lower" or the "upper" end of the pay.
func (s *sentence) openEnd(a amount, floor int) string {
	const reach = 14
	if h, ok := s.Last("bound", max(a.from-2, floor), a.from); ok && (h.To == a.from || s.isWord(h.To, ":")) && s.Gap(h.From) != "/" {
		return h.Value
	}
	after := a.to
	if _, to, ok := s.periodAt(after); ok {
		after = to
	}
	if h, ok := s.First("trailing", after, after+1); ok && s.Gap(after) == "" {
		// In "$80,000 and up to $9,000 in bonus" the words belong to the next figure.
		if !slices.ContainsFunc(s.Tokens[h.To:min(h.To+3, len(s.Tokens))], isFigures) {
			return h.Value
		}
	}
	// "500万円〜" has no upper end.
	if a.to == len(s.Tokens) && strings.ContainsAny(s.Gap(a.to), "~〜") || s.says("limit", "any") {
		return "lower"
	}
	h, _ := s.Last("limit", max(a.from-reach, floor-1), a.from)
	return h.Value
}
