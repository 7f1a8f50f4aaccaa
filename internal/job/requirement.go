package job

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Requirement is one thing that a posting asks of an applicant.
type Requirement struct {
	// Text is the posting's own line, or one sentence of it.
	Text string `json:"text"`
	// Must is false for what the posting only welcomes.
	Must bool `json:"must"`
	// Weight says how central it is: 1 for an ordinary line, more when the title names it, when it asks for an expert
	// or when it opens the list.
	Weight float64 `json:"weight"`
	// Asks are its parts, all of which are wanted: "Go and a SQL database" has two. The weightiest kind comes first.
	Asks []Ask `json:"asks"`
	// Language is the code of the language whose stems the options' Terms are.
	Language string `json:"language,omitempty"`
}

// CoreWeight is the Weight from which a requirement is at the heart of the job.
const CoreWeight = 1.5

// GeneralWeight is the Weight of a general ability, such as "able to balance priorities".
const GeneralWeight = 0.5

// General reports whether it asks for something that a resume seldom spells out.
func (r *Requirement) General() bool { return r.Weight <= GeneralWeight }

// Core reports whether the job can hardly be done without it.
func (r *Requirement) Core() bool { return r.Must && r.Weight >= CoreWeight }

// Kind is the weightiest kind among its asks.
func (r *Requirement) Kind() AskKind {
	if len(r.Asks) == 0 {
		return AskExperience
	}
	return r.Asks[0].Kind
}

// Names lists the skills, licences and languages that it names, each once, in their usual spelling.
func (r *Requirement) Names() []string {
	var names []string
	for _, ask := range r.Asks {
		for _, option := range ask.Options {
			if option.Name != "" && !slices.Contains(names, option.Name) {
				names = append(names, option.Name)
			}
		}
	}
	return names
}

// Label is a short name for the requirement, such as "Go or Java and PostgreSQL". A short line is its own label,
// and so is one in another language than the English of the names.
func (r *Requirement) Label() string {
	const short, mostAsks = 40, 3
	var labels []string
	for _, ask := range r.Asks {
		if !ask.Wish && len(labels) < mostAsks {
			labels = append(labels, ask.Label())
		}
	}
	if len(r.Text) <= short || len(labels) == 0 || r.Language != "" && r.Language != "en" {
		return r.Text
	}
	return strings.Join(labels, " and ")
}

// AskKind says what sort of thing is asked for, and so where a resume would show it.
type AskKind string

// The kinds of ask. AskExperience is a domain or a kind of work in the posting's own words.
const (
	AskLicence    AskKind = "licence"
	AskClearance  AskKind = "clearance"
	AskLanguage   AskKind = "language"
	AskDegree     AskKind = "degree"
	AskYears      AskKind = "years"
	AskSkill      AskKind = "skill"
	AskExperience AskKind = "experience"
)

// AskKinds lists every AskKind, weightiest first.
var AskKinds = []AskKind{AskLicence, AskClearance, AskLanguage, AskDegree, AskYears, AskSkill, AskExperience}

// Ask is one part of a requirement: "Go, Java or embedded firmware" is one Ask with three options.
type Ask struct {
	Kind AskKind `json:"kind"`
	// Options are alternatives. For years they say in what, and for a degree in which subject; with none, any will do.
	Options []Option `json:"options,omitempty"`
	// Count is how many of the options are wanted, where one is not enough.
	Count int     `json:"count,omitempty"`
	Years float64 `json:"years,omitempty"`
	// Field is the title of the job that asks for years. A role in quite other work earns them only in part.
	Field string `json:"field,omitempty"`
	// Degree is the lowest degree that will do.
	Degree Degree `json:"degree,omitempty"`
	// Places are the states or countries of which one must have issued a licence.
	Places []Place `json:"places,omitempty"`
	// Open says that something of the same kind will do, as before "or equivalent".
	// For a licence it says that it can be earned after starting, and for a language that a little will do.
	Open bool `json:"open,omitempty"`
	// Main marks the part that the line opens with, which is what it is about.
	Main bool `json:"main,omitempty"`
	// Domain marks an industry or a specialty that nothing else in the line makes up for: "in a healthcare environment".
	Domain bool `json:"domain,omitempty"`
	// Wish marks a part that is only welcome, in a line that is otherwise a must: "SQL, ideally PostgreSQL".
	Wish bool `json:"wish,omitempty"`
}

// Label names the ask in a few words.
func (a *Ask) Label() string {
	var labels []string
	for _, option := range a.Options {
		if !option.FromTitle {
			labels = append(labels, option.Label())
		}
	}
	what := strings.Join(labels, Or)
	switch {
	case a.Kind == AskYears && a.Years == 0:
		return "no experience"
	case a.Kind == AskYears:
		return fmt.Sprintf("%g+ years of %s", a.Years, cmp.Or(what, "experience"))
	case a.Kind == AskDegree && what != "":
		return fmt.Sprintf("%s degree in %s", a.Degree, what)
	case a.Kind == AskDegree:
		return fmt.Sprintf("%s degree", a.Degree)
	case len(a.Places) > 0:
		return fmt.Sprintf("%s in %s", what, cmp.Or(a.Places[0].Region, a.Places[0].Country))
	}
	return cmp.Or(what, string(a.Kind))
}

// Option is one way to satisfy an ask: an entry of a vocabulary, or a few of the posting's own words.
type Option struct {
	// Name is a skill, a licence or a language in its usual spelling. Without one, Text holds the posting's words.
	Name string `json:"name,omitempty"`
	Text string `json:"text,omitempty"`
	// Terms are the stems and ideas by which a resume can show it in other words. A tool has none: only its name shows it.
	Terms []string `json:"terms,omitempty"`
	// FromTitle says that the line names nothing, and that Text is the job's title: "5 years of experience".
	FromTitle bool `json:"from_title,omitempty"`
}

// Label is the option's name, or else its words.
func (o *Option) Label() string { return cmp.Or(o.Name, o.Text) }

// IsTool reports whether the option is a named thing that no other words stand for.
func (o *Option) IsTool() bool { return o.Name != "" && len(o.Terms) == 0 }

// Verdict says in a word how a person and a job fit.
type Verdict string

// The verdicts.
const (
	VerdictStrong  Verdict = "strong"
	VerdictStretch Verdict = "stretch"
	VerdictNo      Verdict = "no"
)

// Verdicts lists every Verdict, best first.
var Verdicts = []Verdict{VerdictStrong, VerdictStretch, VerdictNo}
