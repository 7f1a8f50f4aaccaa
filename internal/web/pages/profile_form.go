package pages

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"jobsift/internal/job"
)

// careerField carries the career from a resume that was read to the moment when the profile is saved.
const careerField = "career"

// listFields gives the separator of each field that holds a list. Titles, places and companies may hold commas, so they
// take a line each.
var listFields = map[string]string{
	"target_titles": "\n", "locations": "\n", "exclude_titles": "\n", "exclude_companies": "\n",
	"skills": ",", "languages": ",", "credentials": ",", "licensed_in": ",", "avoid": ",",
}

func listsOf(p *job.Profile) map[string]*[]string {
	return map[string]*[]string{
		"target_titles": &p.TargetTitles, "locations": &p.Locations,
		"exclude_titles": &p.ExcludeTitles, "exclude_companies": &p.ExcludeCompanies,
		"skills": &p.Skills, "languages": &p.Languages, "credentials": &p.Credentials, "licensed_in": &p.LicensedIn, "avoid": &p.Avoid,
	}
}

func joinItems(separator string, items []string) string {
	return strings.Join(items, strings.Replace(separator, ",", ", ", 1))
}

// formOf writes a profile as its form's fields; profileOf reads it back.
func formOf(p job.Profile) url.Values {
	form := url.Values{
		"seniority": {string(p.Seniority)}, "summary": {p.Summary}, "years_experience": {digits(p.YearsExperience)},
		"radius": {digits(p.RadiusKm)}, "radius_unit": {"km"}, "period": {string(job.Year)},
	}
	for name, list := range listsOf(&p) {
		form.Set(name, joinItems(listFields[name], *list))
	}
	for name, ticked := range map[string]bool{"remote_required": p.RemoteRequired, "needs_sponsorship": p.NeedsSponsorship} {
		if ticked {
			form.Set(name, "on")
		}
	}
	for _, kind := range p.EmploymentTypes {
		form.Add("employment_types", string(kind))
	}
	for _, shift := range p.Shifts {
		form.Add("shifts", string(shift))
	}
	if p.RadiusMiles != nil {
		form.Set("radius", digits(p.RadiusMiles))
		form.Set("radius_unit", "miles")
	}
	if p.MaxAgeDays > 0 {
		form.Set("max_age_days", strconv.Itoa(p.MaxAgeDays))
	}
	if p.MinimumSalaryBRL > 0 {
		p.MinimumSalary = &job.MinimumSalary{Amount: p.MinimumSalaryBRL, Currency: "BRL", Period: job.Month}
	}
	if pay := p.MinimumSalary; pay != nil {
		form.Set("amount", digits(&pay.Amount))
		form.Set("currency", pay.Currency)
		form.Set("period", string(cmp.Or(pay.Period, job.Year)))
	}
	var rates []string
	for _, currency := range slices.Sorted(maps.Keys(p.ExchangeRates)) {
		rates = append(rates, currency+" = "+digits(new(p.ExchangeRates[currency])))
	}
	form.Set("exchange_rates", strings.Join(rates, "\n"))
	return form
}

func digits(n *float64) string {
	if n == nil {
		return ""
	}
	return strconv.FormatFloat(*n, 'f', -1, 64)
}

func profileOf(v *visit) (job.Profile, error) {
	p := job.Profile{
		Seniority: job.Level(v.field("seniority")), Summary: v.field("summary"),
		RemoteRequired: v.checked("remote_required"), NeedsSponsorship: v.checked("needs_sponsorship"),
	}
	for name, list := range listsOf(&p) {
		*list = v.items(name, listFields[name]+"\n")
	}
	for _, kind := range v.r.Form["employment_types"] {
		p.EmploymentTypes = append(p.EmploymentTypes, job.EmploymentType(kind))
	}
	for _, shift := range v.r.Form["shifts"] {
		p.Shifts = append(p.Shifts, job.Shift(shift))
	}
	radius := &p.RadiusKm
	if v.field("radius_unit") == "miles" {
		radius = &p.RadiusMiles
	}
	var amount *float64
	var failed [6]error
	p.YearsExperience, failed[0] = v.decimal("years_experience")
	*radius, failed[1] = v.decimal("radius")
	p.MaxAgeDays, failed[2] = v.number("max_age_days")
	p.ExchangeRates, failed[3] = ratesOf(v)
	amount, failed[4] = v.decimal("amount")
	p.Career, failed[5] = decodeCareer(v.field(careerField))
	if amount != nil {
		p.MinimumSalary = &job.MinimumSalary{Amount: *amount, Currency: v.field("currency"), Period: job.Period(v.field("period"))}
	}
	return p, cmp.Or(failed[:]...)
}

func ratesOf(v *visit) (map[string]float64, error) {
	pairs, err := v.pairs("exchange_rates", "USD = 0.92")
	if err != nil {
		return nil, err
	}
	rates := map[string]float64{}
	for currency, rate := range pairs {
		if rates[currency], err = parseDecimal("exchange_rates", strings.Replace(rate, ",", ".", 1)); err != nil {
			return nil, err
		}
	}
	return rates, nil
}

func encodeCareer(career *job.Career) string {
	if career == nil {
		return ""
	}
	encoded, _ := json.Marshal(career) // A career holds only text and numbers.
	return string(encoded)
}

func decodeCareer(encoded string) (career *job.Career, err error) {
	if encoded != "" && json.Unmarshal([]byte(encoded), &career) != nil {
		return nil, job.Errorf(job.InvalidArgument, "the resume was lost on the way").WithHint("Drop it on the form again.")
	}
	return career, nil
}
