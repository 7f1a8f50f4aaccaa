package normalize

import (
	"math"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

// offer is one reading of a posting's pay.
type offer struct {
	job.Pay
	claim
	// inferred names the parts that the words leave out.
	inferred []string
}

// What speaks for an amount being the job's pay.
const (
	unnamed      = 1
	namedAsTotal = 2
	namedAsBase  = 6
	localMoney   = 2
	ranged       = 1
)

func (r *reading) readPay(written string) {
	m := marketOf(r.Facts.Places, written)
	offers := slices.Concat(r.declaredPay(m), scan(r.line("salary", r.record.PayText)).offers(m, true))
	for i := range offers {
		offers[i].origin = job.Declared
	}
	declared := len(offers)
	inText := r.body.offers(m, false)
	if len(inText) == 0 {
		inText = r.title.offers(m, false)
	}
	if offers = append(offers, inText...); len(offers) == 0 {
		return
	}
	best := offers[0]
	r.Facts.Pay = &best.Pay
	r.cite("salary", best.claim)
	if len(best.inferred) > 0 {
		r.cite("salary", claim{value: strings.Join(best.inferred, ", "), origin: job.Inferred})
	}
	if declared > 0 && len(inText) > 0 && !slices.ContainsFunc(inText, func(o offer) bool { return o.Min == best.Min && o.Max == best.Max }) {
		r.overrule("salary", inText[0].claim)
	}
}

// declaredPay mends what boards get wrong in their numbers: swapped ends, a placeholder for an open end, a default period.
func (r *reading) declaredPay(m market) []offer {
	if r.record.Pay == nil {
		return nil
	}
	p := job.Pay{Min: sane(r.record.Pay.Min), Max: sane(r.record.Pay.Max)}
	if p.Max > 0 && p.Min > p.Max {
		p.Min, p.Max = p.Max, p.Min
	}
	const widest = 100
	if p.Min*widest < p.Max {
		p.Min = 0
	}
	sign := r.line("salary", r.record.Pay.Currency)
	if code := strings.ToUpper(sign); place.IsCurrency(code) {
		p.Currency = code
	} else if named := scan(sign); len(named) > 0 {
		h, _ := named[0].First("currency", 0, len(named[0].Tokens))
		p.Currency = h.Value
	}
	var periods []job.Period
	for _, h := range scan(spaced(r.line("salary", string(r.record.Pay.Period)))).hits("period") {
		periods = append(periods, job.Period(h.Value))
	}
	p, inferred, ok := m.complete(p, periods)
	if !ok {
		return nil
	}
	return []offer{{Pay: p, claim: claim{value: p.String()}, inferred: inferred}}
}

func sane(figure float64) float64 {
	if figure > 0 && figure < 1e12 {
		return math.Round(figure*100) / 100
	}
	return 0
}

// offers gives the amounts of a text that are pay, likeliest first. In a field for pay, they need no word that says so.
func (t text) offers(m market, field bool) []offer {
	var offers []offer
	last := 0
	for i := range t {
		s := &t[i]
		if !slices.ContainsFunc(s.Tokens, isFigures) {
			continue
		}
		lead := t.leadIn(i)
		for _, a := range s.amounts() {
			periods := s.periods(a)
			rank := s.payRank(a, lead, field, len(periods) > 0)
			if rank == 0 {
				continue
			}
			if lead != nil {
				if h, ok := lead.Last("period", 0, len(lead.Tokens)); ok {
					periods = append(periods, job.Period(h.Value))
				}
			}
			p, inferred, ok := m.complete(a.Pay, periods)
			if !ok || !field && p.Period == "" && rank < namedAsBase {
				continue
			}
			// Outside a field, a figure that the stated period rules out is something else, such as a perk.
			if !field && len(periods) > 0 && !slices.Contains(periods, p.Period) && rank < namedAsBase {
				continue
			}
			if slices.Contains(m.currencies, p.Currency) {
				rank += localMoney
			}
			if p.Min != p.Max && p.Min*p.Max > 0 {
				rank += ranged
			}
			c := claim{value: p.String(), origin: job.FromText, quote: s.Quote(a.from, a.to, longestQuote), rank: rank}
			// A form may give each end a line of its own.
			upper := s.says("end", "upper") || len(s.Tokens) == a.to-a.from
			if n := len(offers) - 1; n >= 0 && i-last <= 1 && upper && offers[n].extend(p, c.quote) {
				continue
			}
			offers, last = append(offers, offer{Pay: p, claim: c, inferred: inferred}), i
		}
	}
	slices.SortStableFunc(offers, func(a, b offer) int { return b.rank - a.rank })
	return offers
}

// extend makes a range of a single figure and a higher one in the same money.
func (o *offer) extend(high job.Pay, quote string) bool {
	if o.Min == 0 || o.Max > o.Min || high.Max <= o.Min || high.Min > 0 && high.Min != high.Max || o.Currency != high.Currency || o.Period != high.Period {
		return false
	}
	o.Max = high.Max
	o.value, o.rank = o.String(), o.rank+ranged
	if quote != o.quote {
		o.quote += " … " + quote
	}
	return true
}

// leadIn is the sentence that announces pay, for a short line under it such as "Denver: $90,000 - $110,000".
func (t text) leadIn(i int) *sentence {
	const reach, longest = 4, 16
	for before := i - 1; before >= max(i-reach, 0) && len(t[i].Tokens) <= longest; before-- {
		if s := &t[before]; s.Has("wage") {
			return s
		} else if !s.Has("currency") && !s.label {
			break
		}
	}
	return nil
}

// payRank says how surely an amount is pay; 0 if it is not.
func (s *sentence) payRank(a amount, lead *sentence, field, hasPeriod bool) int {
	const near, far = 5, 24
	named := func(value string) int { return map[string]int{"base": namedAsBase, "total": namedAsTotal}[value] }
	// The words right after an amount name it, up to the first that starts something else.
	end := min(a.to+near, s.clauseEnd(a.to))
	if strings.ContainsAny(s.Gap(a.to), ",|") {
		end = a.to
	}
	if h, ok := s.First("besides", a.to, end); ok {
		end = h.From
	}
	wageAfter, isWageAfter := s.First("wage", a.to, end)
	if sum, ok := s.First("sum", a.to, end); ok && (!isWageAfter || sum.From < wageAfter.From || sum.From == wageAfter.To) {
		return 0
	}
	wage, isWage := s.Last("wage", a.from-far, a.from)
	if a.Currency == "" && !field && !s.isBarePay(a, wage.To, isWage) {
		return 0
	}
	if isWageAfter {
		return named(wageAfter.Value)
	}
	sum, isSum := s.Last("sum", a.from-far, a.from)
	// In "salary and equity: $150k", or "salary, excluding bonus, is $150k", the amount is still the salary.
	aside := isWage && isSum && s.Within("besides", wage.To, sum.From) && !slices.ContainsFunc(s.Tokens[min(wage.To, a.from):a.from], isFigures) &&
		(s.Gap(sum.To) != "" || s.isWord(sum.To, ":") || a.Min != a.Max && a.Min*a.Max > 0)
	// So it is in "earnings (with bonus) of $150k".
	aside = aside || isWage && isSum && strings.Contains(s.Text(sum.From, a.from+1), ")") && !strings.Contains(s.Text(sum.From, a.from+1), "(")
	switch {
	case isSum && (!isWage || sum.To > wage.To && !aside):
		return 0
	case isWage:
		return named(wage.Value)
	case field:
		return namedAsBase
	case lead != nil && !s.Has("sum"):
		h, _ := lead.Last("wage", 0, len(lead.Tokens))
		if a.Min != a.Max || hasPeriod && s.section != perks || len(s.Tokens) <= a.to-a.from+2 {
			return named(h.Value) - 1
		}
	}
	isRange, hourly := a.Min != a.Max && a.Min*a.Max > 0, slices.Contains(s.periods(a), job.Hour)
	if hourly || isRange && (hasPeriod || a.from <= 4 && len(s.Tokens) <= 2*shortLine) || hasPeriod && s.section != perks && len(s.Tokens) <= a.to-a.from+3 {
		return unnamed
	}
	return 0
}

// isBarePay reports whether a number without a currency is an amount: it follows the word for pay closely, and is no year or count.
func (s *sentence) isBarePay(a amount, wageEnd int, isWage bool) bool {
	top := max(a.Min, a.Max)
	return isWage && (a.from-wageEnd <= 6 || a.Min != a.Max && a.times > 1 && a.from-wageEnd <= 12) && !s.isWord(a.from, "401") && !s.isWord(a.from, "403") && a.times <= 1000 &&
		(top >= 10_000 && (a.Min != a.Max || a.from-wageEnd <= 2) || top > 2100 && a.from-wageEnd <= 2)
}
