package resume

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/normalize/occupation"
)

// kindIn gives the kind of role that a text's words name; "" if none. A break outweighs the others, and side work is weakest.
func (r *reader) kindIn(text string) job.RoleKind {
	s := r.book.Read(text)
	for _, kind := range []job.RoleKind{job.RoleBreak, job.RoleVolunteer, job.RoleStudent, job.RoleSide} {
		for hit := range s.All("kind") {
			// "Family Leave Coordinator" is a job.
			if hit.Value == string(kind) && (kind != job.RoleBreak || !s.Has("role")) && !s.Within("unless", hit.From, hit.To) {
				return kind
			}
		}
	}
	return ""
}

// classifyRoles says how each role counts, and which line of work it belongs to.
func (r *reader) classifyRoles() {
	roles := r.career.Roles
	marked := make([]job.RoleKind, len(roles))
	for i := range roles {
		role := &roles[i]
		marked[i] = r.markedKind(*role)
		if role.Kind == "" && marked[i] != job.RoleSide {
			role.Kind = marked[i]
		}
		role.Occupation = occupationOf(*role)
	}
	for i := range roles {
		switch {
		case roles[i].Kind != "":
		case roles[i].Dates.Seasonal || r.isBesideMainJob(i, marked):
			roles[i].Kind = job.RoleSide
		case r.isDuringFirstStudies(roles[i]):
			roles[i].Kind = job.RoleStudent
		}
	}
	for i := range roles {
		if roles[i].Kind == "" {
			roles[i].Kind = job.RoleMain
		}
	}
}

func (r *reader) markedKind(role job.Role) job.RoleKind {
	for _, text := range []string{role.Title, role.Detail} {
		if kind := r.kindIn(text); kind != "" {
			return kind
		}
	}
	if r.kindIn(role.Employer) == job.RoleSide || r.kindIn(role.Heading) == job.RoleSide {
		return job.RoleSide
	}
	if r.book.Is("kind", role.Heading) {
		return r.kindIn(role.Heading)
	}
	return ""
}

// isBesideMainJob reports whether a role was held beside another. It says so itself ("weekends"), or it lies within
// the time of a job elsewhere that is twice as long. Part-time work that stands alone is a main job.
func (r *reader) isBesideMainJob(at int, marked []job.RoleKind) bool {
	role := r.career.Roles[at]
	first, last := role.Dates.Months(r.now)
	for i, other := range r.career.Roles {
		if i == at || marked[i] != "" || other.Kind != "" || first == 0 {
			continue
		}
		otherFirst, otherLast := other.Dates.Months(r.now)
		shared := min(last, otherLast) - max(first, otherFirst)
		if marked[at] == job.RoleSide && shared > 1 && (2*shared >= last-first || other.Dates.Current) {
			return true
		}
		within := first > otherFirst && last <= otherLast && shared > 1 && otherLast-otherFirst >= 2*(last-first)
		// The first role listed is the one that the person puts forward.
		if within && at > 0 && other.Employer != role.Employer && other.Occupation != role.Occupation {
			return true
		}
	}
	return false
}

// usualMonths is how long a degree takes, for a resume that gives only its end.
var usualMonths = map[job.Degree]int{job.DegreeBachelor: 48, job.DegreeMaster: 24}

// isDuringFirstStudies reports whether a role lies within a degree that no career came before.
func (r *reader) isDuringFirstStudies(role job.Role) bool {
	const slack, lastAtSchool = 3, 18
	first, last := role.Dates.Months(r.now)
	return first > 0 && slices.ContainsFunc(r.career.Education, func(e job.Education) bool {
		from, to := e.Dates.Months(r.now)
		if e.Degree == "" || from == 0 {
			return false
		}
		if e.Dates.Start == e.Dates.End {
			from -= usualMonths[e.Degree]
		}
		// Many keep the job that they had at school.
		if e.Degree == job.DegreeBachelor {
			from -= lastAtSchool
		}
		if first < from-slack || first >= to-slack || last > to+slack {
			return false
		}
		workedBefore := slices.ContainsFunc(r.career.Roles, func(other job.Role) bool {
			start, end := other.Dates.Months(r.now)
			return other.Kind == "" && start > 0 && start < from-slack && end-start >= 12
		})
		// Two years in a job that goes on, or that is in the field of the studies, are the start of a career.
		settled := last-first >= 24 && certainty(role.Title) > 0.5 &&
			(role.Dates.Current || e.Subject != "" && occupation.NewTarget([]string{e.Subject}, nil, nil).Similarity(role.Title, nil) >= neighbour)
		return !workedBefore && !settled
	})
}
