package normalize

import (
	"slices"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
)

// workplaces gives what each sentence of a description says about the workplace.
func (t text) workplaces() []claim {
	var claims []claim
	for i := range t {
		s := &t[i]
		if answers, isForm := t.formWorkplace(i); isForm {
			claims = append(claims, answers...)
			continue
		}
		add := func(h language.Hit, value string, rank int) {
			if value == string(job.Remote) && (s.denied(h.To-1, 4) || s.Has("not-remote")) {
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
		if s.Has("aside") || s.Has("not-remote") {
			continue
		}
		for h := range s.All("policy") {
			// Nearly every employer lists working from anywhere among its perks, and means a few weeks.
			if s.section != document.Benefits || h.Value != string(job.Remote) || !s.Within("anywhere", h.From, h.To) {
				add(h, h.Value, policy)
			}
		}
		if s.label && s.setsApart("mode") && (!s.item || len(s.Tokens) <= 3) && !s.isQuestion() {
			if w, ok := t[i : i+1].mode(false); ok {
				add(language.Hit{To: len(s.Tokens)}, w, policy)
			}
		}
	}
	return claims
}

// remoteDenials gives the statements that the job is not remote. They beat even a location that says "Remote".
func (t text) remoteDenials() []claim {
	var claims []claim
	for s, h := range t.hits("not-remote") {
		if !s.Has("condition") {
			claims = append(claims, s.claims(h, string(job.Onsite), stated))
		}
	}
	for i := range t {
		if answers, _ := t.formWorkplace(i); len(answers) > 0 && answers[0].value == string(job.Onsite) {
			claims = append(claims, answers...)
		}
	}
	return claims
}

// formWorkplace reads a form's line such as "Located Remotely? N". A question without an answer says nothing.
func (t text) formWorkplace(i int) (claims []claim, isForm bool) {
	s := &t[i]
	for h := range s.All("form") {
		if !slices.Contains(job.Workplaces, job.Workplace(h.Value)) {
			continue
		}
		switch yes, answered := t.answer(i); {
		case !answered:
			return nil, s.isQuestion()
		case yes:
			claims = append(claims, t.answered(i, h.Value, stated))
		case h.Value == string(job.Remote):
			claims = append(claims, t.answered(i, string(job.Onsite), stated))
		}
		return claims, true
	}
	return nil, false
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
func (s *sentence) officeDays() (language.Hit, job.Workplace, bool) {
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
	office := s.Within("office", h.From-reach, h.To+reach)
	home := s.Within("home", h.From-reach, h.To+reach)
	switch {
	case office && days >= workingWeek && !home && !s.says("mode", string(job.Hybrid)):
		return h, job.Onsite, true
	case office && days < workingWeek, home && days < workingWeek && ok:
		return h, job.Hybrid, true
	}
	return h, "", false
}
