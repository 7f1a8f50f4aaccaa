package normalize

import (
	"strings"

	"jobsift/internal/job"
)

// periodAt reads a period that starts at a token.
func (s *sentence) periodAt(at int) (period job.Period, to int, ok bool) {
	h, ok := s.First("period", at, at+1)
	if !ok && strings.HasSuffix(s.Gap(at), "/") {
		h, ok = s.First("slash", at, at+1)
	}
	return job.Period(h.Value), h.To, ok
}

// periods is what the words around an amount say that it is for.
type periods struct {
	// stated follows the amount directly; end is the token after it, or else after the amount.
	stated job.Period
	end    int
	// nearby are further off, nearest first, and may speak of something else: "paid monthly", "daily allowance".
	nearby []job.Period
	// label is the one of them that stands just before the amount: "Monthly salary: $30,000".
	label job.Period
}

func (p periods) known() bool { return p.stated != "" || len(p.nearby) > 0 }

func (s *sentence) periods(a amount) periods {
	const reach, direct = 5, 2
	found := periods{stated: a.Period, end: a.to}
	for at := a.from; at < min(a.to+reach, len(s.Tokens)) && found.stated == ""; at++ {
		if at >= a.to && (s.Tokens[at].Figures || s.Within("sum", at, at+1) || at > a.to && s.isWord(at, "+")) {
			break
		}
		period, to, ok := s.periodAt(at)
		if !ok {
			continue
		}
		// In "$90,000 (daily travel)" the period has a noun of its own.
		apart := at >= a.to && s.clauseEnd(a.to-1) <= at && s.clauseEnd(at) > to
		if apart || at > a.to+direct {
			found.nearby = append(found.nearby, period)
			break
		}
		found.stated = period
		found.end = max(to, a.to)
	}
	if h, ok := s.Last("period", 0, a.from); ok {
		found.nearby = append(found.nearby, job.Period(h.Value))
		if a.from-h.To <= direct {
			found.label = job.Period(h.Value)
		}
	}
	return found
}

// isPieceRate reports whether an amount is for a visit, a mile, a quarter or anything else that is none of our periods.
func (s *sentence) isPieceRate(a amount) bool {
	const reach = 3
	if h, ok := s.First("piece", a.to, min(a.to+reach, s.clauseEnd(a.to))); ok && !s.Within("period", a.to, h.From) {
		return true
	}
	if s.Within("period", a.to, a.to+reach) {
		return false
	}
	if _, ok := s.Last("piece", a.from-reach-1, a.from); ok && !s.Within("period", a.from-reach-1, a.from) {
		return true
	}
	// A small sum "per" any other noun, or with one after a slash, is a rate too.
	const small = 1000
	_, _, isPeriod := s.periodAt(a.to)
	word := s.Text(a.to, a.to+1)
	slashed := strings.HasSuffix(s.Text(a.to-1, a.to+1), "/"+word) && word == strings.ToLower(word) && !s.Within("wage", a.to, a.to+1)
	return max(a.Min, a.Max) < small && !isPeriod && (s.Within("per", a.to, a.to+1) || slashed && word != "")
}
