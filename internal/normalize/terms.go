package normalize

import (
	"slices"
	"strconv"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/phrase"
)

// The ranks of what a posting says about its contract. Full time is most boards' default, so a plain statement beats it.
const (
	inPassing = iota
	inDescription
	byDefault
	againstDefault
	inField
	inTitle
)

// permanent is a contract without an end, which is full time unless something says otherwise.
const permanent = "permanent"

// narrowest orders the types that can hold together: a full-time internship is an internship.
var narrowest = []string{string(job.Internship), string(job.Contract), string(job.Temporary), string(job.PartTime), string(job.FullTime), permanent}

func (r *reading) readEmployment() {
	var claims []claim
	if terms, ok := r.title.terms(); ok {
		claims = append(claims, claim{value: terms, origin: job.Declared, quote: r.Title, rank: inTitle})
	}
	field := r.employment
	if terms, ok := scan(spaced(field)).terms(); ok {
		c := claim{value: terms, origin: job.Declared, quote: field, rank: inField}
		if terms == string(job.FullTime) {
			c.rank = byDefault
		}
		claims = append(claims, c)
	}
	for i := range r.body {
		s := &r.body[i]
		for _, terms := range narrowest {
			for h := range s.All("engagement") {
				if h.Value == terms && !s.Has("condition") {
					rank := inDescription
					if terms != string(job.FullTime) && (terms != string(job.PartTime) || !s.says("terms", string(job.FullTime))) {
						rank = againstDefault
					}
					claims = append(claims, s.claims(h, terms, rank))
				}
			}
		}
		if s.label && s.section != perks && s.setsApart("terms") {
			terms, _ := r.body[i : i+1].terms()
			claims = append(claims, s.claims(phrase.Hit{To: 1}, terms, inPassing))
		}
	}
	// Full hours contradict no internship, contract or temporary job.
	if slices.ContainsFunc(claims, func(c claim) bool { return c.rank > byDefault && slices.Index(narrowest, c.value) < 3 }) {
		claims = slices.DeleteFunc(claims, func(c claim) bool { return c.value == string(job.FullTime) })
	}
	r.Facts.EmploymentType = job.EmploymentType(r.settle("employment_type", claims, inDescription))
}

// terms reads the bare words of a title or a field. Where both full and part time are offered, it gives full time.
func (t text) terms() (string, bool) {
	var found []string
	for _, h := range t.hits("terms") {
		found = append(found, h.Value)
	}
	for _, terms := range narrowest {
		switch {
		case !slices.Contains(found, terms):
		case terms == permanent, terms == string(job.PartTime) && slices.Contains(found, string(job.FullTime)):
			return string(job.FullTime), true
		default:
			return terms, true
		}
	}
	return "", false
}

func (r *reading) readShifts() {
	add := func(s *sentence, h phrase.Hit, origin job.Origin) {
		if !slices.Contains(r.Facts.Shifts, h.Value) && !s.denied(h.To-1, 8) && s.section != perks {
			r.Facts.Shifts = append(r.Facts.Shifts, h.Value)
			c := s.claims(h, h.Value, 0)
			c.origin = origin
			r.cite("shifts", c)
		}
	}
	for _, kind := range []string{"shift", "title-shift"} {
		for s, h := range r.title.hits(kind) {
			add(s, h, job.Declared)
		}
	}
	for s, h := range r.body.hits("shift") {
		add(s, h, job.FromText)
	}
}

// readSponsorship lets a refusal beat an offer: the offer is often the employer's boilerplate, the refusal this job's.
func (r *reading) readSponsorship() {
	const before, after = 10, 5
	var claims []claim
	for _, t := range []text{r.title, r.body} {
		for i := range t {
			s := &t[i]
			if s.Has("question") || strings.Contains(s.Gap(len(s.Tokens)), "?") {
				continue
			}
			for _, kind := range []string{"visa", "sponsoring"} {
				for h := range s.All(kind) {
					end := max(h.To, min(h.To+after, s.clauseEnd(h.To-1)))
					if s.Within("refusal", h.From-before, end) {
						claims = append(claims, s.claims(h, "false", 1))
					} else if (kind == "visa" || h.Value == "offer") && (s.section != duties || !s.isItem()) {
						claims = append(claims, s.claims(h, "true", 0))
					}
				}
			}
		}
	}
	if offered, err := strconv.ParseBool(r.settle("sponsorship", claims, 0)); err == nil {
		r.Facts.Sponsorship = &offered
	}
}
