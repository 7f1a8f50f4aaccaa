package normalize

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
)

// The ranks of what a posting says about its workplace, weakest first.
const (
	// hedged is a statement that holds only for some of the staff.
	hedged = iota
	// flagged is a board's yes-or-no flag, which boards also set for hybrid jobs.
	flagged
	// policy is a statement about the employer.
	policy
	// fielded is a board's own field, often left at its default.
	fielded
	// stated is a statement about this job.
	stated
	// headlined is the title or the location.
	headlined
)

const workingWeek = 5

func (r *reading) readWorkplace(sites []site) {
	claims := slices.Concat(r.headlineWorkplace(sites), r.declaredWorkplace(), r.body.workplaces())
	claims = slices.DeleteFunc(claims, func(c claim) bool { return c.rank == hedged })
	says := func(w job.Workplace, least int) bool {
		return slices.ContainsFunc(claims, func(c claim) bool { return c.value == string(w) && c.rank >= least })
	}
	denials := r.body.remoteDenials()
	if len(denials) > 0 && !slices.ContainsFunc(claims, func(c claim) bool { return c.value == string(job.Remote) && c.rank == stated }) {
		for i, c := range claims {
			if c.value == string(job.Remote) {
				claims[i].rank = flagged
			}
		}
	}
	claims = append(claims, denials...)
	// "On site" and "hybrid" together mean hybrid: the office days of a hybrid job are on site.
	for i, c := range claims {
		onsite := c.value == string(job.Onsite) && c.rank < headlined
		if onsite && says(job.Hybrid, c.rank) || slices.Contains(denials, c) && says(job.Hybrid, policy) {
			claims[i].rank = flagged
		}
	}
	if flag := r.record.Remote; flag != nil && *flag {
		// A flag beside a location that names only an office means that some days are free, or nothing at all.
		if len(claims) > 0 || !slices.ContainsFunc(sites, func(s site) bool { return s.Office }) || slices.ContainsFunc(sites, site.isWide) {
			claims = append(claims, claim{value: string(job.Remote), origin: job.Declared, quote: "remote: true", rank: flagged})
		}
	}
	r.Facts.Workplace = job.Workplace(r.settle("workplace", claims, stated))
}

// headlineWorkplace reads the locations and the title. One remote location makes a job open to remote workers.
func (r *reading) headlineWorkplace(sites []site) []claim {
	var claims []claim
	for _, w := range job.Workplaces {
		for _, s := range sites {
			if s.Remote && s.Hybrid && s.Onsite || s.Remote && s.Hybrid && strings.Contains(s.text, "(") {
				if named, _ := scan(s.text).mode(false); named == string(job.Hybrid) && len(sites) == 1 {
					return []claim{{value: named, origin: job.Declared, quote: s.text, rank: headlined}}
				}
			}
			anywhere := len(s.Places) == 1 && s.Places[0].Area == job.Worldwide
			if w == job.Remote && (s.Remote || anywhere) || w == job.Hybrid && s.Hybrid || w == job.Onsite && s.Onsite {
				return []claim{{value: string(w), origin: job.Declared, quote: s.text, rank: headlined}}
			}
		}
	}
	if w, ok := r.title.mode(false); ok {
		claims = append(claims, claim{value: w, origin: job.Declared, quote: r.Title, rank: headlined})
	}
	return claims
}

func (r *reading) declaredWorkplace() []claim {
	field := r.line("workplace", r.record.Workplace)
	w, ok := scan(spaced(field)).mode(true)
	if !ok {
		return nil
	}
	c := claim{value: w, origin: job.Declared, quote: field, rank: fielded}
	if w == string(job.Hybrid) {
		// Hybrid is no board's default.
		c.rank = headlined
	}
	return []claim{c}
}

// mode gives the freest workplace that the bare words of a title or a field name.
func (t text) mode(field bool) (workplace string, ok bool) {
	best := len(job.Workplaces)
	for s, h := range t.hits("mode") {
		if s.isMode(h) {
			best = min(best, slices.Index(job.Workplaces, job.Workplace(h.Value)))
		}
	}
	for _, h := range t.hits("field-mode") {
		if field {
			best = min(best, slices.Index(job.Workplaces, job.Workplace(h.Value)))
		}
	}
	if best == len(job.Workplaces) {
		return "", false
	}
	return string(job.Workplaces[best]), true
}

// isMode rules out "remote" inside "not remote" or "partially remote", and in the bracket of "hybrid (remote/in-office)".
func (s *sentence) isMode(h language.Hit) bool {
	for o := range s.All("mode") {
		explains := o.Value == string(job.Hybrid) && o.To <= h.From && s.Gap(o.To) == "(" && !strings.Contains(s.Text(o.To, h.To), ")")
		if explains || o.From < h.From && o.To >= h.To {
			return false
		}
	}
	return true
}
