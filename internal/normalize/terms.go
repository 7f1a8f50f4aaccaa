package normalize

import (
	"slices"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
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
var narrowest = []string{
	string(job.Internship), string(job.Contract), string(job.Temporary), string(job.PartTime), string(job.FullTime), permanent,
}

func (r *reading) readEmployment() {
	var claims []claim
	if r.title.level() == job.Junior && slices.Contains(r.title.names("terms"), string(job.Internship)) {
		return // It takes interns and graduates, on different terms.
	}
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
		if s.label && s.section != document.Benefits && s.setsApart("terms") {
			terms, _ := r.body[i : i+1].terms()
			claims = append(claims, s.claims(language.Hit{To: 1}, terms, inPassing))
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
	add := func(s *sentence, h language.Hit, origin job.Origin) {
		if !slices.Contains(r.Facts.Shifts, h.Value) && !s.denied(h.To-1, 8) && s.section != document.Benefits {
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
		// The "shift work" of "night shift work" is no second shift.
		if _, inside := s.Last("shift", h.From, h.From+1); !inside || h.To == h.From+1 {
			add(s, h, job.FromText)
		}
	}
}
