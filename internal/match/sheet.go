package match

import (
	"fmt"
	"strings"
)

// sheet is what the scoring function writes on. Without a verdict it keeps only the gate, and formats nothing.
type sheet struct {
	verdict *Verdict
	// phrases has a bit for each of the profile's own phrases that the job's text holds.
	phrases uint64
	// room is how far the score is from 100 when an adjustment is asked for.
	room float64
	// hasty stops the scoring at the first drop.
	hasty bool
	gate  Gate
	drops int
	// details collects what was said since the last factor.
	details []string
}

func (s *sheet) explains() bool { return s.verdict != nil }

func (s *sheet) over() bool { return s.hasty && s.gate != "" }

// drop records a contradiction, and gives the fit of a dropped job. The first gate is the one that is named.
func (s *sheet) drop(gate Gate, format string, args ...any) float64 {
	first := s.gate == ""
	if s.drops++; first {
		s.gate = gate
	}
	if !s.explains() {
		return 0
	}
	if why := s.detail(format, args...); first {
		s.verdict.DroppedBy = &Drop{gate, why}
	} else {
		s.verdict.Tradeoffs = append(s.verdict.Tradeoffs, why)
	}
	return 0
}

func (s *sheet) reason(format string, args ...any) {
	if s.explains() {
		s.verdict.Reasons = append(s.verdict.Reasons, s.detail(format, args...))
	}
}

func (s *sheet) tradeoff(format string, args ...any) {
	if s.explains() {
		s.verdict.Tradeoffs = append(s.verdict.Tradeoffs, s.detail(format, args...))
	}
}

// detail says something of the factor at hand that is neither a reason nor a tradeoff.
func (s *sheet) detail(format string, args ...any) string {
	if !s.explains() {
		return ""
	}
	text := fmt.Sprintf(format, args...)
	s.details = append(s.details, text)
	return text
}

// factor closes a factor, and gives its points. An adjustment that changes nothing is not listed.
func (s *sheet) factor(name string, points, most float64) float64 {
	if s.explains() && (most > 0 || round(points, 100) != 0) {
		s.verdict.Factors = append(s.verdict.Factors, Factor{name, round(points, 100), round(most, 100), strings.Join(s.details, "; ")})
	}
	s.details = nil
	return points
}

// some lists the first few names, and counts the rest.
func some(names []string, most int) string {
	if len(names) <= most+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
