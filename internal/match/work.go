package match

import (
	"fmt"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/occupation"
)

// The similarities from which a job is called the same work, or a close neighbour of it.
const (
	sameWork  = 0.85
	closeWork = 0.55
)

func (m *Matcher) workFit(j *job.Job, n *notes) float64 {
	similarity := m.target.Similarity(j.Title, j.Facts.Occupations)
	if !n.explains() && similarity >= occupation.Floor {
		return similarity
	}
	var kind fmt.Stringer = list{j.Title}
	wanted := list(m.profile.TargetTitles)
	if len(j.Facts.Occupations) > 0 {
		kind = occupationName(j.Facts.Occupations[0].Name)
	}
	switch {
	case similarity < occupation.Floor:
		n.drop(GateLineOfWork, "%q is other work than %s", j.Title, wanted)
	case similarity >= sameWork:
		n.reason("your line of work (%s)", kind)
	case similarity >= closeWork:
		n.reason("close to your line of work (%s)", kind)
	default:
		n.tradeoff("a different role (%s) from %s", kind, wanted)
	}
	return similarity
}

type occupationName string

func (o occupationName) String() string { return string(o) }

// In gives the occupation's usual title in a language.
func (o occupationName) In(code string, _ func(string) string) string {
	return occupation.TitleIn(language.Code(code), string(o))
}
