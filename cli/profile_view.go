package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/profile"
	"jobsift/internal/store"
)

func renderSavedProfile(v *view, out app.SavedProfile) {
	renderProfile(v, out.NamedProfile)
	if career := out.Profile.Career; out.FromResume && career != nil && len(career.Roles) > 0 {
		v.linef("")
		renderRoles(v, career.Roles)
	}
	for _, change := range out.Changes {
		v.notef("Changed %s: %s.", change.Key, describeChange(change))
	}
	if out.Replaced && len(out.Changes) == 0 {
		v.notef("Nothing in the profile changed.")
	}
	for _, finding := range out.Findings {
		if finding.Kind != job.FindingURL {
			v.notef("Left out of the file: %s (%d).", finding.Kind, finding.Count)
		}
	}
	for _, warning := range out.Warnings {
		v.notef("%s", warning)
	}
	if !out.FromResume || out.UpdatedAt == "" {
		return
	}
	name := ""
	if out.Name != job.DefaultProfile {
		name = " " + out.Name
	}
	v.notef("This was read from a resume. Correct it, or add pay and other wishes, with `jobsift profile edit%s`.", name)
	if out.HasCareer {
		v.notef("The resume is kept in the store: `jobsift career show%s` shows it, and `jobsift career forget%s` erases it.", name, name)
	}
}

func describeChange(change profile.Change) string {
	switch {
	case len(change.Added) > 0 && len(change.Removed) > 0:
		return "added " + list(change.Added) + "; removed " + list(change.Removed)
	case len(change.Added) > 0:
		return "added " + list(change.Added)
	case len(change.Removed) > 0:
		return "removed " + list(change.Removed)
	}
	return "from " + cmp.Or(change.Before, "nothing") + " to " + cmp.Or(change.After, "nothing")
}

func renderProfiles(v *view, out app.ProfilesOutput) {
	var rows [][]string
	for _, p := range out.Profiles {
		rows = append(rows, []string{p.Name, list(p.Profile.TargetTitles), dotted(p.Profile.Locations...), day(p.UpdatedAt)})
	}
	v.notef("%s", out.Hint)
	if len(rows) > 0 {
		v.table([]string{"NAME", "TITLES", "PLACES", "UPDATED"}, rows)
	}
}

func renderProfile(v *view, named store.NamedProfile) {
	p := named.Profile
	var rates []string
	for _, code := range slices.Sorted(maps.Keys(p.ExchangeRates)) {
		rates = append(rates, fmt.Sprintf("%s %v", code, p.ExchangeRates[code]))
	}
	places := dotted(dotted(p.Locations...), withUnit(p.RadiusKm, " km around"), withUnit(p.RadiusMiles, " miles around"),
		textIf(p.RemoteRequired, "remote only"), textIf(p.NeedsSponsorship, "needs sponsorship"))
	v.heading("Profile " + named.Name)
	v.fields(
		[2]string{"Titles", dotted(p.TargetTitles...)},
		[2]string{"Skills", list(p.Skills)},
		[2]string{"Level", dotted(string(p.Seniority), withUnit(p.YearsExperience, " years"))},
		[2]string{"Places", places},
		[2]string{"Pay", leastPay(p)},
		[2]string{"Rates", list(rates)},
		[2]string{"Employment", listOfValues(p.EmploymentTypes)},
		[2]string{"Shifts", listOfValues(p.Shifts)},
		[2]string{"Languages", list(p.Languages)},
		[2]string{"Credentials", list(p.Credentials)},
		[2]string{"Licensed in", dotted(p.LicensedIn...)},
		[2]string{"Not titles", dotted(p.ExcludeTitles...)},
		[2]string{"Not companies", dotted(p.ExcludeCompanies...)},
		[2]string{"Avoid", list(p.Avoid)},
		[2]string{"Posted", textIf(p.MaxAgeDays > 0, fmt.Sprintf("within %d days", p.MaxAgeDays))},
		[2]string{"Summary", p.Summary},
	)
}

func leastPay(p job.Profile) string {
	if least := p.MinimumSalary; least != nil && least.Amount > 0 {
		return job.Pay{Min: least.Amount, Currency: least.Currency, Period: least.Period}.String()
	}
	return textIf(p.MinimumSalaryBRL > 0, job.Pay{Min: p.MinimumSalaryBRL, Currency: "BRL", Period: job.Month}.String())
}

func textIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func withUnit(value *float64, unit string) string {
	if value == nil {
		return ""
	}
	return strconv.FormatFloat(*value, 'f', -1, 64) + unit
}

func listOfValues[S ~string](values []S) string {
	var texts []string
	for _, value := range values {
		texts = append(texts, string(value))
	}
	return list(texts)
}
