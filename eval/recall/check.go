package recall

import (
	"slices"

	"jobsift/internal/message"
)

// rounding forgives a mean of thirds and tenths that falls short of its true value in the last digit.
const rounding = 1e-9

// Checks are what a build demands of the figures.
type Checks struct {
	// Floors gives the least that each figure may be.
	Floors map[Figure]float64 `json:"min,omitempty"`
	// NoLoss names the figures that may not fall below the other side's of a comparison.
	NoLoss []Figure `json:"no_loss,omitempty"`
	// EachProfile holds every profile to the checks, and so the worst; otherwise they hold for the mean.
	EachProfile bool `json:"each_profile,omitempty"`
}

// Any reports whether anything is demanded.
func (c Checks) Any() bool { return len(c.Floors)+len(c.NoLoss) > 0 }

// Failures says which checks do not hold. A figure that was not measured fails its check.
func (c Checks) Failures(reports []Report, changes []Change) (failures []message.Message) {
	if !c.EachProfile {
		reports = []Report{Mean(reports)}
	}
	for _, figure := range Figures {
		if floor, ok := c.Floors[figure]; ok {
			failures = append(failures, belowFloor(reports, figure, floor)...)
		}
	}
	for _, figure := range c.NoLoss {
		at := slices.IndexFunc(changes, func(change Change) bool { return change.Figure == figure })
		if at < 0 {
			failures = append(failures, message.New("%s was not measured alike on both sides", figure))
			continue
		}
		pairs := []Pair{changes[at].Pair}
		if c.EachProfile {
			pairs = changes[at].Profiles
		}
		for _, pair := range pairs {
			if pair.Difference() < -rounding {
				failures = append(failures, message.New("%s fell from %.3f to %.3f (%s)", figure, pair.Before, pair.After, pair.Profile))
			}
		}
	}
	return failures
}

func belowFloor(reports []Report, figure Figure, floor float64) (failures []message.Message) {
	for _, report := range reports {
		switch value := report.Value(figure); {
		case value == nil:
			return []message.Message{message.New("%s was not measured", figure)}
		case *value < floor-rounding:
			failures = append(failures, message.New("%s is %.3f, below %g (%s)", figure, *value, floor, report.Profile))
		}
	}
	return failures
}
