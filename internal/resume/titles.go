package resume

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/occupation"
)

const maxTitles = 5

// The similarities from which two titles are of one field, and are close neighbours.
const (
	sameField = 0.2
	neighbour = 0.6
)

// wantedTitles gives the titles to search for, best first: the objective's, the headline's, then those of the roles.
// Beside an objective, or a headline of work that the person has never done, only titles near it are wanted.
func (r *reader) wantedTitles(c job.Career, skills []string) []string {
	roles := r.latestFirst(c.Roles)
	held := r.heldTitles(mainRoles(roles))
	titles := r.wishedTitles(c.Objective, len(held) == 0)
	for _, piece := range pieces(c.Headline) {
		if r.isWish(piece) {
			titles = appendNew(titles, r.wishedTitles(piece, true)...)
		}
	}
	wished := len(titles) > 0
	if !wished {
		titles = r.headlineTitles(c.Headline)
	}
	if len(titles)+len(held) == 0 {
		held = r.startingTitles(c, roles)
	}
	target := occupation.NewTarget(titles, skills, nil)
	known := slices.ContainsFunc(titles, func(title string) bool { return certainty(title) >= sureField })
	changing := known && !slices.ContainsFunc(roles, func(role job.Role) bool {
		return certainty(role.Title) < 0.5 || target.Similarity(role.Title, nil) >= occupation.Floor
	})
	for _, title := range held {
		far := known && (wished || changing) && target.Similarity(title, nil) < neighbour
		if !far && !isBroader(title, titles) {
			titles = appendNew(titles, title)
		}
	}
	titles = slices.DeleteFunc(titles, func(title string) bool { return len(title) > longestEntry })
	return titles[:min(len(titles), maxTitles)]
}

// headlineTitles reads "Senior Data Engineer at Acme | Speaker". Past the first title, only those near it count.
func (r *reader) headlineTitles(headline string) []string {
	var titles []string
	for _, c := range r.cellsOf(headline) {
		title := r.asTitle(r.plainTitle(r.before("with", c.text)), false)
		// Letters such as "CISA" name a certificate; "RN" and "CPA" are found again in the roles.
		isLetters := len(title) <= 4 && len(normalize.Licences(title)) > 0
		isOther := r.book.Has("seeks", title) || r.book.Has("former", c.text) || r.isOrganisation(title)
		if c.field != "" || title == "" || isLetters || isOther {
			continue
		}
		if len(titles) == 0 || occupation.NewTarget(titles, nil, nil).Similarity(title, nil) >= neighbour {
			titles = appendNew(titles, title)
		}
	}
	return titles
}

// heldTitles gives the title of the latest job, and other titles of the same work from the last years.
// A job that was trained or promoted out of is other work, and a broader title would open other specialties.
func (r *reader) heldTitles(roles []job.Role) []string {
	const recentMonths = 60
	if len(roles) == 0 {
		return nil
	}
	latest := roles[0]
	titles := []string{r.titleOf(latest)}
	target := occupation.NewTarget(titles, nil, nil)
	_, latestEnd := latest.Dates.Months(r.now)
	for _, role := range roles[1:] {
		title := r.titleOf(role)
		_, end := role.Dates.Months(r.now)
		sameWork := role.Occupation != "" && role.Occupation == latest.Occupation && latestEnd-end <= recentMonths
		nearWork := latestEnd-end <= recentMonths && target.Similarity(title, nil) >= neighbour
		atOnce := role.Dates.Current && latest.Dates.Current
		// A title that names no known work, such as "Associate", says too little alone.
		tellsMore := len(titles) == 1 && certainty(titles[0]) < 0.5 && certainty(title) >= 0.5 && latestEnd-end <= recentMonths
		beforeOwnBusiness := len(titles) == 1 && r.book.Has("founder", latest.Title)
		stillWanted := (sameWork || nearWork) && !isBroader(title, titles) && !r.isStepBelow(role, latest)
		if stillWanted || atOnce || tellsMore || beforeOwnBusiness || r.isInterrupted(role, roles) {
			titles = appendNew(titles, title)
		}
	}
	return titles
}

// isInterrupted reports whether a role is a long career that only a short job in another field has followed.
func (r *reader) isInterrupted(role job.Role, roles []job.Role) bool {
	const shortYears, longYears = 1, 3
	latest := roles[0]
	years := job.YearsOf(roles[:1], r.now)
	if years == 0 || years >= shortYears || role.Title != roles[1].Title || r.trainedFor(latest) {
		return false
	}
	same := slices.DeleteFunc(slices.Clone(roles[1:]), func(other job.Role) bool { return other.Occupation != role.Occupation })
	return job.YearsOf(same, r.now) >= longYears &&
		occupation.NewTarget([]string{role.Title}, nil, nil).Similarity(latest.Title, nil) < sameField
}

