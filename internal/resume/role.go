package resume

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/occupation"
)

// header is a role's lines, with those around its dates cut into cells.
type header struct {
	dates job.Dates
	cells []cell
	// scores say how much each cell reads as a job title.
	scores []float64
	// lead is a sentence that the line with the dates runs on into, and below are the lines after that line.
	lead  string
	below []line
	// spansNext says that nothing stands below it and that its dates hold those of the next role: it names their employer.
	spansNext bool
}

// slot is where in a header a cell stands.
type slot struct{ row, column int }

// sureScore is the score from which a cell is a known title.
const sureScore = 2

func (r *reader) headerOf(lines []line, anchor int) header {
	h := header{dates: lines[anchor].dates, below: lines[anchor+1:]}
	if cells := r.sentenceCells(lines[anchor]); cells != nil {
		h.cells = cells
		h.lead = lines[anchor].text
		h.scores = make([]float64, len(cells))
		h.scores[0] = r.titleScore(cells[0])
		return h
	}
	for i, l := range lines[:min(len(lines), anchor+1+linesBelow)] {
		// A role with no title above its bullets may have it as the first of them.
		untitled := !slices.ContainsFunc(h.scores, func(score float64) bool { return score >= 0.5 })
		titleAsBullet := i > anchor && untitled && l.bullet && !r.isProse(l) && r.lowerWords(l.text) == 0 && r.hasTitle(l.text) && (i == anchor+1 || !lines[i-1].bullet)
		if i > anchor && (!r.isHeader(l) && !titleAsBullet || i > anchor+1 && lines[i-1].bullet) {
			break
		}
		text := l.rest
		if i == anchor {
			text, h.lead = r.cutLead(text)
		}
		for _, c := range r.cellsOf(text) {
			c.row = i - anchor
			h.cells = append(h.cells, c)
			h.scores = append(h.scores, r.titleScore(c))
		}
	}
	return h
}

// cutLead parts "Nurse, Mercy Hospital. Cared for thirty patients a night." into the heading and the sentence.
func (r *reader) cutLead(text string) (heading, lead string) {
	for _, mark := range []string{". ", ": ", " - ", " – "} {
		before, after, ok := strings.Cut(text, mark)
		if ok && len(before) > 12 && !strings.Contains(after, "|") && r.lowerWords(after) > 3 && r.hasTitle(before) {
			return before, after
		}
	}
	return text, ""
}

func (r *reader) titleScore(c cell) float64 {
	switch {
	case c.field == "title":
		return 10
	case c.field != "" || wordCount(c.text) > proseWords || wordCount(c.text) > 3 && r.lowerWords(c.text) > 1 && r.book.Has("deed", c.text):
		return -10
	case r.kindIn(c.text) == job.RoleBreak:
		return 5
	case r.isOrganisation(c.text):
		return -1
	}
	score := 0.0
	if occupation.IsTitle(c.text) {
		score += sureScore + certainty(c.text)
	}
	if r.book.Has("role", c.text) {
		score++
	}
	if hasDigit(c.text[:1]) || r.book.Is("then", firstWords(c.text, 1)) {
		score -= 2
	}
	// Of two titles, the one further below the dates is more likely a line about the work.
	return score - 0.05*float64(c.column) - 0.3*float64(max(c.row, 0))
}

// certainty says how surely a title names one of the vocabulary's occupations, from 0 to 1.
func certainty(title string) float64 {
	if found := occupation.Classify(title, "", nil); len(found) > 0 {
		return found[0].Weight
	}
	return 0
}

// usualTitleSlot is where most of a section's known titles stand, which settles unknown titles and employers that sound like one.
func usualTitleSlot(headers []header) map[slot]float64 {
	shares := map[slot]float64{}
	for _, h := range headers {
		if best := h.bestTitle(nil); best >= 0 && h.scores[best] >= sureScore {
			shares[slot{h.cells[best].row, h.cells[best].column}] += 1 / float64(len(headers))
		}
	}
	return shares
}

// bestTitle gives the index of the likeliest title; -1 if every cell is something else.
func (h header) bestTitle(usual map[slot]float64) int {
	best := -1
	most := -0.99
	for i, c := range h.cells {
		if score := h.scores[i] + 0.9*usual[slot{c.row, c.column}]; h.scores[i] > -1 && score > most {
			best = i
			most = score
		}
	}
	return best
}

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
		if alone := certainty(cells[title].text); alone < 0.6 && certainty(both) > alone+0.1 || wordCount(cells[title].text) == 1 && certainty(cells[next].text) > 0.5 && alone < 0.8 {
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
		switch {
		case c.field == "place" && r.mayBeEmployer(cells, i, inherits), c.field == "terms" && title >= 0 && c.row < cells[title].row && c.column == 0:
			score = 0.5
		case c.field != "" || c.row > 2 || len(c.text) <= 2 && hasDigit(c.text):
			continue
		case r.isOrganisation(c.text):
			score++
		case inherits && (besideTitle || c.row > 0), c.row > 0 && r.lowerWords(c.text) > 1, startsLower(c.text) && r.lowerWords(c.text) > 0 && c.attached:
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
