package match

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/place"
)

// Matcher judges jobs for one profile.
type Matcher struct {
	profile job.Profile
	target  *occupation.Target
	homes   []job.Place
}

// New prepares a profile for judging.
func New(profile job.Profile, knowledge *occupation.Knowledge) *Matcher {
	m := &Matcher{profile: profile, target: occupation.NewTarget(profile.TargetTitles, profile.Skills, knowledge)}
	for _, location := range profile.Locations {
		m.homes = append(m.homes, place.Parse(location)...)
	}
	return m
}

// Judge gates and scores a job.
func (m *Matcher) Judge(j *job.Job) Verdict {
	var v Verdict
	work := m.target.Similarity(j.Title, j.Facts.Occupations)
	skills := 0.0
	for _, s := range j.Facts.Skills {
		if slices.Contains(m.profile.Skills, s.Name) {
			skills += 1 / float64(len(m.profile.Skills))
			v.Reasons = append(v.Reasons, "asks for "+s.Name)
		}
	}
	near := len(m.homes) == 0 || len(j.Facts.Places) == 0 || slices.ContainsFunc(j.Facts.Places, func(p job.Place) bool { return p.City == m.homes[0].City })
	switch {
	case !j.ClosedAt.IsZero():
		v.DroppedBy = &Drop{GateClosed, "the posting was taken down"}
	case len(m.profile.TargetTitles) > 0 && work < occupation.Floor:
		v.DroppedBy = &Drop{GateLineOfWork, j.Title}
	case !near:
		v.DroppedBy = &Drop{GatePlace, j.Location}
	}
	v.Score, v.Factors = 70*work+30*skills, []Factor{{"line_of_work", 70 * work, 70, ""}, {"skills", 30 * skills, 30, ""}}
	return v
}

// Query finds in the gate index the jobs worth judging.
func (m *Matcher) Query() string {
	query := ""
	for _, tier := range m.target.Tiers() {
		for _, token := range tier.Tokens {
			query += ` OR "t_` + token + `"`
		}
	}
	if query == "" {
		return "open"
	}
	return "open AND (" + query[4:] + ")"
}

// Tokens gives what the gate index holds for a job.
func Tokens(j *job.Job, open bool) []string {
	if !open {
		return []string{"closed"}
	}
	tokens := []string{"open"}
	for _, token := range occupation.Tokens(j.Title, j.Facts.Occupations) {
		tokens = append(tokens, "t_"+token)
	}
	return tokens
}