// trainedFor reports whether a course ended in the year before a role began, or the role takes a licence.
func (r *reader) trainedFor(role job.Role) bool {
	start, _ := role.Dates.Months(r.now)
	return slices.ContainsFunc(r.career.Education, func(e job.Education) bool {
		_, end := e.Dates.Months(r.now)
		return end > 0 && start-end <= 12
	})
}

// isStepBelow reports whether a role is one that the latest has left behind: of a lower level, or without its licence.
func (r *reader) isStepBelow(role, latest job.Role) bool {
	if r.book.Has("helper", role.Title) && !r.book.Has("helper", latest.Title) {
		return true
	}
	level := normalize.TitleLevel(role.Title)
	latestLevel := normalize.TitleLevel(latest.Title)
	if level == job.Junior && latestLevel != job.Junior || latestLevel.Leads() && !level.Leads() && role.Occupation != latest.Occupation {
		return true
	}
	return isUnlicensed(role, latest.Title)
}

// isUnlicensed reports whether a role is other work than a title that takes a licence, and does not take that licence:
// a nursing assistant's, for a nurse.
func isUnlicensed(role job.Role, title string) bool {
	work := occupationOf(job.Role{Title: title})
	needed := append(normalize.LicencesOfTitle(title), normalize.LicencesOfTitle(work)...)
	if len(needed) == 0 || work == "" || work == role.Occupation || occupation.IsBroader(role.Title, title) {
		return false
	}
	own := append(normalize.LicencesOfTitle(role.Title), normalize.LicencesOfTitle(role.Occupation)...)
	return !slices.ContainsFunc(own, func(had string) bool {
		return normalize.Covers(had, needed[0])
	})
}

// isBroader reports whether a title says less than one of some others: "Recruiter" than "Technical Recruiter", and
// "Software Engineer" than "Backend Engineer". A title that differs only in its level adds nothing either.
func isBroader(title string, others []string) bool {
	own := occupation.SearchWords(title)
	return slices.ContainsFunc(others, func(other string) bool {
		theirs := occupation.SearchWords(other)
		within := !slices.ContainsFunc(own, func(word string) bool { return !slices.Contains(theirs, word) })
		return within || occupation.IsBroader(title, other)
	})
}

// startingTitles gives the titles of a person with no main job: how they describe themself, their internships, the
// subject of their degree, and only failing those their student and side jobs.
func (r *reader) startingTitles(c job.Career, roles []job.Role) []string {
	var titles []string
	for _, text := range []string{c.Objective, c.Summary} {
		for _, title := range r.openingTitles(text) {
			titles = appendNew(titles, r.plainTitle(title))
		}
	}
	for _, role := range roles {
		if r.kindIn(role.Title) == job.RoleStudent && certainty(role.Title) > 0.5 && len(titles) < 2 {
			titles = appendNew(titles, r.titleOf(role))
		}
	}
	if len(titles) > 0 {
		return titles
	}
	for _, e := range c.Education {
		if found := occupation.Classify(e.Subject, "", nil); len(found) > 0 && found[0].Weight > 0.5 {
			return []string{e.Subject}
		}
	}
	if len(roles) == 0 {
		roles = slices.DeleteFunc(slices.Clone(c.Roles), func(role job.Role) bool {
			return role.Kind == job.RoleBreak || certainty(role.Title) < 0.5
		})
	}
	return r.heldTitles(roles)
}

// titleOf gives a role's title as one to search for. Of "Server, then Captain" it is the last.
func (r *reader) titleOf(role job.Role) string {
	text := role.Title + ", " + role.Detail
	s := r.book.Read(text)
	if hit, ok := s.Last("then", 1, len(s.Tokens)); ok {
		later, _, _ := strings.Cut(s.Text(hit.To, len(s.Tokens)), ",")
		if occupation.IsTitle(later) {
			return later
		}
	}
	return r.plainTitle(r.before("with", role.Title))
}

// plainTitle takes off words such as "Intern" and "Freelance", unless nothing else is left.
func (r *reader) plainTitle(title string) string {
	plain := r.without("passing", title)
	if !hasWord(plain) || certainty(plain) < certainty(title)/2 {
		return title
	}
	return plain
}
