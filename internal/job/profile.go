package job

// Profile says what a person is looking for. Every field is optional.
type Profile struct {
	TargetTitles     []string           `json:"target_titles,omitempty" jsonschema:"Job titles wanted, best first"`
	Skills           []string           `json:"skills,omitempty"`
	YearsExperience  *float64           `json:"years_experience,omitempty"`
	Seniority        Level              `json:"seniority,omitempty"`
	Locations        []string           `json:"locations,omitempty" jsonschema:"Where the person lives or would work in person"`
	RadiusKm         *float64           `json:"radius_km,omitempty" jsonschema:"Longest commute; 50 unless given"`
	RadiusMiles      *float64           `json:"radius_miles,omitempty" jsonschema:"Longest commute in miles, in place of radius_km"`
	RemoteRequired   bool               `json:"remote_required,omitempty"`
	MinimumSalary    *MinimumSalary     `json:"minimum_salary,omitempty"`
	MinimumSalaryBRL float64            `json:"minimum_salary_brl,omitempty" jsonschema:"A month's pay in reais"`
	EmploymentTypes  []EmploymentType   `json:"employment_types,omitempty"`
	Shifts           []Shift            `json:"shifts,omitempty" jsonschema:"Shifts wanted: day, evening, night, weekend"`
	NeedsSponsorship bool               `json:"needs_sponsorship,omitempty"`
	Languages        []string           `json:"languages,omitempty"`
	Credentials      []string           `json:"credentials,omitempty" jsonschema:"Licences held, such as RN or CPA"`
	LicensedIn       []string           `json:"licensed_in,omitempty" jsonschema:"States or countries where the licences are valid, such as Texas"`
	ExchangeRates    map[string]float64 `json:"exchange_rates,omitempty" jsonschema:"For each currency, what one unit is worth in the currency of minimum_salary"`
	ExcludeTitles    []string           `json:"exclude_titles,omitempty"`
	ExcludeCompanies []string           `json:"exclude_companies,omitempty"`
	Avoid            []string           `json:"avoid,omitempty" jsonschema:"Industries or tools to stay away from, such as gambling or PHP"`
	MaxAgeDays       int                `json:"max_age_days,omitempty"`
	Summary          string             `json:"summary,omitempty"`

	// Career is the person's resume, or nil. It is left out of a profile's JSON, so that no reply holds it by accident.
	Career *Career `json:"-"`
}

// KmPerMile converts between the two units of distance.
const KmPerMile = 1.609344

// Radius gives the longest commute in kilometres, whichever unit it was given in; nil when it was not given.
func (p Profile) Radius() *float64 {
	if p.RadiusMiles != nil {
		return new(*p.RadiusMiles * KmPerMile)
	}
	return p.RadiusKm
}

// Shift is a part of the day or week to work in.
type Shift string

// The shifts that a person can ask for.
const (
	DayShift     Shift = "day"
	EveningShift Shift = "evening"
	NightShift   Shift = "night"
	WeekendShift Shift = "weekend"
)

// Shifts lists every Shift.
var Shifts = []Shift{DayShift, EveningShift, NightShift, WeekendShift}

// MinimumSalary is the least pay that a person accepts.
type MinimumSalary struct {
	Amount   float64 `json:"amount"`
	Currency string  `json:"currency,omitempty" jsonschema:"ISO 4217; that of the first location unless given"`
	Period   Period  `json:"period,omitempty" jsonschema:"year unless given"`
}

// DefaultProfile is the name of the profile that is used when none is named.
const DefaultProfile = "default"

// Grade is a person's verdict on a job: 2 would apply, 1 worth a look, 0 no.
type Grade int

// The grades.
const (
	GradeNo Grade = iota
	GradeMaybe
	GradeYes
)
