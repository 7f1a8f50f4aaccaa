package job

import "slices"

// Requirement is one thing that a posting asks of an applicant.
type Requirement struct {
	// Text is the posting's own line, or one sentence of it.
	Text string `json:"text"`
	// Must is false for what the posting only welcomes.
	Must bool `json:"must"`
	// Weight says how central it is: 1 for an ordinary line, more when the title names it, when it asks for an expert
	// or when it opens the list.
	Weight float64 `json:"weight"`
	// Asks are its parts, all of which are wanted: "Go and a SQL database" has two.
	Asks []Ask `json:"asks"`
}

// CoreWeight is the Weight from which a requirement is at the heart of the job.
const CoreWeight = 1.5

// Core reports whether the job can hardly be done without it.
func (r *Requirement) Core() bool { return r.Must && r.Weight >= CoreWeight }

// Kind is the weightiest kind among its asks.
func (r *Requirement) Kind() AskKind {
	for _, kind := range AskKinds {
		if slices.ContainsFunc(r.Asks, func(a Ask) bool { return a.Kind == kind }) {
			return kind
		}
	}
	return AskExperience
}

// Names lists the skills, licences and languages that it names, each once, in their usual spelling.
func (r *Requirement) Names() []string {
	var names []string
	for _, ask := range r.Asks {
		for _, name := range ask.Names {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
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

// Ask is one part of a requirement. Its Names and Phrases are alternatives: "Go, Java or embedded firmware" is one Ask.
// For years they say in what, and for a degree in which subject; with neither, any will do.
type Ask struct {
	Kind AskKind `json:"kind"`
	// Names are entries of a vocabulary: skills, licences or languages.
	Names []string `json:"names,omitempty"`
	// Phrases are the alternatives that no vocabulary knows.
	Phrases []Phrase `json:"phrases,omitempty"`
	// Count is how many of the alternatives are wanted, where one is not enough.
	Count int     `json:"count,omitempty"`
	Years float64 `json:"years,omitempty"`
	// Degree is the lowest degree that will do.
	Degree Degree `json:"degree,omitempty"`
	// Places are the states or countries of which one must have issued a licence.
	Places []Place `json:"places,omitempty"`
	// Open marks a list of examples, or "or equivalent": something of the same kind will do.
	Open bool `json:"open,omitempty"`
}

// Phrase is a few of a posting's own words, with the terms by which a resume's line is compared with them.
type Phrase struct {
	Text  string   `json:"text"`
	Terms []string `json:"terms"`
}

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
