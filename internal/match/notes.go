package match

import (
	"slices"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
)

// notes is what the signals read beside the job, and what they write on. Without a judgement it keeps only the gate,
// and words nothing.
type notes struct {
	judgement *Judgement
	// text is nil while only the job's card is known. A signal that needs it then gives the most that it could.
	text *Text
	// total is the score so far.
	total float64
	// stopAtDrop ends the scoring at the first gate that drops the job.
	stopAtDrop bool
	gate       Gate
	drops      int
	// details collects what the current signal has said.
	details []message.Message
}

func (n *notes) explains() bool { return n.judgement != nil }

// drop records a contradiction, and gives the fit of a dropped job. The first gate is the one that is named.
func (n *notes) drop(gate Gate, format string, args ...any) float64 {
	first := n.gate == ""
	n.drops++
	if first {
		n.gate = gate
	}
	if !n.explains() {
		return 0
	}
	why := n.detail(format, args...)
	if first {
		n.judgement.DroppedBy = &Drop{gate, why}
	} else {
		n.judgement.Tradeoffs = append(n.judgement.Tradeoffs, why)
	}
	if gate == GateLineOfWork || gate == GateRequirements || gate == GateSeniority {
		n.atBest(job.VerdictNo)
	}
	return 0
}

func (n *notes) reason(format string, args ...any) {
	if n.explains() {
		n.judgement.Reasons = append(n.judgement.Reasons, n.detail(format, args...))
	}
}

func (n *notes) tradeoff(format string, args ...any) {
	if n.explains() {
		n.judgement.Tradeoffs = append(n.judgement.Tradeoffs, n.detail(format, args...))
	}
}

// detail says something of the current signal that is neither a reason nor a tradeoff.
func (n *notes) detail(format string, args ...any) message.Message {
	if !n.explains() {
		return message.Message{}
	}
	said := message.New(format, args...)
	n.details = append(n.details, said)
	return said
}

// atBest lowers the verdict to this one, if it is better.
func (n *notes) atBest(verdict job.Verdict) {
	if n.explains() && slices.Index(job.Verdicts, verdict) > slices.Index(job.Verdicts, n.judgement.Verdict) {
		n.judgement.Verdict = verdict
	}
}

// addFactor closes a signal. One that could only take points, and took none, is not listed.
func (n *notes) addFactor(s *signal, points float64) {
	n.total += points
	if n.explains() && (s.weight > 0 || s.gain > 0 && len(n.details) > 0 || round(points, 100) != 0) {
		factor := job.Factor{Name: s.name, Points: round(points, 100), Max: round(s.weight, 100), Detail: message.Join("; ", n.details...)}
		n.judgement.Factors = append(n.judgement.Factors, factor)
	}
	n.details = nil
}

// list and date are worded only when they are printed.
type (
	list []string
	date time.Time
)

// asWritten is the catalog of English.
func asWritten(key string) string { return key }

func (names list) String() string { return strings.Join(names, ", ") }

func (d date) String() string { return job.DayIn(time.Time(d), time.Local) }
