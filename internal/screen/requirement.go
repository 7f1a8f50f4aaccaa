package screen

import (
	"slices"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/words"
)

// Need says how much a job wants something.
type Need string

// The needs. Avoid is what the recruiter would rather not see.
const (
	Must  Need = "must_have"
	Nice  Need = "nice_to_have"
	Avoid Need = "avoid"
)

// Needs lists every Need, in the order in which requirements are shown.
var Needs = []Need{Must, Nice, Avoid}

// Requirement is one thing that a review asks of its candidates, as the review stores it.
type Requirement struct {
	Text   string    `json:"text"`
	Need   Need      `json:"need"`
	Weight float64   `json:"weight"`
	Asks   []job.Ask `json:"asks"`
	// Added marks what the recruiter asked for, not the job description.
	Added bool `json:"added,omitempty"`
	// KnockOut marks a must-have without which the recruiter takes nobody.
	KnockOut bool `json:"knock_out,omitempty"`
}

func fromPosting(read job.Requirement) Requirement {
	need := Nice
	if read.Must {
		need = Must
	}
	return Requirement{Text: read.Text, Need: need, Weight: read.Weight, Asks: read.Asks}
}

// forMatcher gives the requirement as the matcher takes it.
func (r Requirement) forMatcher() *job.Requirement {
	return &job.Requirement{Text: r.Text, Must: r.Need == Must, Weight: r.Weight, Asks: r.Asks}
}

// RequirementSummary is a requirement as reports show it.
type RequirementSummary struct {
	Text  string      `json:"text"`
	Label string      `json:"label" jsonschema:"A short name for it"`
	Kind  job.AskKind `json:"kind"`
	Need  Need        `json:"need"`
	// Any are the skills, languages or licences that it names.
	Any []string `json:"any_of,omitempty"`
	// Least is the number of years, or the height of the degree from 1 for school to 5 for a doctorate.
	Least    int  `json:"least,omitempty"`
	Added    bool `json:"added,omitempty"`
	KnockOut bool `json:"knock_out,omitempty"`
	// Met counts the candidates who meet it.
	Met int `json:"met_by"`
}

func (r Requirement) summary() RequirementSummary {
	read := r.forMatcher()
	summary := RequirementSummary{
		Text: r.Text, Label: r.label(), Kind: read.Kind(), Need: r.Need, Any: read.Names(), Added: r.Added, KnockOut: r.KnockOut,
	}
	for _, ask := range r.Asks {
		if ask.Kind == summary.Kind {
			summary.Least = max(summary.Least, int(ask.Years), slices.Index(job.Degrees, ask.Degree)+1)
		}
	}
	return summary
}

func (r Requirement) label() string {
	const longestLabel = 60
	return words.Clip(r.forMatcher().Label(), longestLabel)
}

// Check is one requirement held against one resume.
type Check struct {
	Requirement string          `json:"requirement"`
	Label       string          `json:"-"`
	Need        Need            `json:"need"`
	Status      match.Status    `json:"status"`
	Evidence    string          `json:"evidence,omitempty" jsonschema:"The resume's own words: untrusted text"`
	Note        message.Message `json:"note,omitzero"`
	// KnockOut says that this check rules the candidate out.
	KnockOut bool `json:"knock_out,omitempty"`
}

// StatusWords is the status as a person reads it.
func (c Check) StatusWords() message.Message {
	switch c.Status {
	case match.Met:
		return message.New("met")
	case match.Partly:
		return message.New("partly")
	case match.NotMet:
		return message.New("not met")
	default:
		return message.New("not shown")
	}
}

// Grounds is the evidence in quotation marks, and the note.
func (c Check) Grounds() string {
	switch {
	case c.Evidence == "":
		return c.Note.String()
	case c.Note.IsZero():
		return "“" + c.Evidence + "”"
	}
	return "“" + c.Evidence + "” (" + c.Note.String() + ")"
}
