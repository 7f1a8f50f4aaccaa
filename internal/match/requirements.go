package match

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/message"
	"jobsift/internal/normalize"
)

const (
	// requirementsLoss is the share of its score that a job loses as its Fit.Score falls from goodEnough to 0. Above that
	// only finerLoss tells jobs apart, so that a posting that states little is hardly behind one whose every line is met.
	requirementsLoss = 0.45
	finerLoss        = 0.08
	goodEnough       = 0.65
	// coreToolLoss is the least share that a missing core tool takes, however much else is met.
	coreToolLoss = 0.3
	// domainLoss is the same for the industry or the specialty that the job is about.
	domainLoss = 0.12
	// entryShare of that loss is all that an entry job takes: it expects to teach much of what it lists.
	entryShare = 0.25
	// unprovenLicence is the share that a licence costs where a typed profile is silent on licences.
	unprovenLicence = 0.05
)

// requirementPoints only ever lowers a score, so a job's card gives a ceiling and most jobs' requirements are never loaded.
func (m *Matcher) requirementPoints(j *job.Job, n *notes) float64 {
	m.gateLanguages(j, n)
	kept := 1 - m.gateLicences(j, n)
	if n.text == nil {
		return -n.total * (1 - kept)
	}
	fit := m.person.Fit(n.text.Requirements)
	if n.explains() {
		m.describeFit(&fit, n)
	}
	if m.person.hasResume() || len(m.profile.Skills) > 0 {
		loss := finerLoss*(1-fit.Score) + requirementsLoss*max(0, 1-fit.Score/goodEnough)
		loss = max(loss, coreToolLoss*fit.coreLack, finerLoss*(1-fit.Score)+domainLoss*fit.domainLack)
		if isEntryJob(j) && len(fit.KnockOuts()) == 0 {
			loss *= entryShare
		}
		kept *= 1 - loss
	}
	return -n.total * (1 - kept)
}

func isEntryJob(j *job.Job) bool {
	f := &j.Facts
	return f.Seniority == job.Intern || f.Seniority == job.Junior || f.Seniority == "" && f.YearsMin != nil && *f.YearsMin == 0
}

// gateLanguages drops a job only when the person has named their languages, and so can be said to lack one.
func (m *Matcher) gateLanguages(j *job.Job, n *notes) {
	held := &m.person.credentials
	for _, needed := range j.Facts.Languages {
		switch {
		case anyChoice(needed, func(name string) bool { return held.language(name) != nil }):
		case len(m.profile.Languages) > 0:
			n.drop(GateRequirements, "requires %s, which is not among your languages", needed)
		case needed != language.English.Name():
			n.tradeoff("requires %s", needed)
		}
	}
}

// gateLicences drops a job for a licence that the law demands and the person lacks. It gives the share of the score that doubts cost.
func (m *Matcher) gateLicences(j *job.Job, n *notes) (loss float64) {
	held := &m.person.credentials
	for _, needed := range j.Facts.Licences {
		switch {
		case anyChoice(needed, func(name string) bool { return len(held.covering(name)) > 0 }):
			n.reason("requires %s, which you hold", needed)
		case anyChoice(needed, normalize.Everyday):
			n.tradeoff("requires %s", needed)
		case held.listsLicences && !anyChoice(needed, normalize.Voluntary):
			n.drop(GateRequirements, "requires %s, which is not among your licences", needed)
		default:
			n.tradeoff("requires %s", needed)
			if len(m.profile.Skills) > 0 {
				loss = unprovenLicence
			}
		}
	}
	return loss
}

// anyChoice reports whether one of a fact's alternatives, as in "German or French", passes a test.
func anyChoice(fact string, test func(string) bool) bool {
	for choice := range strings.SplitSeq(fact, job.Or) {
		if test(choice) {
			return true
		}
	}
	return false
}

// describeFit says how many musts are met, and names every gap.
func (m *Matcher) describeFit(fit *Fit, n *notes) {
	n.judgement.Requirements = fit.Requirements
	var musts, met int
	var core, others []string
	for i, row := range fit.Requirements {
		if row.Must {
			musts++
		}
		missing := m.gapNames(&row, &n.text.Requirements[i])
		switch {
		case row.Must && row.Status == Met:
			met++
		case !row.IsGap() || len(missing) == 0:
		case row.KnockOut && n.gate == GateRequirements:
		case row.KnockOut:
			n.tradeoff("you cannot be hired without %s", message.Join(": ", message.Text(list(missing).String()), row.Note))
		case row.Core:
			core = slices.Concat(core, missing)
		default:
			others = slices.Concat(others, missing)
		}
	}
	switch {
	case musts == 0:
		n.detail("states no requirement that could be read")
	case met == musts && musts == 1:
		n.reason("you meet its one requirement")
	case met == musts:
		n.reason("you meet all %d requirements", musts)
	case 2*met >= musts:
		n.reason("you meet %d of %d requirements", met, musts)
	default:
		n.detail("you show %d of %d requirements", met, musts)
	}
	core = distinct(core)
	others = slices.DeleteFunc(distinct(others), func(name string) bool { return slices.Contains(core, name) })
	if len(core) > 0 {
		n.tradeoff("central to the job, and you do not show it: %s", list(core))
	}
	if len(others) > 0 {
		n.tradeoff("you do not show: %s", list(others))
	}
	// A posting that says too little to tell is no stretch for that.
	if fit.Verdict == job.VerdictNo || slices.ContainsFunc(fit.Requirements, func(row Row) bool { return row.IsGap() }) {
		n.atBest(fit.Verdict)
	}
}

// gapNames names what a row lacks. Loose words are named only for a core requirement: of the others, the table has them.
func (m *Matcher) gapNames(row *Row, r *job.Requirement) []string {
	var names []string
	for i := range r.Asks {
		ask := &r.Asks[i]
		label := ask.Label()
		ownWords := slices.ContainsFunc(ask.Options, func(o job.Option) bool { return o.Name == "" && !o.FromTitle })
		switch {
		case !slices.Contains(row.Missing, label):
		case ask.Kind == job.AskExperience && (!row.Core || r.Kind() != job.AskExperience):
		case ownWords && m.setting.HideDescriptions:
		default:
			names = append(names, label)
		}
	}
	return names
}

func distinct(names []string) (kept []string) {
	for _, name := range names {
		kept = appendNew(kept, name)
	}
	return kept
}
