package match

import (
	"sync"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/normalize/occupation"
)

// sameField is the similarity of two titles from which years in one count in the other.
const sameField = 0.4

// workHistory answers how near a person's roles are to a job.
type workHistory struct {
	roles []job.Role
	// targets compares a title with each role's; nil for a role that has no title or was no work. It is built on first use.
	targets func() []*occupation.Target
	// years are all the years worked; negative when unknown.
	years float64
}

func newWorkHistory(p job.Profile, now time.Time) workHistory {
	h := workHistory{years: -1}
	if p.YearsExperience != nil {
		h.years = *p.YearsExperience
	}
	if p.Career != nil {
		h.roles = p.Career.Roles
		h.years = max(h.years, datedYears(h.roles, now))
	}
	roles := h.roles
	h.targets = sync.OnceValue(func() []*occupation.Target {
		byTitle := map[string]*occupation.Target{}
		targets := make([]*occupation.Target, len(roles))
		for i, role := range roles {
			if role.Title == "" || role.Kind == job.RoleBreak {
				continue
			}
			if byTitle[role.Title] == nil {
				byTitle[role.Title] = occupation.NewTarget([]string{role.Title}, nil, nil)
			}
			targets[i] = byTitle[role.Title]
		}
		return targets
	})
	return h
}

// datedYears is negative where no role has dates.
func datedYears(roles []job.Role, now time.Time) float64 {
	if years := job.YearsOf(roles, now); years > 0 {
		return years
	}
	return -1
}

// similarity says how near one role is to a title. The occupations may be nil.
func (h *workHistory) similarity(role int, title string, occupations []job.Occupation) float64 {
	target := h.targets()[role]
	if target == nil {
		return 0
	}
	return target.Similarity(title, occupations)
}

// isOtherWork reports whether a role is known to be far from a title. A title that no vocabulary places is far from nothing.
func (h *workHistory) isOtherWork(role int, title string) bool {
	if h.similarity(role, title, nil) >= otherWork {
		return false
	}
	return len(occupation.Classify(title, "", nil)) > 0 && len(occupation.Classify(h.roles[role].Title, "", nil)) > 0
}

// rolesNear gives the roles in the field of a title.
func (h *workHistory) rolesNear(title string, occupations []job.Occupation) []job.Role {
	var near []job.Role
	for i, role := range h.roles {
		if h.similarity(i, title, occupations) >= sameField {
			near = append(near, role)
		}
	}
	return near
}

// Nearness says how near the person's work is to a job title, from 0 to 1. A recent role counts for more than an old one.
func (p *Person) Nearness(title string) float64 {
	best := 0.0
	for i, role := range p.work.roles {
		worth := p.recency(role)
		if !role.IsWork() || role.Kind == job.RoleStudent {
			worth = min(worth, proofOther)
		}
		best = max(best, worth*p.work.similarity(i, title, nil))
	}
	return best
}
