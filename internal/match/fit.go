package match

import "jobsift/internal/job"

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
	// Part is empty for the headline, and for what comes from a typed profile.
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
}

// Fit is a job's requirements held against one person. It depends on nothing but the two.
type Fit struct {
	Verdict job.Verdict `json:"verdict"`
	// Score runs from 0 to 1. A must weighs more than a wish, and a missing core requirement costs much.
	Score float64 `json:"-"`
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
