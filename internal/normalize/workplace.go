package normalize

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/normalize/phrase"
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
	// "On site" and "hybrid" together mean hybrid: the office days of a hybrid job are on site.
	for i, c := range claims {
		if c.value == string(job.Onsite) && c.rank < headlined && says(job.Hybrid, c.rank) {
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
		if s.isMode(h, field) {
			best = min(best, slices.Index(job.Workplaces, job.Workplace(h.Value)))
		}
	}
	if best == len(job.Workplaces) {
		return "", false
	}
	return string(job.Workplaces[best]), true
}

// isMode rules out "remote" inside "not remote" or "partially remote", and "office" anywhere but in a board's field.
func (s *sentence) isMode(h phrase.Hit, field bool) bool {
	for o := range s.All("mode") {
		if o.From < h.From && o.To >= h.To {
			return false
		}
	}
	return field || h.Value != string(job.Onsite) || h.To-h.From > 1 || !s.isWord(h.From, "office")
}

// workplaces gives what each sentence of a description says about the workplace.
func (t text) workplaces() []claim {
	var claims []claim
	for i := range t {
		s := &t[i]
		add := func(h phrase.Hit, value string, rank int) {
			if value == string(job.Remote) && s.denied(h.To-1, 4) {
				return
			}
			if s.Has("condition") {
				rank = map[int]int{stated: flagged, policy: hedged}[rank]
			}
			claims = append(claims, s.claims(h, value, rank))
		}
		if h, workplace, ok := s.officeDays(); ok {
			add(h, string(workplace), stated)
			continue
		}
		for h := range s.All("workplace") {
			add(h, h.Value, stated)
		}
		if s.Has("aside") {
			continue
		}
		for h := range s.All("policy") {
			// Nearly every employer lists working from anywhere among its perks, and means a few weeks.
			if s.section != perks || h.Value != string(job.Remote) || !s.isWord(h.To-1, "anywhere") {
				add(h, h.Value, policy)
			}
		}
		if s.label && s.setsApart("mode") && (!s.isItem() || len(s.Tokens) <= 3) {
			if w, ok := t[i : i+1].mode(false); ok {
				add(phrase.Hit{To: len(s.Tokens)}, w, policy)
			}
		}
	}
	return claims
}

// setsApart reports whether punctuation or the line's ends stand on both sides of a hit of a kind, as in "Berlin | Hybrid".
func (s *sentence) setsApart(kind string) bool {
	for h := range s.All(kind) {
		if (h.From == 0 || s.Gap(h.From) != "" || s.isWord(h.From-1, ":")) && (h.To == len(s.Tokens) || s.Gap(h.To) != "") {
			return true
		}
	}
	return false
}

// officeDays reads a count of days in the office or at home.
func (s *sentence) officeDays() (phrase.Hit, job.Workplace, bool) {
	const reach = 9
	h, ok := s.First("days", 0, len(s.Tokens))
	days := 0
	switch {
	case ok:
		days = int(s.Tokens[h.From].Value)
	case s.Has("whole-week"):
		h, _ = s.First("whole-week", 0, len(s.Tokens))
		days = workingWeek
	case s.Has("weekday"):
		h, _ = s.First("weekday", 0, len(s.Tokens))
		// One weekday alone is a team lunch or a deadline.
		if s.Within("weekday", h.To, len(s.Tokens)) {
			days = 2
		}
	}
	if days == 0 || days > 7 || s.Has("aside") && !s.Has("workplace") {
		return h, "", false
	}
	office, home := s.Within("office", h.From-reach, h.To+reach), s.Within("home", h.From-reach, h.To+reach)
	switch {
	case office && days >= workingWeek && !home && !s.says("mode", string(job.Hybrid)):
		return h, job.Onsite, true
	case office && days < workingWeek, home && days < workingWeek && ok:
		return h, job.Hybrid, true
	}
	return h, "", false
}
