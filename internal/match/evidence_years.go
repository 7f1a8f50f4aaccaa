package match

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/message"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/requirement"
)

const (
	// yearsGrace is how much of a year may be missing, as dates are rough and so are postings.
	yearsGrace = 0.5
	// nearlyEnough is the share of the years from which a shortfall is no contradiction.
	nearlyEnough = 0.75
	// creditUndated is for a skill that the person has, in a career that is long enough, with no dates to tie the two.
	creditUndated = 0.55
	// A waiter who mentions the kitchen has not cooked for ten years. Of a role whose similarity to the job is below
	// otherWork, and which only a duty ties to it, otherWorkShare counts, up to otherWorkYears.
	otherWork, otherWorkShare, otherWorkYears = 0.35, 0.25, 1
)

// findYears counts the years of the roles that show what is asked for.
func (p *Person) findYears(ask *job.Ask, code language.Code) finding {
	if ask.Years == 0 {
		return finding{credit: 1, note: message.New("no experience is needed")}
	}
	if datedYears(p.work.roles, p.now) < 0 {
		return p.findStatedYears(ask, code)
	}
	roles, others, proofs := p.rolesShowing(ask, code)
	roles = append(roles, job.Breaks(p.work.roles)...)
	years := job.YearsOf(roles, p.now)
	years = round(years+min(otherWorkYears, (job.YearsOf(slices.Concat(roles, others), p.now)-years)*otherWorkShare), 10)
	f := finding{certainty: 1, proofs: proofs, shown: ask.Label(), note: message.New("%g years by the dates", years)}
	if years >= ask.Years-yearsGrace {
		f.credit = 1
		return f
	}
	share := years / ask.Years
	f.credit = 0.9 * shownFrom * share
	f.note = message.New("%g of the %g years by the dates", years, ask.Years)
	subject := finding{certainty: 1}
	if len(ask.Options) > 0 && !ask.Options[0].FromTitle {
		subject = p.findAny(ask, code)
	}
	switch {
	case p.work.years < nearlyEnough*ask.Years:
		f.contradicted = true
	case subject.contradicted:
		return subject
	case years == 0 && subject.isShown():
		f.credit = creditUndated * min(1, p.work.years/ask.Years)
		f.proofs = subject.proofs
		f.note = message.New("shown, but in no role with dates")
	case years == 0:
		f.credit = subject.credit / 2
		f.certainty = max(subject.certainty, 0.6)
		f.proofs = subject.proofs
		f.note = subject.note
	}
	if years == 0 && subject.credit > 0 && !f.contradicted && p.hasYearsInField(ask) {
		f.credit = max(f.credit, creditRival)
	}
	return f
}

// hasYearsInField reports whether years are asked in an activity of the job's own work, which the person has nearly done so long.
func (p *Person) hasYearsInField(ask *job.Ask) bool {
	if ask.Field == "" || slices.ContainsFunc(ask.Options, func(o job.Option) bool { return o.IsTool() || isLeading(o) }) {
		return false
	}
	return job.YearsOf(p.work.rolesNear(ask.Field, nil), p.now) >= nearlyEnough*ask.Years
}

// isLeading reports whether an option is about managing people, which doing their work does not show.
func isLeading(o job.Option) bool {
	return slices.Contains(o.Terms, requirement.IdeaTerm("managing-people"))
}

// rolesShowing gives the roles in which the person did what an ask names, and for each the line that says so.
// Those in other work are given apart.
func (p *Person) rolesShowing(ask *job.Ask, code language.Code) (roles, others []job.Role, proofs []proof) {
	var shown []proof
	for i := range ask.Options {
		shown = append(shown, p.proofsOf(&ask.Options[i], code)...)
	}
	shown = bestFirst(shown)
	tool := slices.ContainsFunc(ask.Options, func(o job.Option) bool { return o.IsTool() && hasRivals(o.Name) })
	for i, role := range p.work.roles {
		at := slices.IndexFunc(shown, func(s proof) bool { return p.lines[s.line].role == i && s.credit >= shownFrom*p.lines[s.line].worth })
		title := slices.IndexFunc(p.lines, func(line evidenceLine) bool { return line.role == i })
		switch {
		case !role.IsWork() || title < 0:
			continue
		case len(ask.Options) == 0 || slices.ContainsFunc(ask.Options, func(o job.Option) bool { return p.isWorkOf(i, o) }):
			proofs = append(proofs, proof{title, 1})
		case at >= 0:
			proofs = append(proofs, shown[at])
			inHeading := slices.ContainsFunc(shown, func(s proof) bool {
				return s.credit >= shownFrom*p.lines[s.line].worth && p.lines[s.line].role == i && p.lines[s.line].source.Bullet == TitleLine
			})
			if !tool && !inHeading && ask.Field != "" && p.work.isOtherWork(i, ask.Field) {
				others = append(others, role)
				continue
			}
		default:
			continue
		}
		roles = append(roles, role)
	}
	return roles, others, proofs
}

// isWorkOf reports whether an option names the kind of work that a role was, as "software engineering" does a backend developer's.
// A specialty does not: years as a school nurse are no years of intensive care.
func (p *Person) isWorkOf(role int, option job.Option) bool {
	const sameWork = 0.6
	switch {
	case option.FromTitle:
		return p.work.roles[role].Title == "" || p.work.similarity(role, option.Text, nil) >= sameField
	case option.Name != "" || isLeading(option) || !occupation.IsTitle(option.Text) && len(option.Terms) > 2:
		return false
	}
	return p.work.similarity(role, option.Text, nil) >= sameWork
}

// findStatedYears is for a person with no dates, who at most says how long they have worked in all.
func (p *Person) findStatedYears(ask *job.Ask, code language.Code) finding {
	f := finding{credit: 1, certainty: 1}
	if len(ask.Options) > 0 && !ask.Options[0].FromTitle {
		f = p.findAny(ask, code)
	}
	switch years := p.work.years; {
	case years < 0:
		f.certainty = min(f.certainty, 1-f.credit)
		f.credit = min(f.credit, creditUndated)
		if len(f.proofs) == 0 {
			f.credit = 0
		}
	case years < ask.Years-yearsGrace:
		f.credit = 0.9 * shownFrom * years / ask.Years * max(f.credit, 1-f.certainty)
		f.certainty = 1
		f.contradicted = years < nearlyEnough*ask.Years
		f.note = message.New("%g of the %g years in all", years, ask.Years)
	case f.isShown():
		f.shown = ask.Label()
		f.note = message.New("%g years in all", years)
	}
	return f
}
