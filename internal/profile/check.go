package profile

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/currency"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize"
	"jobsift/internal/sanitize"
	"jobsift/internal/words"
)

const (
	maxEntryBytes   = 200
	maxSummaryBytes = 4000
	maxAmount       = 1e12
)

// spellings holds the usual ways to write a closed list's values, such as "nights" for night.
var spellings = language.NewTopic("resume-values")

// checker keeps the first fault that it meets.
type checker struct{ err error }

func (c *checker) fail(err error) { c.err = cmp.Or(c.err, err) }

// Check validates a profile and gives it in canonical spelling. It changes nothing that p shares with its caller.
func Check(p job.Profile) (job.Profile, error) {
	var c checker
	p.TargetTitles = c.list("target_titles", p.TargetTitles, 25, nil)
	p.Skills = c.list("skills", p.Skills, 200, nil)
	p.Locations = c.list("locations", p.Locations, 50, nil)
	p.Languages = c.list("languages", p.Languages, 25, normalize.Language)
	p.Credentials = c.list("credentials", p.Credentials, 50, nil)
	p.ExcludeTitles = c.list("exclude_titles", p.ExcludeTitles, 200, nil)
	p.ExcludeCompanies = c.list("exclude_companies", p.ExcludeCompanies, 1000, nil)
	p.Seniority = oneOf(&c, "seniority", p.Seniority, job.Levels)
	p.EmploymentTypes = someOf(&c, "employment_types", p.EmploymentTypes, job.EmploymentTypes)
	p.Shifts = someOf(&c, "shifts", p.Shifts, job.Shifts)
	p.LicensedIn = c.list("licensed_in", p.LicensedIn, 60, nil)
	p.Avoid = c.list("avoid", p.Avoid, 100, nil)
	c.within("radius_miles", p.RadiusMiles, 12_500)
	if p.RadiusKm != nil && p.RadiusMiles != nil {
		c.fail(job.Errorf(job.InvalidArgument, "radius_km and radius_miles are both given").WithHint("Keep one of them."))
	}
	c.within("years_experience", p.YearsExperience, 80)
	c.within("radius_km", p.RadiusKm, 20_000)
	c.within("max_age_days", new(float64(p.MaxAgeDays)), 36_500)
	c.pay(&p)
	p.Summary = strings.TrimSpace(sanitize.Printable(p.Summary))
	if len(p.Summary) > maxSummaryBytes {
		c.fail(job.Errorf(job.TooLarge, "summary is longer than %d bytes", maxSummaryBytes).WithHint("Keep it to a paragraph."))
	}
	return p, c.err
}

func (c *checker) pay(p *job.Profile) {
	c.within("minimum_salary_brl", &p.MinimumSalaryBRL, maxAmount)
	if given := p.MinimumSalary; given != nil {
		c.within("minimum_salary.amount", &given.Amount, maxAmount)
		p.MinimumSalary = &job.MinimumSalary{
			Amount: given.Amount, Currency: c.currency("minimum_salary.currency", given.Currency),
			Period: oneOf(c, "minimum_salary.period", given.Period, job.Periods),
		}
		if p.MinimumSalaryBRL > 0 {
			c.fail(job.Errorf(job.InvalidArgument, "minimum_salary and minimum_salary_brl are both given").WithHint("Keep one of them."))
		}
	}
	var rates map[string]float64
	for code, rate := range p.ExchangeRates {
		if !(rate > 0 && rate < maxAmount) || code == "" {
			c.fail(job.Errorf(job.InvalidArgument, "exchange_rates: the rate of %q must be above 0", words.Clip(code, 20)).
				WithHint("Give what one unit is worth in the currency of minimum_salary."))
		}
		if rates == nil {
			rates = map[string]float64{}
		}
		rates[c.currency("exchange_rates", code)] = rate
	}
	p.ExchangeRates = rates
}

func (c *checker) currency(field, code string) string {
	code = strings.ToUpper(strings.TrimSpace(code))
	// The library's table lacks the newest codes.
	if _, err := currency.ParseISO(code); err != nil && !slices.Contains([]string{"", "VES", "VED", "MRU", "SLE", "ZWG", "XCG"}, code) {
		c.fail(job.Errorf(job.InvalidArgument, "%s: %q is not a currency's code", field, words.Clip(code, 20)).
			WithHint("Use ISO 4217, such as USD, EUR or BRL."))
	}
	return code
}

func (c *checker) within(field string, value *float64, most float64) {
	if value != nil && !(*value >= 0 && *value <= most) {
		c.fail(job.Errorf(job.InvalidArgument, "%s cannot be %v", field, *value).
			WithHint("Give a number from 0 to %s.", job.Amount(most)))
	}
}

// list trims entries, respells them if spell is given, and drops empty and repeated ones.
func (c *checker) list(field string, entries []string, most int, spell func(string) string) []string {
	var kept []string
	seen := map[string]bool{}
	for _, entry := range entries {
		entry = strings.Join(strings.Fields(sanitize.Printable(entry)), " ")
		if len(entry) > maxEntryBytes {
			c.fail(job.Errorf(job.TooLarge, "%s: %q is longer than %d bytes", field, words.Clip(entry, 40), maxEntryBytes).
				WithHint("Give each one as an entry of its own."))
		} else if spell != nil {
			entry = spell(entry)
		}
		if key := words.Fold(entry); key != "" && !seen[key] {
			kept = append(kept, entry)
			seen[key] = true
		}
	}
	if len(kept) > most {
		c.fail(job.Errorf(job.TooLarge, "%s has %d entries; the most is %d", field, len(kept), most).
			WithHint("Keep those that matter most."))
	}
	return kept
}

func someOf[S ~string](c *checker, field string, values, choices []S) []S {
	var kept []S
	for _, value := range values {
		if known := oneOf(c, field, value, choices); known != "" && !slices.Contains(kept, known) {
			kept = append(kept, known)
		}
	}
	return kept
}

func oneOf[S ~string](c *checker, field string, value S, choices []S) S {
	squeeze := func(text S) string { return strings.Join(words.Split(string(text)), "") }
	meant, _ := spellings.In(language.Any).Value("value", string(value))
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = string(choice)
		if squeeze(choice) == squeeze(value) || string(choice) == meant {
			return choice
		}
	}
	if given := words.Clip(strings.TrimSpace(string(value)), 60); given != "" {
		c.fail(job.Errorf(job.InvalidArgument, "%s: %q is not one of %s", field, given, strings.Join(names, ", ")).
			WithHint("Did you mean %q?", words.Nearest(given, choices)))
	}
	return ""
}

// CheckName gives a profile's name as it is stored; the default one for "".
func CheckName(name string) (string, error) {
	name = cmp.Or(strings.TrimSpace(name), job.DefaultProfile)
	if len(name) > 60 || IsFileName(name) || strings.ContainsAny(name, "\n\t") || sanitize.Printable(name) != name {
		return "", job.Errorf(job.InvalidArgument, "%q cannot be a profile's name", words.Clip(name, 60)).
			WithHint("Use a short word, such as backend, that does not look like a file.")
	}
	return name, nil
}
