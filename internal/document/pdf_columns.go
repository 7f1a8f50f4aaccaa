package document

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// gutter is an upright strip of white at x that parts the rows from..to into two columns.
type gutter struct {
	x        float64
	from, to int
}

// fewestLines is the least that a column holds.
const fewestLines = 5

// findGutter gives the longest gutter between real columns; the zero gutter when there is none.
func findGutter(rows [][]phrase) gutter {
	// A column's lines start at one place, so only such places are tried.
	starts := map[float64]int{}
	for _, row := range rows {
		for _, p := range row {
			starts[math.Floor(p.left/2)*2]++
		}
	}
	var best gutter
	for start, lines := range starts {
		if lines < 3 {
			continue
		}
		g := gutter{x: start - 2}
		for ; g.from < len(rows); g.from = g.to + 1 {
			for g.to = g.from; g.to < len(rows) && !slices.ContainsFunc(rows[g.to], g.crosses); {
				g.to++
			}
			if cmp.Or(cmp.Compare(g.to-g.from, best.to-best.from), cmp.Compare(best.x, g.x)) > 0 && areColumns(g.sides(rows)) {
				best = g
			}
		}
	}
	return best
}

func (g gutter) crosses(p phrase) bool { return p.left < g.x && p.right > g.x-3 }

func (g gutter) sides(rows [][]phrase) (left, right []phrase) {
	for _, p := range slices.Concat(rows[g.from:g.to]...) {
		if p.left < g.x {
			left = append(left, p)
		} else {
			right = append(right, p)
		}
	}
	return left, right
}

// areColumns tells two columns from a table, and from a margin of dates or headings, which are read across.
func areColumns(left, right []phrase) bool {
	if len(left) < fewestLines || len(right) < fewestLines {
		return false
	}
	var lengths [2]int
	for side, phrases := range [][]phrase{left, right} {
		marginal := 0
		for _, p := range phrases {
			lengths[side] += len(p.text)
			if len(p.text) <= 3 || len(p.text) < 30 && (strings.Contains(p.text, "19") || strings.Contains(p.text, "20")) {
				marginal++
			}
		}
		if marginal*2 >= len(phrases) {
			return false
		}
	}
	paired := 0
	for _, l := range left {
		if slices.ContainsFunc(right, func(r phrase) bool { return math.Abs(r.baseline-l.baseline) < 2 }) {
			paired++
		}
	}
	leftLines := len(rowsOf(left))
	rightLines := len(rowsOf(right))
	dense := min(leftLines, rightLines) >= 2*fewestLines && min(leftLines, rightLines)*2 >= max(leftLines, rightLines) &&
		min(lengths[0], lengths[1])*8 >= lengths[0]+lengths[1]
	if switches(left, right) <= 4 {
		return dense || paired < len(left) || leftLines*3 > rightLines
	}
	labels := 0
	for _, p := range left {
		if strings.HasSuffix(p.text, ":") {
			labels++
		}
	}
	return dense && labels*3 < len(left)
}

// switches counts how often the drawing passes from one side to the other: most programs draw a column whole.
func switches(left, right []phrase) int {
	onLeft := make(map[int]bool, len(left))
	for _, p := range left {
		onLeft[p.order] = true
	}
	all := slices.SortedFunc(slices.Values(slices.Concat(left, right)), func(a, b phrase) int { return cmp.Compare(a.order, b.order) })
	count := 0
	for i := 1; i < len(all); i++ {
		if onLeft[all[i].order] != onLeft[all[i-1].order] {
			count++
		}
	}
	return count
}
