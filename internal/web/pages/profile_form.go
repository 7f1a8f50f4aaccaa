package pages

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"jobsift/internal/job"
)

// formOf writes a profile as its form's fields; profileOf reads it back. Titles, places and companies may hold commas, so they take a line each.
func formOf(name string, p job.Profile) url.Values {
	form := url.Values{}
	for field, value := range map[string]string{
		"name": name, "seniority": string(p.Seniority), "summary": p.Summary,
		"target_titles": strings.Join(p.TargetTitles, "\n"), "locations": strings.Join(p.Locations, "\n"),
		"exclude_titles": strings.Join(p.ExcludeTitles, "\n"), "exclude_companies": strings.Join(p.ExcludeCompanies, "\n"),
		"skills": strings.Join(p.Skills, ", "), "languages": strings.Join(p.Languages, ", "), "credentials": strings.Join(p.Credentials, ", "),
		"years_experience": digits(p.YearsExperience), "radius_km": digits(p.RadiusKm),
	} {
		form.Set(field, value)
	}
	for field, ticked := range map[string]bool{"remote_required": p.RemoteRequired, "needs_sponsorship": p.NeedsSponsorship} {
		if ticked {
			form.Set(field, "1")
		}
	}
	for _, kind := range p.EmploymentTypes {
		form.Add("employment_types", string(kind))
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
		form.Set("period", string(pay.Period))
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
		TargetTitles: v.items("target_titles", "\n"), Locations: v.items("locations", "\n"),
		ExcludeTitles: v.items("exclude_titles", "\n"), ExcludeCompanies: v.items("exclude_companies", "\n"),
		Skills: v.items("skills", ",\n"), Languages: v.items("languages", ",\n"), Credentials: v.items("credentials", ",\n"),
		Seniority: job.Level(v.field("seniority")), Summary: strings.ReplaceAll(v.field("summary"), "\r\n", "\n"),
		RemoteRequired: v.checked("remote_required"), NeedsSponsorship: v.checked("needs_sponsorship"),
	}
	for _, kind := range v.r.Form["employment_types"] {
		p.EmploymentTypes = append(p.EmploymentTypes, job.EmploymentType(kind))
	}
	var amount *float64
	var failed [5]error
	p.YearsExperience, failed[0] = v.decimal("years_experience")
	p.RadiusKm, failed[1] = v.decimal("radius_km")
	p.MaxAgeDays, failed[2] = v.number("max_age_days")
	p.ExchangeRates, failed[3] = ratesOf(v.items("exchange_rates", "\n"))
	if amount, failed[4] = v.decimal("amount"); amount != nil {
		p.MinimumSalary = &job.MinimumSalary{Amount: *amount, Currency: v.field("currency"), Period: job.Period(v.field("period"))}
	}
	return p, cmp.Or(failed[:]...)
}

func ratesOf(lines []string) (rates map[string]float64, err error) {
	rates = map[string]float64{}
	for _, line := range lines {
		currency, rate, _ := strings.Cut(line, "=")
		if rates[strings.TrimSpace(currency)], err = parseDecimal("exchange_rates", rate); err != nil {
			return nil, job.Errorf(job.InvalidArgument, "an exchange rate cannot be read").WithHint("Write one on each line, such as USD = 0.92.")
		}
	}
	return rates, nil
}
