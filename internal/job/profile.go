package job

// Profile says what a person is looking for. Every field is optional.
type Profile struct {
	TargetTitles     []string           `json:"target_titles,omitempty" jsonschema:"Job titles wanted, best first"`
	Skills           []string           `json:"skills,omitempty"`
	YearsExperience  *float64           `json:"years_experience,omitempty"`
	Seniority        Level              `json:"seniority,omitempty"`
	Locations        []string           `json:"locations,omitempty" jsonschema:"Where the person lives or would work in person"`
	RadiusKm         *float64           `json:"radius_km,omitempty" jsonschema:"Longest commute; 50 unless given"`
	RemoteRequired   bool               `json:"remote_required,omitempty"`
	MinimumSalary    *MinimumSalary     `json:"minimum_salary,omitempty"`
	MinimumSalaryBRL float64            `json:"minimum_salary_brl,omitempty" jsonschema:"A month's pay in reais"`
	EmploymentTypes  []EmploymentType   `json:"employment_types,omitempty"`
	NeedsSponsorship bool               `json:"needs_sponsorship,omitempty"`
	Languages        []string           `json:"languages,omitempty"`
	Credentials      []string           `json:"credentials,omitempty" jsonschema:"Licences held, such as RN or CPA"`
	ExchangeRates    map[string]float64 `json:"exchange_rates,omitempty" jsonschema:"For each currency, what one unit is worth in the currency of minimum_salary"`
	ExcludeTitles    []string           `json:"exclude_titles,omitempty"`
	ExcludeCompanies []string           `json:"exclude_companies,omitempty"`
	MaxAgeDays       int                `json:"max_age_days,omitempty"`
	Summary          string             `json:"summary,omitempty"`
}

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
