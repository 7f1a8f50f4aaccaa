package resume

import (
	"cmp"
	"slices"

	"jobsift/internal/job"
)

// latestFirst gives the paid roles that have a title, the one that ended last first. A role without dates stays
// behind the one that the resume lists before it, so that one unread date does not move it to the end.
func (r *reader) latestFirst(roles []job.Role) []job.Role {
	type endedRole struct {
		job.Role
		end int
	}
	var all []endedRole
	for _, role := range roles {
		if role.IsWork() && role.Title != "" {
			_, end := role.Dates.Months(r.now)
			all = append(all, endedRole{role, end})
		}
	}
	dated := slices.DeleteFunc(slices.Clone(all), func(e endedRole) bool { return e.end == 0 })
	if len(dated) > 1 && dated[0].end < dated[len(dated)-1].end && all[0].end > 0 {
		slices.Reverse(all) // The resume starts with the earliest.
	}
	end := job.MonthNumber(r.now)
	for i := range all {
		all[i].end = cmp.Or(all[i].end, end)
		end = all[i].end
	}
	slices.SortStableFunc(all, func(a, b endedRole) int { return b.end - a.end })
	sorted := make([]job.Role, len(all))
	for i, e := range all {
		sorted[i] = e.Role
	}
	return sorted
}

func isMain(role job.Role) bool { return role.Kind == job.RoleMain || role.Kind == "" }

func mainRoles(roles []job.Role) []job.Role {
	return slices.DeleteFunc(slices.Clone(roles), func(role job.Role) bool { return !isMain(role) })
}
