package pages

import (
	"fmt"
	"math"

	"jobsift/internal/match"
	"jobsift/internal/rank"
)

// funnelStep is a gate that dropped something, as a slice of the funnel's picture.
type funnelStep struct {
	rank.GateCount
	// Shape is a polygon in a box 100 wide and 1 high, which narrows from the jobs that came to those that were left.
	Shape   string
	Current bool
}

func funnelSteps(funnel rank.Funnel, current match.Gate) (steps []funnelStep) {
	// By its square root, a hundredth of a large store is still wide enough to see.
	half := func(jobs int) float64 { return 50 * math.Sqrt(float64(max(jobs, 0))/float64(funnel.Total)) }
	for _, gate := range funnel.Gates {
		if gate.Dropped > 0 {
			top := half(gate.Left + gate.Dropped)
			bottom := half(gate.Left)
			shape := fmt.Sprintf("%.1f,0 %.1f,0 %.1f,1 %.1f,1", 50-top, 50+top, 50+bottom, 50-bottom)
			steps = append(steps, funnelStep{gate, shape, gate.Gate == current})
		}
	}
	return steps
}
