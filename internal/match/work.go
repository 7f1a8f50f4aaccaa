package match

import (
	"jobsift/internal/job"
	"jobsift/internal/normalize/occupation"
)

// The similarities from which a job is called the same work, or a close neighbour of it.
const (
	sameWork  = 0.85
	closeWork = 0.55
)

func (m *Matcher) workFit(j *job.Job, s *sheet) float64 {
	similarity := m.target.Similarity(j.Title, j.Facts.Occupations)
	if !s.explains() && similarity >= occupation.Floor {
		return similarity
	}
	kind, wanted := j.Title, m.profile.TargetTitles[0]
	if len(j.Facts.Occupations) > 0 {
		kind = j.Facts.Occupations[0].Name
	}
	if s.explains() {
		wanted = some(m.profile.TargetTitles, 2)
	}
	switch {
	case similarity < occupation.Floor:
		s.drop(GateLineOfWork, "%q is other work than %s", j.Title, wanted)
	case similarity >= sameWork:
		s.reason("your line of work (%s)", kind)
	case similarity >= closeWork:
		s.reason("close to your line of work (%s)", kind)
	default:
		s.tradeoff("a different role (%s) from %s", kind, wanted)
	}
	return similarity
}
