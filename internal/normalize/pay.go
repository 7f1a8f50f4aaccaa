package normalize

import (
	"math"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/place"
)

// offer is one reading of a posting's pay.
type offer struct {
	job.Pay
	claim
	// inferred names the parts that the words leave out.
	inferred []string
	// The words from labelFrom up to the amount may name the place that it is for.
	sentence  *sentence
	amount    amount
	labelFrom int
	// unfinished marks the first points of a scale whose next may stand on the next line.
	unfinished bool
}

// payContext is where a text comes from, which says how much must speak for an amount in it being pay.
type payContext int

const (
	payInDescription payContext = iota
	payInTitle
	payInField
)

func (r *reading) readPay() {
	m := marketOf(r.Facts.Places, r.outline.Language)
	offers := slices.Concat(r.declaredPay(m), scan(r.line("salary", r.record.PayText)).offers(m, payInField))
	for i := range offers {
		offers[i].origin = job.Declared
	}
	declared := len(offers) > 0
	inText := r.readBands(r.body.offers(m, payInDescription))
	if len(inText) == 0 && m.language != language.Any {
		inText = scan(r.body.formLines()).offers(m, payInDescription)
	}
	if len(inText) == 0 {
		inText = r.title.offers(m, payInTitle)
	}
	offers = append(offers, inText...)
	if len(offers) == 0 {
		return
	}
	best := offers[0]
	r.Facts.Pay = &best.Pay
	r.cite("salary", best.claim)
	if len(best.inferred) > 0 {
		r.cite("salary", claim{value: strings.Join(best.inferred, ", "), origin: job.Inferred})
	}
	if declared && len(inText) > 0 && !slices.ContainsFunc(inText, func(o offer) bool { return o.Min == best.Min && o.Max == best.Max }) {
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
	period := scan(spaced(r.line("salary", string(r.record.Pay.Period))))
	for range period.hits("piece") {
		return nil
	}
	var said periods
	for _, h := range period.hits("period") {
		said.stated = job.Period(h.Value)
	}
	whole, inferred, ok := m.complete(p, said)
	if !ok && said.stated != "" {
		whole, inferred, ok = m.complete(p, periods{nearby: []job.Period{said.stated}})
	}
	if !ok {
		return nil
	}
	return []offer{{Pay: whole, claim: claim{value: whole.String()}, inferred: inferred}}
}

func sane(figure float64) float64 {
	if figure > 0 && figure < 1e12 {
		return math.Round(figure*100) / 100
	}
	return 0
}
