package match

import "jobsift/internal/job"

// standing is a person's level and years, each filled in from the other where the profile gives one.
type standing struct {
	level job.Level
	// years is negative when unknown.
	years float64
}

func newStanding(p job.Profile) standing {
	s := standing{p.Seniority, -1}
	if p.YearsExperience != nil {
		s.years = *p.YearsExperience
		if s.level == "" {
			s.level = job.LevelOfYears(s.years)
		}
	}
	return s
}

// Fits for a job that is one step away.
const (
	stepUp      = 0.55
	stepDown    = 0.5
	otherLadder = 0.3
)

// yearsShortGate is how many missing years are more than a stretch.
const yearsShortGate = 6

func (m *Matcher) levelFit(j *job.Job, s *sheet) float64 {
	mine, theirs := m.level.level, j.Facts.Seniority
	if theirs == "" {
		return m.yearsFit(j, s)
	}
	fit := 1.0
	switch steps := theirs.Step() - mine.Step(); {
	// A level read from the profile's years alone tops out at senior, so it says nothing against a higher post.
	case steps > 1 && m.profile.Seniority == "" && m.level.years >= float64(4*steps):
		s.tradeoff("%s level; your profile gives only years", theirs)
		fit = otherLadder
	case steps > 1:
		return s.drop(GateSeniority, "%s level is %d steps above your %s", theirs, steps, mine)
	case steps < -1:
		return s.drop(GateSeniority, "%s level is %d steps below your %s", theirs, -steps, mine)
	case theirs.Leads() && !mine.Leads():
		s.tradeoff("manages people (%s), which would be new for you", theirs)
		fit = otherLadder
	case mine.Leads() && !theirs.Leads():
		s.tradeoff("%s level, with no team to lead", theirs)
		fit = stepDown
	case steps == 1 && m.hasTheYears(j):
		s.tradeoff("%s is a step up from your %s, though you have the %d years", theirs, mine, *j.Facts.YearsMin)
		return unstated
	case steps == 1:
		s.tradeoff("%s is a step up from your %s", theirs, mine)
		fit = stepUp
	case steps == -1:
		s.tradeoff("%s is a step down from your %s", theirs, mine)
		fit = stepDown
	default:
		s.reason("your level (%s)", theirs)
	}
	return fit * m.shortfall(j, s)
}

func (m *Matcher) hasTheYears(j *job.Job) bool {
	return j.Facts.YearsMin != nil && float64(*j.Facts.YearsMin) <= m.level.years
}

// yearsFit judges a job that names no level by the years that it asks for.
func (m *Matcher) yearsFit(j *job.Job, s *sheet) float64 {
	if j.Facts.YearsMin == nil {
		s.tradeoff("level not stated")
		// A title without a level usually means a few years of experience: safe for the middle of the ladder, less so at its ends.
		if level := m.level.level; level != job.Mid && level != job.Senior {
			return (unstated + stepUp) / 2
		}
		return unstated
	}
	asked := *j.Facts.YearsMin
	steps := job.LevelOfYears(float64(asked)).Step() - m.level.level.Step()
	switch spare := m.level.years - float64(asked); {
	case steps > 1 && !m.hasTheYears(j):
		return s.drop(GateSeniority, "asks for %d+ years, far above your %s level", asked, m.level.level)
	case m.level.years < 0 && steps != 0:
		s.tradeoff("asks for %d+ years", asked)
		return (unstated + stepUp) / 2
	case m.level.years < 0:
		s.reason("asks for %d+ years, as suits your level", asked)
		return 1
	case spare < 0:
		return m.shortfall(j, s)
	case spare > 3 && steps < 0:
		// The years are a minimum, so having many more contradicts nothing.
		s.tradeoff("asks for only %d+ years; you have %g", asked, m.level.years)
		return max(stepDown, 1-0.1*(spare-3))
	}
	s.reason("asks for %d+ years; you have %g", asked, m.level.years)
	return 1
}

// shortfall is 1 when the person has the years asked for, and falls with each that is missing.
func (m *Matcher) shortfall(j *job.Job, s *sheet) float64 {
	if j.Facts.YearsMin == nil || m.level.years < 0 || m.hasTheYears(j) {
		return 1
	}
	asked := *j.Facts.YearsMin
	missing := float64(asked) - m.level.years
	if missing >= yearsShortGate {
		return s.drop(GateSeniority, "asks for %d+ years; you have %g", asked, m.level.years)
	}
	s.tradeoff("asks for %d+ years; you have %g", asked, m.level.years)
	// A year counts for more the fewer one has.
	return max(0, 1-missing/min(yearsShortGate, 3+m.level.years/2))
}
