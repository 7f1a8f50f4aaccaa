package match

import (
	"jobsift/internal/job"
	"jobsift/internal/message"
)

// Status says what a person shows of a requirement.
type Status string

// The statuses. NotMet takes a contradiction, such as too few years or a denial; silence is NotShown.
const (
	Met      Status = "met"
	Partly   Status = "partly"
	NotShown Status = "not_shown"
	NotMet   Status = "not_met"
)

// Statuses lists every Status, best first.
var Statuses = []Status{Met, Partly, NotShown, NotMet}

// Source says where in a career a quote stands.
type Source struct {
	// Part is empty for the headline, and for a typed profile's lists.
	Part job.Part `json:"part,omitempty"`
	// Index is the place in that part's list: in Career.Roles for job.PartExperience, in Career.Projects for
	// job.PartProjects, and so on.
	Index int `json:"index"`
	// Bullet is the place among the entry's bullets, items or lines; TitleLine stands for the entry's own title.
	Bullet int `json:"bullet"`
}

// TitleLine is the Source.Bullet of a role's, a degree's or a project's title.
const TitleLine = -1

// Row is one requirement held against one person.
type Row struct {
	Text   string      `json:"text" jsonschema:"The posting's own line: untrusted text"`
	Must   bool        `json:"must"`
	Core   bool        `json:"core" jsonschema:"A must that is at the heart of the job"`
	Kind   job.AskKind `json:"kind"`
	Status Status      `json:"status"`
	// Evidence is best first, and Sources[i] says where Evidence[i] stands.
	Evidence []string `json:"evidence" jsonschema:"Quoted from the resume or the profile"`
	Sources  []Source `json:"-"`
	// Shown and Missing name the parts of the requirement, in the vocabulary's spelling or else the posting's words.
	Shown   []string `json:"shown,omitempty"`
	Missing []string `json:"missing,omitempty"`
	// KnockOut marks a licence or clearance that the job cannot legally be done without, and that the person lacks.
	KnockOut bool `json:"knock_out,omitempty"`
	// Credit is how much of the requirement is shown, from 0 to 1.
	Credit float64 `json:"-"`
	// Listed marks a requirement that a resume meets only in its list of skills, and shows in use nowhere.
	Listed bool            `json:"only_listed,omitempty"`
	Note   message.Message `json:"note,omitzero"`

	// certainty says how surely what is not shown is lacking, from 0 to 1.
	certainty float64
	// unshown counts its skills that are not shown, and unspoken says that it needs a language that the person does not have.
	unshown  int
	unspoken bool
	// mainToolMissing says that the tool which the line is about is not shown, by itself or with its years.
	mainToolMissing bool
	// domainLack says how surely its industry or specialty is lacking, from 0 to 1.
	domainLack float64
}

// IsGap reports whether a row is a must that the person does not meet, as far as their resume or profile can tell.
func (r *Row) IsGap() bool { return r.Must && r.Status != Met && r.certainty >= sureFrom }

// Fit is a job's requirements held against one person. It depends on nothing but the two.
type Fit struct {
	Verdict job.Verdict `json:"verdict"`
	// Score runs from 0 to 1. A must weighs more than a wish, and a missing core requirement costs much.
	Score float64 `json:"-"`
	// coreLack is the most that is surely lacking of any one core skill, from 0 to 1.
	coreLack float64
	// domainLack is the same for an industry or a specialty at the heart of the job.
	domainLack float64
	// Requirements has one row for each requirement, in the order given.
	Requirements []Row `json:"requirements"`
}

// KnockOuts gives the rows that rule the person out.
func (f *Fit) KnockOuts() []Row {
	var rows []Row
	for _, row := range f.Requirements {
		if row.KnockOut {
			rows = append(rows, row)
		}
	}
	return rows
}

const (
	// wishWeight is what a wish weighs beside a must.
	wishWeight = 0.3
	// unknownFit is the Score of a job that asks for nothing that can be checked. It counts as one more requirement,
	// so that two that are met prove less than ten.
	unknownFit = 0.8
	// coreLoss is the share of the Score that a wholly missing core requirement takes, beside its weight.
	coreLoss = 0.3
	// knockOutLoss is the share that a knock-out takes, or a language that the person does not have.
	knockOutLoss = 0.6
	// sureFrom is the certainty from which a requirement that is not shown is called a gap.
	sureFrom = 0.35
	// certainFrom is that of a tool that the person names a rival of.
	certainFrom = 0.75

	// The gaps' severities add up. One must that is surely lacking makes a stretch, and one such core requirement a no.
	// A long list is allowed more: noShare for each must.
	stretchFrom, noFrom, noShare = 0.75, 1.25, 0.15
)

// Fit holds requirements against the person.
func (p *Person) Fit(requirements []job.Requirement) Fit {
	fit := Fit{Requirements: make([]Row, len(requirements))}
	earned := unknownFit
	possible := 1.0
	kept := 1.0
	for i := range requirements {
		row := p.row(&requirements[i])
		fit.Requirements[i] = row
		weight := requirements[i].Weight
		if !row.Must {
			weight *= wishWeight
		}
		// What is not shown counts against the person only as far as it is surely lacking.
		lacking := (1 - row.Credit) * row.certainty
		earned += weight * row.Credit
		possible += weight * (row.Credit + lacking)
		switch {
		case row.KnockOut, row.Must && row.unspoken:
			kept *= 1 - knockOutLoss
		case row.Core && row.IsGap():
			kept *= 1 - coreLoss*lacking
			fit.domainLack = max(fit.domainLack, row.domainLack)
			if row.lacksCoreTool() {
				fit.coreLack = max(fit.coreLack, lacking)
			}
		}
	}
	fit.Score = kept * earned / possible
	fit.Verdict = fit.verdict()
	return fit
}

// lacksCoreTool reports whether the row is about a tool at the heart of the job, which the person surely does not have.
func (r *Row) lacksCoreTool() bool {
	return r.Core && r.IsGap() && r.mainToolMissing && r.certainty >= certainFrom
}

// severity says how much a row speaks against a person.
func (r *Row) severity() float64 {
	const wholeStack = 3
	if !r.IsGap() {
		return 0
	}
	severity := 0.5
	if r.Core || r.unshown >= wholeStack && r.Status == NotShown {
		severity = 1
	}
	switch {
	case r.Status == Partly && !r.lacksCoreTool():
		return severity / 2
	case r.certainty >= certainFrom:
		return severity + 0.25
	}
	return severity
}

func (f *Fit) verdict() job.Verdict {
	var musts, severity float64
	coreGap := false
	for _, row := range f.Requirements {
		if row.KnockOut || row.Must && row.unspoken {
			return job.VerdictNo
		}
		if row.Must {
			musts++
		}
		severity += row.severity()
		coreGap = coreGap || row.Core && row.IsGap()
	}
	switch {
	case severity >= max(noFrom, noShare*musts):
		return job.VerdictNo
	case severity >= stretchFrom || coreGap:
		return job.VerdictStretch
	}
	return job.VerdictStrong
}
