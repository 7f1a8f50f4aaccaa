package recall

import (
	"slices"

	"jobsift/eval"
	"jobsift/internal/job"
	"jobsift/internal/message"
)

// Change is how one figure moved from another ranking to this one, on the same labels.
type Change struct {
	Figure Figure `json:"figure"`
	Pair
	Profiles []Pair `json:"profiles"`
	// Interval is that of the mean difference, and P the chance of one so large if the two rankings were equally good.
	// Both are absent for a single profile.
	Interval *eval.Interval `json:"interval,omitempty"`
	P        *float64       `json:"p_value,omitempty"`
}

// Pair is a figure of the other ranking and of this one.
type Pair struct {
	Profile string  `json:"profile"`
	Before  float64 `json:"before"`
	After   float64 `json:"after"`
}

// Difference is positive for a gain.
func (p Pair) Difference() float64 { return p.After - p.Before }

// Compare pairs the reports by profile. Both sides must have the same profiles, labels and cut-off.
func Compare(before, after []Report) ([]Change, error) {
	before, err := inOrderOf(after, before)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for _, figure := range Figures {
		was := valuesOf(before, figure)
		is := valuesOf(after, figure)
		// Recall at another cut-off is another figure.
		otherCut := figure == Recall && lastStage(before[0]) != lastStage(after[0])
		if len(was) != len(after) || len(is) != len(after) || otherCut {
			continue
		}
		change := Change{Figure: figure, Pair: Pair{"mean", eval.Mean(was), eval.Mean(is)}}
		var differences []float64
		for i := range after {
			change.Profiles = append(change.Profiles, Pair{after[i].Profile, was[i], is[i]})
			differences = append(differences, is[i]-was[i])
		}
		if len(differences) > 1 {
			change.Interval = eval.Bootstrap(differences)
			change.P = new(eval.PairedTest(differences))
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func lastStage(r Report) string {
	if len(r.Stages) == 0 {
		return ""
	}
	return r.Stages[len(r.Stages)-1].Stage
}

// inOrderOf gives the report of each of these profiles among the others.
func inOrderOf(these, others []Report) ([]Report, error) {
	differ := func(why message.Message) error {
		return job.Errorf(job.InvalidArgument, "the two sides were not measured on the same labels: %s", why).
			WithHint("Measure the baseline again, on the labels as they are.")
	}
	var ordered []Report
	for _, report := range these {
		at := slices.IndexFunc(others, func(other Report) bool { return other.Profile == report.Profile })
		if at < 0 {
			return nil, differ(message.New("only one has the profile %q", report.Profile))
		}
		if others[at].Relevant != report.Relevant {
			return nil, differ(message.New("%q has %d relevant postings, and had %d", report.Profile, report.Relevant, others[at].Relevant))
		}
		ordered = append(ordered, others[at])
	}
	if len(others) != len(these) {
		return nil, differ(message.New("one has %d profiles, and the other %d", len(these), len(others)))
	}
	return ordered, nil
}
