package normalize

import (
	"strconv"

	"jobsift/internal/document"
)

// The ranks of what a posting says about visas. A refusal beats an offer: the offer is often the employer's boilerplate.
const (
	sponsorOffers = iota
	sponsorNeedsCitizens
	sponsorRefuses
)

func (r *reading) readSponsorship() {
	claims := append(r.title.sponsorships(), r.body.sponsorships()...)
	if offered, err := strconv.ParseBool(r.settle("sponsorship", claims, 0)); err == nil {
		r.Facts.Sponsorship = &offered
	}
}

func (t text) sponsorships() []claim {
	var claims []claim
	for i := range t {
		s := &t[i]
		if s.Has("question") {
			continue
		}
		if s.says("form", "visa") {
			if yes, ok := t.answer(i); ok {
				claims = append(claims, t.answered(i, strconv.FormatBool(yes), map[bool]int{true: sponsorOffers, false: sponsorRefuses}[yes]))
				continue
			}
		}
		if !s.isQuestion() {
			claims = append(claims, s.sponsorships()...)
		}
	}
	return claims
}

func (s *sentence) sponsorships() []claim {
	const before, after = 10, 5
	var claims []claim
	for _, kind := range []string{"visa", "sponsoring"} {
		for h := range s.All(kind) {
			end := max(h.To, min(h.To+after, s.clauseEnd(h.To-1)))
			if s.Within("refusal", h.From-before, end) {
				claims = append(claims, s.claims(h, "false", sponsorRefuses))
			} else if (kind == "visa" || h.Value == "offer") && (s.section != document.Duties || !s.item) {
				claims = append(claims, s.claims(h, "true", sponsorOffers))
			}
		}
	}
	for h := range s.All("citizens") {
		// "No H-1B" is a refusal itself, but "you need not be a citizen" and "no clearance required" close nothing.
		denied := s.denied(h.From, 4) || s.Within("negation", h.From+1, h.To) && s.Within("must", h.From, h.To+1)
		if !denied && !s.wished(h.From, h.To) && !s.Within("wish", h.From, h.To) && (len(claims) == 0 || !s.Has("condition")) {
			claims = append(claims, s.claims(h, "false", sponsorNeedsCitizens))
		}
	}
	return claims
}
