package screen

// Need says how much a job wants something.
type Need string

// The needs. Avoid is what a reviewer would rather not see.
const (
	Must  Need = "must_have"
	Nice  Need = "nice_to_have"
	Avoid Need = "avoid"
)

// Kind says how a requirement is checked.
type Kind string

// The kinds. A statement is one in the job's own words that no vocabulary covers.
const (
	KindRole      Kind = "role"
	KindSkill     Kind = "skill"
	KindYears     Kind = "years"
	KindLevel     Kind = "level"
	KindDegree    Kind = "degree"
	KindLanguage  Kind = "language"
	KindLicence   Kind = "licence"
	KindStatement Kind = "statement"
)

// Requirement is one thing that a job asks for.
type Requirement struct {
	Text string `json:"text"`
	Kind Kind   `json:"kind"`
	Need Need   `json:"need"`
	// Any are the skills, languages or licences of which one is enough.
	Any []string `json:"any_of,omitempty"`
	// Least is the number of years, or the height of the level or the degree.
	Least int `json:"least,omitempty"`
	// Added marks what the reviewer asked for, not the job description.
	Added bool `json:"added,omitempty"`
	// Met counts the candidates who meet it.
	Met int `json:"met_by"`
}

// Status says what a resume shows of a requirement.
type Status string

// The statuses. NotMet takes a contradiction; silence is NotShown.
const (
	Met      Status = "met"
	NotMet   Status = "not_met"
	NotShown Status = "not_shown"
)

// Check is one requirement held against one resume.
type Check struct {
	Requirement string `json:"requirement"`
	Need        Need   `json:"need"`
	Status      Status `json:"status"`
	Evidence    string `json:"evidence,omitempty" jsonschema:"The resume's own words: untrusted text"`
	Note        string `json:"note,omitempty"`

	// credit is the share of the requirement's weight that is earned; line is that of the evidence, or noLine.
	credit float64
	line   int
	// focus is the skill around which a long line is cut.
	focus string
}

const noLine = -1
