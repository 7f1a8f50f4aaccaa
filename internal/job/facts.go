package job

import "slices"

// Facts is what a posting states, in closed vocabularies. A zero value means that it does not say.
type Facts struct {
	Workplace      Workplace      `json:"workplace,omitempty"`
	Seniority      Level          `json:"seniority,omitempty"`
	YearsMin       *int           `json:"years_min,omitempty"`
	EmploymentType EmploymentType `json:"employment_type,omitempty"`
	Sponsorship    *bool          `json:"sponsorship,omitempty"`
	Pay            *Pay           `json:"salary,omitempty"`
	// PayBands are the ranges that the description gives for particular places.
	PayBands []PayBand `json:"salary_bands,omitempty"`
	// Places are where the work is done, or where a remote worker may live.
	Places []Place `json:"places,omitempty"`
	// PossiblePlaces are the other towns that an ambiguous name such as "Cambridge" may mean; Places holds the likeliest.
	PossiblePlaces []Place `json:"possible_places,omitempty"`
	// RequiredRegions are the only states or provinces of their country that a remote job is open to.
	RequiredRegions []Place `json:"required_regions,omitempty"`
	// ExcludedRegions are the states or provinces that a remote job is closed to.
	ExcludedRegions []Place `json:"excluded_regions,omitempty"`
	// ExcludedCountries are those that a remote job is closed to.
	ExcludedCountries []string `json:"excluded_countries,omitempty"`
	// HintedCountry is the country that a posting with no Places gives away, as by offering a 401(k). It is no ground for a gate.
	HintedCountry string `json:"hinted_country,omitempty"`
	// Territory is what the title of a job with no fixed office names, as "Account Executive, DACH" does. It is no ground for a gate.
	Territory []Place `json:"territory,omitempty"`
	Skills    []Skill `json:"skills,omitempty"`
	// Occupations are the lines of work that the job may belong to, likeliest first.
	Occupations []Occupation `json:"occupations,omitempty"`
	// Languages and Licences are required ones, by English name and usual abbreviation.
	// An entry that offers a choice joins its alternatives with Or.
	Languages []string `json:"languages,omitempty"`
	Licences  []string `json:"licences,omitempty"`
	Shifts    []string `json:"shifts,omitempty"`
	// ClosesAt is the stated closing date, as a Stamp. Midnight in UTC stands for the whole of that day.
	ClosesAt string `json:"closes_at,omitempty"`
	// TalentPool marks a posting that collects resumes with no vacancy behind it.
	TalentPool bool `json:"talent_pool,omitempty"`
}

// Or joins the alternatives of one requirement, as in "German or French".
const Or = " or "

// Origin says how a fact is known.
type Origin string

// The origins of a fact.
const (
	Declared Origin = "declared"
	FromText Origin = "text"
	Inferred Origin = "inferred"
)

// Evidence ties a fact to the words that it came from. Fact is the fact's JSON name in Facts.
type Evidence struct {
	Fact   string `json:"fact"`
	Value  string `json:"value"`
	Origin Origin `json:"origin"`
	Quote  string `json:"quote,omitempty"`
	// Overruled marks the losing side of a conflict.
	Overruled bool `json:"overruled,omitempty"`
}

// Workplace says where the work is done.
type Workplace string

// The workplaces.
const (
	Remote Workplace = "remote"
	Hybrid Workplace = "hybrid"
	Onsite Workplace = "onsite"
)

// Workplaces lists every Workplace.
var Workplaces = []Workplace{Remote, Hybrid, Onsite}

// Level is a job's or a person's seniority.
type Level string

// The levels. Staff and Manager are the same height on two ladders.
const (
	Intern    Level = "intern"
	Junior    Level = "junior"
	Mid       Level = "mid"
	Senior    Level = "senior"
	Staff     Level = "staff"
	Manager   Level = "manager"
	Director  Level = "director"
	Executive Level = "executive"
)

// Levels lists every Level, lowest first.
var Levels = []Level{Intern, Junior, Mid, Senior, Staff, Manager, Director, Executive}

// Step is the level's height, from 0 for an intern; -1 when unknown.
func (l Level) Step() int {
	step := slices.Index(Levels, l)
	if l.Leads() {
		step--
	}
	return step
}

// Leads reports whether the level manages people.
func (l Level) Leads() bool { return l == Manager || l == Director || l == Executive }

// LevelOfYears is the level that so many years of work usually reach.
func LevelOfYears(years float64) Level {
	switch {
	case years < 2:
		return Junior
	case years < 6:
		return Mid
	}
	return Senior
}

// EmploymentType is the form of the contract.
type EmploymentType string

// The employment types.
const (
	FullTime   EmploymentType = "full_time"
	PartTime   EmploymentType = "part_time"
	Contract   EmploymentType = "contract"
	Temporary  EmploymentType = "temporary"
	Internship EmploymentType = "internship"
)

// EmploymentTypes lists every EmploymentType.
var EmploymentTypes = []EmploymentType{FullTime, PartTime, Contract, Temporary, Internship}

// Need says how much a posting wants a skill.
type Need string

// The needs. A skill with none is only mentioned.
const (
	Required  Need = "required"
	Preferred Need = "preferred"
)

// Skill is a vocabulary entry, in its usual spelling, that a posting names.
type Skill struct {
	Name string `json:"name"`
	Need Need   `json:"need,omitempty"`
	// Declared marks a skill from the title or the source's own list, not from the description.
	Declared bool `json:"declared,omitempty"`
}

// Occupation is a line of work from the built-in vocabulary, with how surely (0 to 1) a job belongs to it.
type Occupation struct {
	Name   string  `json:"name"`
	Weight float64 `json:"weight"`
}
