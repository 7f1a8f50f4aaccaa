package resume

import (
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
		firstBullet := i > anchor && l.bullet && (i == anchor+1 || !lines[i-1].bullet)
		titleAsBullet := untitled && firstBullet && r.lowerWords(l.text) == 0 && r.hasTitle(l.text)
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
