package resume

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"jobsift/internal/job"
)

// roleOf names the cells of a header. shared is the role before it, if its employer may be this one's too.
// ownLine reports whether the employer stands on a line above the title.
func (r *reader) roleOf(h header, usual map[slot]float64, shared job.Role) (role job.Role, ownLine bool) {
	role.Dates = h.dates
	cells := slices.Clone(h.cells)
	title := h.bestTitle(usual)
	if title >= 0 && h.scores[title] < 1 && h.spansNext {
		title = -1
	}
	// "Internship, Acme" has no other title.
	if terms := slices.IndexFunc(cells, func(c cell) bool { return c.field == "terms" && r.kindIn(c.text) == job.RoleStudent }); terms >= 0 {
		if title < 0 || h.scores[title] < 1 && len(cells) <= 2 {
			title = terms
		}
	}
	if title >= 0 {
		cells[title].field = "title"
	}
	employer := r.employerIn(cells, title, shared.Employer != "")
	if employer >= 0 {
		cells[employer].field = "employer"
		ownLine = title >= 0 && cells[employer].row < cells[title].row
	}
	// "Director, Sales" is one title.
	if next := title + 1; title >= 0 && next < len(cells) && cells[next].attached && cells[next].field == "" {
		both := cells[title].text + ", " + cells[next].text
		if needsSubject(cells[title].text, cells[next].text) {
			cells[title].text = both
			cells = slices.Delete(cells, next, next+1)
		}
	}
	lastRow := 0
	for _, c := range cells {
		if c.field != "" && c.field != "other" {
			lastRow = max(lastRow, c.row)
		}
	}
	for _, c := range cells {
		switch {
		case c.row > lastRow:
		case c.field == "title" && role.Title == "":
			role.Title = c.text
		case c.field == "employer" && role.Employer == "":
			role.Employer = c.text
		case c.field == "place":
			role.Place = joinFilled(", ", role.Place, c.text)
		default:
			role.Detail = joinFilled(", ", role.Detail, c.text)
		}
	}
	if role.Employer == "" && r.kindIn(role.Title) != job.RoleBreak {
		role.Employer = shared.Employer
		role.Place = cmp.Or(role.Place, shared.Place)
	}
	// What is said of a break stays with it, since no break is ever evidence or sent to a model.
	sift := r.withoutPrivate
	if r.kindIn(role.Title) == job.RoleBreak {
		sift = strings.TrimSpace
	}
	role.Bullets = appendFilled(nil, sift(h.lead))
	listed := false
	for _, l := range h.below[lastRow:] {
		if l.bullet && !listed {
			listed = true
			role.Intro = len(role.Bullets)
		}
		role.Bullets = appendFilled(role.Bullets, sift(l.text))
	}
	return role, ownLine
}

// needsSubject reports whether a title says what the work is only with the words after its comma.
func needsSubject(title, subject string) bool {
	alone := certainty(title)
	clearer := alone < 0.6 && certainty(title+", "+subject) > alone+0.1
	return clearer || wordCount(title) == 1 && alone < 0.8 && certainty(subject) > 0.5
}

// employerIn gives the index of the employer's cell; -1 if there is none. With inherits, what only a comma parts
// from the title is a team, as in "Engineer, Payments".
func (r *reader) employerIn(cells []cell, title int, inherits bool) int {
	if labelled := slices.IndexFunc(cells, func(c cell) bool { return c.field == "employer" }); labelled >= 0 {
		return labelled
	}
	best := -1
	most := 0.0
	for i, c := range cells {
		besideTitle := title >= 0 && !slices.ContainsFunc(cells[min(i, title)+1:max(i, title)+1], func(c cell) bool { return !c.attached })
		score := 2 - 0.1*float64(max(c.row, 0)) - 0.01*float64(i)
		// "Freelance" may stand where the employer does.
		inPlaceOfEmployer := c.field == "terms" && title >= 0 && c.row < cells[title].row && c.column == 0
		isRemark := c.row > 0 && r.lowerWords(c.text) > 1 || c.attached && startsLower(c.text) && r.lowerWords(c.text) > 0
		switch {
		case c.field == "place" && r.mayBeEmployer(cells, i, inherits), inPlaceOfEmployer:
			score = 0.5
		case c.field != "" || c.row > 2 || len(c.text) <= 2 && hasDigit(c.text):
			continue
		case r.isOrganisation(c.text):
			score++
		case inherits && (besideTitle || c.row > 0), isRemark:
			continue
		case besideTitle:
			score = 1 + 0.01*math.Abs(float64(i-title))
		case r.isSureTitle(c.text):
			score -= 1.2
		}
		if score > most {
			best = i
			most = score
		}
	}
	return best
}

// mayBeEmployer reports whether a town's bare name, such as Phoenix, could be a company's: another place follows it,
// or it stands where the employer does.
func (r *reader) mayBeEmployer(cells []cell, at int, inherits bool) bool {
	name := cells[at].text
	if strings.Contains(name, ",") || !hasCity(name) || wordCount(name) > 2 {
		return false
	}
	followed := slices.ContainsFunc(cells[at+1:], func(c cell) bool { return c.field == "place" })
	return followed || !inherits && (!cells[at].attached || !isTownName(name))
}
