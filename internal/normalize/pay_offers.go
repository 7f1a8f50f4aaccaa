package normalize

import (
	"slices"
	"strings"

	"jobsift/internal/job"
)

// offers gives the amounts of a text that are pay, likeliest first.
func (t text) offers(m market, context payContext) []offer {
	var offers []offer
	last := 0
	for i := range t {
		s := &t[i]
		if !slices.ContainsFunc(s.Tokens, isFigures) {
			continue
		}
		lead := t.leadIn(i)
		floor := 0
		for _, a := range s.amounts() {
			o, ok := s.offer(a, lead, m, context)
			o.labelFrom = floor
			floor = min(s.clauseEnd(a.to-1), a.to+6)
			if !ok {
				continue
			}
			// A form may give each end a line of its own.
			goesOn := s.Has("end") || s.Has("step") || len(s.Tokens) == a.to-a.from
			if n := len(offers) - 1; n >= 0 && i-last <= 1 && goesOn && offers[n].extend(o) {
				offers[n].unfinished = !s.says("end", "upper") && s.Has("end") || s.Has("step")
			} else {
				offers = append(offers, o)
			}
			last = i
		}
	}
	slices.SortStableFunc(offers, func(a, b offer) int { return b.rank - a.rank })
	return offers
}

// offer reads an amount as pay, if it is that.
func (s *sentence) offer(a amount, lead *sentence, m market, context payContext) (offer, bool) {
	said := s.periods(a)
	rank := s.payRank(a, said, lead, context)
	if rank == 0 || s.isPieceRate(a) {
		return offer{}, false
	}
	own := said.nearby
	if lead != nil {
		if h, ok := lead.Last("period", 0, len(lead.Tokens)); ok {
			said.nearby = append(said.nearby, job.Period(h.Value))
		}
	}
	p, inferred, ok := m.complete(a.Pay, said)
	// The dot of "$32.500 per hour" sets off cents.
	if !ok && said.stated == job.Hour && strings.Contains(s.Text(a.from, a.to), ".") && a.times == 1 {
		p, inferred, ok = m.complete(job.Pay{Min: sane(a.Min / 1000), Max: sane(a.Max / 1000), Currency: a.Currency}, said)
	}
	// Without a word for pay, a figure with no period, or that the period near it rules out, is something else, such as a perk.
	ruledOut := said.stated == "" && len(own) > 0 && !slices.Contains(own, p.Period)
	if !ok || rank < namedAsBase && (p.Period == "" || ruledOut) {
		return offer{}, false
	}
	if slices.Contains(m.currencies, p.Currency) {
		rank += localMoney
	}
	if a.isRange() {
		rank += ranged
	}
	c := claim{value: p.String(), origin: job.FromText, quote: s.Quote(a.from, a.to, longestQuote), rank: rank}
	return offer{Pay: p, claim: c, inferred: inferred, sentence: s, amount: a}, true
}

// extend makes a range of a single figure and a higher one in the same money.
func (o *offer) extend(high offer) bool {
	single := high.Min == 0 || high.Min == high.Max
	if o.Min == 0 || o.Max > o.Min && !o.unfinished || high.Max <= max(o.Min, o.Max) || !single {
		return false
	}
	if o.Currency != high.Currency || o.Period != high.Period {
		return false
	}
	if o.Max <= o.Min {
		o.rank += ranged
	}
	o.Max = high.Max
	o.value = o.String()
	if !strings.HasSuffix(o.quote, high.quote) {
		o.quote += " … " + high.quote
	}
	return true
}
