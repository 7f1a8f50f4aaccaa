package resume

import (
	"slices"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/place"
)

const (
	// maxRoles is more than any career has; the lines after that many stay with the last.
	maxRoles = 100
	// linesAbove and linesBelow are how far from its dates a role's title, employer and place may stand.
	linesAbove = 3
	linesBelow = 3
)

// entry is the lines of one role: those from start up to end. The anchor has its dates or, lacking those, its title.
type entry struct{ start, anchor, end int }

// readRoles reads a section's roles, and reports whether it has any.
func (r *reader) readRoles(lines []line) bool {
	entries := r.entriesOf(lines)
	if len(entries) == 0 {
		return false
	}
	r.addOther(lines[:entries[0].start])
	headers := make([]header, len(entries))
	for i, e := range entries {
		headers[i] = r.headerOf(lines[e.start:e.end], e.anchor-e.start)
	}
	usual := usualTitleSlot(headers)
	var shared job.Role
	for i, h := range headers {
		h.spansNext = len(h.below) == 0 && i+1 < len(headers) && r.covers(h.dates, headers[i+1].dates)
		role, ownLine := r.roleOf(h, usual, shared)
		role.Heading = lines[0].heading
		if lines[0].section == document.Volunteering {
			role.Kind = job.RoleVolunteer
		}
		// An employer with the dates of all its roles, or on a line above the first of them, is that of the next ones too.
		if role.Title == "" && h.spansNext {
			shared = role
			continue
		}
		if isCertificate(role) {
			r.career.Licences = append(r.career.Licences, r.licenceOf(role.Title+", "+role.Dates.Text))
			continue
		}
		if ownLine || role.Employer != shared.Employer {
			shared = job.Role{}
		}
		if ownLine {
			shared = role
		}
		r.career.Roles = append(r.career.Roles, role)
	}
	return true
}

// isCertificate reports whether what looks like a role is only a licence's name and its year, as "ServSafe Manager (2024)" is.
func isCertificate(role job.Role) bool {
	return role.Employer == "" && len(role.Bullets) == 0 && role.Dates.Start == role.Dates.End && len(normalize.Licences(role.Title)) > 0
}

// covers reports whether one time lies within another, give or take half a year.
func (r *reader) covers(outer, inner job.Dates) bool {
	outerFirst, outerLast := outer.Months(r.now)
	innerFirst, innerLast := inner.Months(r.now)
	const slack = 6
	return outerFirst > 0 && innerFirst >= outerFirst-slack && innerLast <= outerLast+slack
}

// isHeader reports whether a line can hold a role's title, employer, place or dates.
func (r *reader) isHeader(l line) bool {
	label, _ := cutLabel(l.text)
	return !l.bullet && !r.isProse(l) && (label == "" || r.field(label) != "" || l.dated() || r.hasTitle(l.text))
}

func (r *reader) isAnchor(l line) bool {
	switch {
	case !l.dated():
		return false
	case l.ranged:
		if r.foreign && r.book.Has("school", l.text) {
			return false
		}
		return !r.isProse(l) && (!l.bullet || r.datesAtEdge(l)) || r.sentenceCells(l) != nil
	}
	// "Safe driver award 2017" is a line about the work.
	if r.code == language.English && r.lowerWords(aside.ReplaceAllString(l.rest, "")) > 1 {
		return false
	}
	return r.isHeader(l) && (l.dates.Text == trim(l.text) || r.datesAtEdge(l) || strings.Contains(l.text, "("+l.dates.Text))
}

// entriesOf cuts a section into roles. The first role shows how many lines stand above the dates in this resume.
func (r *reader) entriesOf(lines []line) []entry {
	var entries []entry
	usualAbove := 0
	for at := 0; at < len(lines) && len(r.career.Roles)+len(entries) < maxRoles; at++ {
		floor := 0
		if len(entries) > 0 {
			floor = entries[len(entries)-1].anchor + 1
		}
		if !r.isAnchor(lines[at]) && !r.isUndatedTitle(lines, at, floor) {
			continue
		}
		// A bullet may repeat its role's dates.
		if floor > 0 && lines[at].bullet && lines[at].dates.Start == lines[floor-1].dates.Start && lines[at].dated() {
			continue
		}
		start := at
		for start > floor && at-start < linesAbove && r.isHeader(lines[start-1]) {
			start--
		}
		if len(entries) == 0 {
			usualAbove = at - start
		} else {
			start = r.startOf(lines, entry{start: start, anchor: at}, floor, usualAbove)
			entries[len(entries)-1].end = start
		}
		entries = append(entries, entry{start: start, anchor: at, end: len(lines)})
	}
	return entries
}

