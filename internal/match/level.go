package match

import (
	"math"
	"slices"

	"jobsift/internal/job"
)

// experience is a person's level and years, each filled in from the other where the profile gives one.
type experience struct {
	level job.Level
	// years is negative when unknown.
	years float64
	// fromYears says that the level is only that of the years. It then tops out at senior, and says nothing against a higher post.
	fromYears bool
}

func newExperience(p job.Profile) experience {
	e := experience{level: p.Seniority, years: -1}
	if p.YearsExperience != nil {
		e.years = *p.YearsExperience
	}
	if e.level == "" && e.years >= 0 {
		e.level = job.LevelOfYears(e.years)
		e.fromYears = true
	}
	return e
}

// Fits for a job that is one step away.
const (
	stepUp      = 0.55
	stepDown    = 0.5
	otherLadder = 0.3
)

// beginnerUnasked is the fit, for someone with no experience, of a job that does not say that it takes beginners.
const beginnerUnasked = 0.2

// yearsShortGate is how many missing years are more than a stretch.
const yearsShortGate = 6

// littleOfCareer is the share of a career below which a person is new to a field.
const littleOfCareer = 0.25

// wantsAnotherField reports whether the profile counts a whole career, of which little was in one of the wanted lines of work.
func (m *Matcher) wantsAnotherField() bool {
	work := &m.person.work
	all := datedYears(work.roles, m.setting.Now)
	if all < 0 || math.Abs(all-m.level.years) > 1 {
		return false
	}
	return slices.ContainsFunc(m.profile.TargetTitles, func(title string) bool {
		return job.YearsOf(work.rolesNear(title, nil), m.setting.Now) < littleOfCareer*all
	})
}

// levelFit judges a job by the person's level in its field: nine years of teaching are not nine years of sales.
func (m *Matcher) levelFit(j *job.Job, n *notes) float64 {
	if !m.changesField() {
		return m.level.fit(j, n)
	}
	years := job.YearsOf(m.person.work.rolesNear(j.Title, j.Facts.Occupations), m.setting.Now)
	if years >= littleOfCareer*m.level.years {
		return m.level.fit(j, n)
	}
	n.detail("%g of your %g years are in this field", years, m.level.years)
	return experience{level: job.LevelOfYears(years), years: years}.fit(j, n)
}

func (e experience) fit(j *job.Job, n *notes) float64 {
	theirs := j.Facts.Seniority
	if theirs == "" {
		return e.yearsFit(j, n)
	}
	fit := 1.0
	switch steps := theirs.Step() - e.level.Step(); {
	case steps > 1 && e.fromYears && e.years >= float64(4*steps):
		n.tradeoff("%s level; your profile gives only years", theirs)
		n.atBest(job.VerdictStretch)
		fit = otherLadder
	case steps > 1:
		return n.drop(GateSeniority, "%s level is %d steps above your %s", theirs, steps, e.level)
	case steps < -1:
		return n.drop(GateSeniority, "%s level is %d steps below your %s", theirs, -steps, e.level)
	case theirs.Leads() && !e.level.Leads():
		n.tradeoff("manages people (%s), which would be new for you", theirs)
		n.atBest(job.VerdictStretch)
		fit = otherLadder
	case e.level.Leads() && !theirs.Leads():
		n.tradeoff("%s level, with no team to lead", theirs)
		fit = stepDown
	case steps == 1 && e.hasTheYears(j):
		n.tradeoff("%s is a step up from your %s, though you have the %d years", theirs, e.level, *j.Facts.YearsMin)
		return unstated
	case steps == 1:
		n.tradeoff("%s is a step up from your %s", theirs, e.level)
		n.atBest(job.VerdictStretch)
		fit = stepUp
	case theirs == job.Intern && steps < 0:
		n.tradeoff("an internship, which is usually for students")
		n.atBest(job.VerdictStretch)
		fit = 0
	case steps == -1:
		n.tradeoff("%s is a step down from your %s", theirs, e.level)
		fit = stepDown
	default:
		n.reason("your level (%s)", theirs)
	}
	return fit * e.shortfall(j, n)
}

func (e experience) hasTheYears(j *job.Job) bool {
	return j.Facts.YearsMin != nil && float64(*j.Facts.YearsMin) <= e.years+yearsGrace
}

// yearsFit judges a job that names no level by the years that it asks for.
func (e experience) yearsFit(j *job.Job, n *notes) float64 {
	if j.Facts.YearsMin == nil {
		n.detail("level not stated")
		// A title without a level usually means a few years of experience: safe for the middle of the ladder, less so at its ends.
		switch {
		case e.level == job.Mid || e.level == job.Senior:
			return likelyFit
		case e.years >= 0 && e.years < 1:
			return beginnerUnasked
		}
		return (unstated + stepUp) / 2
	}
	asked := *j.Facts.YearsMin
	steps := job.LevelOfYears(float64(asked)).Step() - e.level.Step()
	switch spare := e.years - float64(asked); {
	case steps > 1 && !e.hasTheYears(j):
		return n.drop(GateSeniority, "asks for %d+ years, far above your %s level", asked, e.level)
	case e.years < 0 && steps != 0:
		n.tradeoff("asks for %d+ years", asked)
		return (unstated + stepUp) / 2
	case e.years < 0:
		n.reason("asks for %d+ years, as suits your level", asked)
		return 1
	case !e.hasTheYears(j):
		return e.shortfall(j, n)
	case spare > 3 && steps < 0:
		// The years are a minimum, so having many more contradicts nothing.
		n.tradeoff("asks for only %d+ years; you have %g", asked, e.years)
		return max(stepDown, 1-0.1*(spare-3))
	}
	// Whether they are years of the right work is for the requirements to say.
	n.detail("asks for %d+ years; you have %g in all", asked, e.years)
	return 1
}

// shortfall is 1 when the person has the years asked for, and falls with each that is missing.
func (e experience) shortfall(j *job.Job, n *notes) float64 {
	if j.Facts.YearsMin == nil || e.years < 0 || e.hasTheYears(j) {
		return 1
	}
	asked := *j.Facts.YearsMin
	missing := float64(asked) - e.years
	if missing >= yearsShortGate {
		return n.drop(GateSeniority, "asks for %d+ years; you have %g", asked, e.years)
	}
	n.tradeoff("asks for %d+ years; you have %g", asked, e.years)
	n.atBest(job.VerdictStretch)
	// A year counts for more the fewer one has.
	return max(0, 1-missing/min(yearsShortGate, 3+e.years/2))
}
