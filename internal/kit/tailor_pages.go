package kit

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/typeset"
)

const (
	// spareRoom is the share of a page that is left free, as a word processor sets text a little differently.
	spareRoom = 0.02
	// shortOverflow is the length in pages up to which one page is tried: a second that is nearly empty looks careless.
	shortOverflow = 1.3
	mostPages     = 2
)

// fitPages first sets the resume closer, and only then cuts.
func (t *tailoring) fitPages(out *Resume) error {
	ruler, err := typeset.NewRuler(t.document())
	if err != nil {
		return err
	}
	length := func() float64 { return ruler.Pages(t.document()) }
	pages := cmp.Or(t.options.Pages, mostPages)
	weakest := t.weakestFirst()
	proveNothing := slices.DeleteFunc(slices.Clone(weakest), func(l Line) bool { return len(l.rows) > 0 })
	// Unasked, one page is not worth more than a quarter of the bullets.
	proveNothing = proveNothing[:min(len(proveNothing), len(t.Lines)/4)]
	onePage := t.options.Pages == 0 && length() <= shortOverflow && t.shorten(length, 1, proveNothing)
	reached := pages
	for !onePage && !t.shorten(length, reached, weakest) {
		reached++
	}
	if reached > pages {
		out.Warnings = append(out.Warnings, message.New("Even with one bullet for each role, this resume takes %d pages. "+
			"No role, date or degree is ever left out.", reached))
	}
	out.Pages = int(math.Ceil(length()))
	return nil
}

// shorten cuts lines, in order, until the resume fits. If it never does, everything is put back.
func (t *tailoring) shorten(length func() float64, pages int, lines []Line) bool {
	fits := func() bool { return length() <= float64(pages)-spareRoom }
	if fits() {
		return true
	}
	t.compact = true
	for _, l := range lines {
		if !fits() {
			t.cut[l.ID] = true
		}
	}
	if !fits() {
		t.compact = false
		clear(t.cut)
		return false
	}
	// The last cut may have made room for a shorter line that went before it.
	for _, l := range slices.Backward(lines) {
		if t.cut[l.ID] {
			delete(t.cut, l.ID)
			t.cut[l.ID] = !fits()
		}
	}
	return true
}

// weakestFirst gives the lines that may be cut. Each role and project keeps its introduction and its best bullet.
func (t *tailoring) weakestFirst() []Line {
	var lines []Line
	add := func(part job.Part, count int) {
		for i := range count {
			bullets := slices.DeleteFunc(t.linesOf(part, i), t.isIntroduction)
			lines = append(lines, bullets[min(1, len(bullets)):]...)
		}
	}
	add(job.PartExperience, len(t.Career.Roles))
	add(job.PartProjects, len(t.Career.Projects))
	slices.Reverse(lines) // of two that are equal, the lower goes first
	slices.SortStableFunc(lines, func(a, b Line) int {
		return cmp.Or(cmp.Compare(min(len(a.rows), 1), min(len(b.rows), 1)), cmp.Compare(t.strength(a), t.strength(b)))
	})
	return lines
}

// strength is a line's relevance, with a little more for a figure and for recent work.
func (p *Pairing) strength(l Line) float64 {
	const figureBonus, lossEachYear, undatedYears = 0.3, 0.04, 5
	strength := l.relevance
	if strings.ContainsFunc(l.Text, unicode.IsDigit) {
		strength += figureBonus
	}
	yearsAgo := float64(undatedYears)
	if l.source.Part == job.PartExperience {
		if _, last := p.Career.Roles[l.source.Index].Dates.Months(p.now); last > 0 {
			yearsAgo = float64(job.MonthNumber(p.now)-last) / 12
		}
	}
	return strength - lossEachYear*yearsAgo
}