// startOf decides how many of the short lines above an anchor are its own, and how many end the role before.
func (r *reader) startOf(lines []line, e entry, floor, usualAbove int) int {
	afterBullets := e.start > floor && lines[e.start-1].bullet
	if afterBullets && !slices.ContainsFunc(lines[e.start:e.anchor], func(l line) bool { return startsLower(l.text) }) {
		return e.start
	}
	start := max(e.start, e.anchor-usualAbove)
	if start < e.anchor && start == floor && place.IsPlace(lines[start].text) {
		start++
	}
	// A role of the usual shape has a title; one that lacks it reaches a line further.
	titled := slices.ContainsFunc(lines[start:min(e.anchor+linesBelow, len(lines))], func(l line) bool { return r.hasTitle(l.rest) })
	if start == e.start || usualAbove == 0 {
		return start
	}
	above := lines[start-1].text
	if !titled && r.hasTitle(above) || start-1 > floor+1 && r.isOrganisation(above) {
		start--
	}
	return start
}

// isUndatedTitle reports whether a line names a role whose dates are missing or unreadable: a title with no dates nearby.
func (r *reader) isUndatedTitle(lines []line, at, floor int) bool {
	l := lines[at]
	if l.section != document.Experience && l.section != document.Volunteering || l.dated() || !r.isHeader(l) || !r.hasTitle(l.text) {
		return false
	}
	isText := func(l line) bool { return !r.isHeader(l) }
	afterText := slices.ContainsFunc(lines[floor:at], isText)
	// A title a little below dates is theirs.
	if floor > 0 && lines[floor-1].dated() && at-floor < linesBelow && !afterText {
		return false
	}
	for next := at + 1; next < len(lines) && next <= at+linesAbove; next++ {
		if r.isAnchor(lines[next]) {
			return false
		}
		if !r.isHeader(lines[next]) {
			break
		}
	}
	if floor == 0 {
		return r.lowerWords(aside.ReplaceAllString(l.text, "")) <= 2
	}
	before := lines[floor-1]
	textFollows := slices.ContainsFunc(lines[at+1:min(len(lines), at+1+linesBelow)], isText)
	return afterText && textFollows && r.lowerWords(l.text) <= 2 || !before.dated() && !afterText
}

// firstRole gives the line at which roles start in a section that is not headed as theirs; len(lines) if none do.
func (r *reader) firstRole(lines []line) int {
	for at, l := range lines {
		if !l.ranged || !r.isAnchor(l) || r.degreeIn(l.text) != "" {
			continue
		}
		start := at
		for start > 0 && at-start < linesAbove-1 && r.isHeader(lines[start-1]) && !r.hasTitle(lines[start].rest) {
			start--
		}
		if start > 0 && r.isHeader(lines[start-1]) && !lines[start-1].dated() && r.namesEmployer(lines[start-1].text) {
			start--
		}
		near := lines[start:min(len(lines), at+2)]
		isCourse := func(l line) bool {
			return r.degreeIn(l.text) != "" || r.book.Has("course", l.text) && !r.isSureTitle(l.text)
		}
		if l.section == document.Education && slices.ContainsFunc(near, isCourse) {
			continue
		}
		if r.foreign && !r.book.Has("school", l.text) {
			return max(0, at-1)
		}
		if slices.ContainsFunc(near, func(l line) bool { return (l.ranged || r.isHeader(l)) && r.hasTitle(l.rest) }) {
			return start
		}
	}
	return len(lines)
}

// namesEmployer reports whether a line reads as "Acme Ltd" or as "Acme, Leeds".
func (r *reader) namesEmployer(text string) bool {
	return slices.ContainsFunc(r.cellsOf(text), func(c cell) bool { return r.isOrganisation(c.text) || c.field == "place" && c.column > 0 })
}

// hasTitle reports whether a part of a line reads as a job title.
func (r *reader) hasTitle(text string) bool {
	return slices.ContainsFunc(r.cellsOf(text), func(c cell) bool {
		return c.field == "title" || c.field == "" && !r.isOrganisation(c.text) && (occupation.IsTitle(c.text) || r.isSureTitle(c.text))
	})
}
