package match

import "jobsift/internal/job"

// signal is one part of the score. What it can give is declared here and nowhere else: the pruning of a large store
// derives its ceilings from this table, and the explanation is what judge writes on the notes.
type signal struct {
	name string
	// weight is a weighted signal's share of the 100 points; its judge gives a fit from 0 to 1. The weights of the
	// signals that apply are scaled to add up to 100.
	weight float64
	// gain is the most points that a signal without a weight can add. Its judge gives points, which can be negative.
	gain float64
	// applies says whether the profile gives the signal any ground. Nil is always.
	applies func(*Matcher) bool
	// judge can also drop the job.
	judge func(*Matcher, *job.Job, *notes) float64
}

// The signals that the index knows of, by the names under which a Factor lists them.
const (
	SignalWork  = "line_of_work"
	SignalLevel = "level"
)

// signals meet a job in the order of Gates.
var signals = []signal{
	{name: SignalWork, weight: 43, applies: (*Matcher).wantsWork, judge: (*Matcher).workAndVerdict},
	{name: "place", weight: 24, applies: func(m *Matcher) bool { return m.reach.matters() }, judge: (*Matcher).placeFit},
	{name: SignalLevel, weight: 12, applies: func(m *Matcher) bool { return m.level.level != "" }, judge: (*Matcher).levelFit},
	{name: "terms", weight: 5, applies: func(m *Matcher) bool { return m.terms.matter() }, judge: (*Matcher).termsFit},
	{name: "skills", weight: 22, applies: func(m *Matcher) bool { return m.skills.matters() }, judge: (*Matcher).skillsFit},
	{name: "requirements", judge: (*Matcher).requirementPoints},
	{name: "shifts", judge: (*Matcher).shiftPoints},
	{name: "vacancy", judge: (*Matcher).vacancyPoints},
	{name: "avoid", applies: func(m *Matcher) bool { return len(m.avoided) > 0 }, judge: (*Matcher).avoidPoints},
	{name: "your_labels", gain: labelGain, applies: func(m *Matcher) bool { return len(m.labels.marks) > 0 }, judge: (*Matcher).labelPoints},
	{name: "semantic", gain: semanticGain, applies: func(m *Matcher) bool { return m.setting.Similarity != nil }, judge: (*Matcher).semanticPoints},
}

// chooseSignals keeps the signals that apply to the profile, and turns their weights into points.
func (m *Matcher) chooseSignals() {
	total := 0.0
	for _, s := range signals {
		if s.applies == nil || s.applies(m) {
			m.signals = append(m.signals, s)
			total += s.weight
		}
	}
	if total == 0 {
		baseline := signal{name: "baseline", weight: 100, judge: func(*Matcher, *job.Job, *notes) float64 { return unstated }}
		m.signals = append([]signal{baseline}, m.signals...)
		return
	}
	for i := range m.signals {
		m.signals[i].weight *= 100 / total
	}
}

// points is the most that a weighted signal gives this profile.
func (m *Matcher) points(name string) float64 {
	for _, s := range m.signals {
		if s.name == name {
			return s.weight
		}
	}
	return 0
}

// gain is the most that all adjustments together can add.
func (m *Matcher) gain() (points float64) {
	for _, s := range m.signals {
		points += s.gain
	}
	return points
}

// score is the one scoring function. It leaves the score in n.total.
func (m *Matcher) score(j *job.Job, n *notes) {
	switch {
	case !j.ClosedAt.IsZero():
		n.drop(GateClosed, "its board took it down on %s", date(j.ClosedAt))
	case j.Expired(m.setting.Now):
		n.drop(GateClosed, "applications closed on %s", job.LocalDay(j.Facts.ClosesAt))
	}
	for i := range m.signals {
		if n.stopAtDrop && n.gate != "" {
			return
		}
		s := &m.signals[i]
		given := s.judge(m, j, n)
		if s.weight > 0 {
			n.addFactor(s, given*s.weight)
		} else {
			n.addFactor(s, max(-n.total, min(given, s.gain, 100-n.total)))
		}
	}
	m.exclude(j, n)
}

func (m *Matcher) wantsWork() bool { return m.target != nil }

// workAndVerdict is workFit. Work that only borders on the person's is a stretch, whatever the posting asks.
func (m *Matcher) workAndVerdict(j *job.Job, n *notes) float64 {
	const farWork, ownWork = 0.3, 0.7
	fit := m.workFit(j, n)
	switch {
	case fit < farWork:
		n.atBest(job.VerdictNo)
	case fit < ownWork:
		n.atBest(job.VerdictStretch)
	}
	return fit
}
